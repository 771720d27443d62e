"""Puts Old World's decision panel together: the question that waits, a fighter's turn, and the GM's own."""

from typing import Any

from django.template.loader import render_to_string

from campaigns.models import Member
from combat.access import own_fighters
from combat.models import Encounter
from combat.old_world.pages.cards import card_of
from combat.old_world.pages.offers import Button, button, orders
from combat.old_world.pages.selection import Selection, choose, deciders, has_turn
from combat.old_world.pages.turn import turn
from combat.old_world.rules import options
from combat.old_world.rules.commands import AnyCommand, EndFight, Plain, PlainOrder, PlainTest, RollForFoes, Start
from combat.old_world.rules.fight import Fight, Prompt
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.game import ENGINE
from combat.old_world.rules.preview import damage_text, preview_option
from combat.pages.parts import OTHERS_SHOWN
from combat.rules.setup import PLAYERS, side_label
from combat.services.undoing import gist_of, undoable
from common.phrases import Text, joined, phrase
from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules.effects import LOCATIONS


def choices(member: Member, encounter: Encounter, selection: Selection) -> str:
    fight = encounter.fight_in(ENGINE, gm=member.is_gm)
    own = own_fighters(member, fight)
    able = [each for each in deciders(fight) if member.is_gm or each.id in own]
    # One button rolls for all the GM's foes, so they do not come up one by one.
    by_one_roll = {each.id for each in fight.unready if not each.player and member.is_gm and not fight.prompt}
    selection = choose(fight, able, own - by_one_roll, selection)
    actor, last = fight.find(selection.actor), undoable(member, encounter)
    others = [each for each in able if each != actor and (each.id not in by_one_roll or each.fortune)]
    mine = [each for each in fight.fighters if each.id in own and not member.is_gm]
    context: dict[str, Any] = {
        "member": member,
        "encounter": encounter,
        "fight": fight,
        "version": encounter.version_for(gm=member.is_gm),
        "selection": selection,
        "actor": actor,
        "vitals": [_vitals(fight, each) for each in ([actor] if actor else mine)],
        "awaited": joined(each.label for each in fight.awaited[:OTHERS_SHOWN]),
        "others_to_act": others[:OTHERS_SHOWN],
        "undo": last and gist_of(member, encounter, last),
        "skips": [],
        "question": fight.prompt and _question(fight, fight.prompt),
    }
    if actor and has_turn(fight, actor):
        context |= turn(member, fight, actor, selection)
    elif actor:
        context["answers"] = _answers(fight, actor, selection.given.modifier)
    if member.is_gm:
        context |= _for_the_gm(fight, actor)
    return render_to_string("combat/old_world/choices.html", context)


def _vitals(fight: Fight, fighter: Fighter) -> dict[str, Any]:
    shots = (fight.weapons[key].weapon.missile for key in fighter.held)
    used = {key for shot in shots if shot for key in shot.ammunition if key in GOODS}
    left = fighter.supplies
    return {
        "fighter": fighter,
        "card": card_of(fight, fighter),
        "halves": [half < fighter.halves for half in range(2 + fighter.bought_half)],
        "ammunition": [] if left is None else [(GOODS[key].label, left.get(key, 0)) for key in sorted(used)],
    }


def _question(fight: Fight, prompt: Prompt) -> Text:
    if prompt.kind == "fate":
        return phrase("Death is at hand. Who spends a Fate point, for good, survives but is out of the fight.")
    failed = prompt.test and phrase("Failed: {test}.", test=prompt.test)
    if (attack := prompt.attack) is None:
        return failed or ""
    means = fight.spells[attack.spell].label if attack.spell in fight.spells else attack.arm.label
    striker, where = fight.find(attack.by), LOCATIONS[attack.location or "body"]
    damage = striker and not (striker.masked or attack.spell) and damage_text(fight, attack)
    threat = phrase("damage {damage}", damage=damage) if damage else ""
    details = joined([phrase("free attack") if attack.free else "", means, where, threat])
    blow = phrase("{who} hits ({details}).", who=striker.label if striker else "?", details=details)
    return joined([blow, failed or ""], " ")


def _answers(fight: Fight, actor: Fighter, modifier: int) -> list[Button]:
    if fight.prompt:
        return [button(fight, each) for each in options.answers(fight, modifier)]
    notice = preview_option(fight, PlainTest(do="notice", by=actor.id, modifier=modifier))
    return [button(fight, notice if each.command.do == "notice" else each) for each in options.openings(fight, actor)]


def _starts(fight: Fight) -> list[Button]:
    sides = [side for side in fight.sides if any(each.side == side for each in fight.seen)]
    if len({each.side for each in fight.fighters}) < 2:
        return []
    ambush = Start(do="start", surprised=PLAYERS if PLAYERS in sides else None, spring=True)
    return orders(
        fight,
        *([(phrase("Spring the ambush"), ambush)] if len(fight.seen) < len(fight.fighters) else []),
        (phrase("Start"), Start(do="start")),
        *((phrase("Surprised: {side}", side=side_label(side)), Start(do="start", surprised=side)) for side in sides),
    )


def _rolls(fight: Fight) -> list[Button]:
    foes = [each for each in fight.unready if not each.player]
    if fight.prompt or not foes:
        return []
    rolls = [(phrase("Roll for the foes"), RollForFoes(do="roll_for_foes"))]
    if len({each.name for each in foes}) < len(foes):
        rolls.append((phrase("A die for each"), RollForFoes(do="roll_for_foes", shared=False)))
    return orders(fight, *rolls)


def _reveals(fight: Fight) -> list[Button]:
    bands: dict[tuple[str, str], list[Fighter]] = {}
    for lurker in (each for each in fight.fighters if each.hidden and each.fighting):
        bands.setdefault((lurker.side, lurker.name), []).append(lurker)
    reveals: list[tuple[Text, AnyCommand]] = [
        (
            phrase("Reveal: {name}", name=f"{one.name} ×{1 + len(rest)}" if rest else one.label),
            PlainOrder(do="reveal_band" if rest else "reveal", fighter=one.id),
        )
        for one, *rest in bands.values()
    ]
    return orders(fight, *reveals[:OTHERS_SHOWN])


def _for_the_gm(fight: Fight, actor: Fighter | None) -> dict[str, Any]:
    if fight.stage != "fighting":
        return {"starts": _starts(fight)} if fight.stage == "muster" else {}
    prompt = fight.prompt
    # A player's reroll waits for him, or for this.
    skips = [(phrase("Let it stand"), Plain(do="let_stand", by=prompt.who))] if prompt and not actor else []
    ends = [(phrase("End the fight"), EndFight(do="end_fight"))]
    if any(each.strewn for each in fight.fighters):
        ends.append((phrase("End it, with no time to gather arrows"), EndFight(do="end_fight", gather=False)))
    return {
        "rolls": _rolls(fight),
        "skips": orders(fight, *skips),
        "reveals": _reveals(fight),
        "ends": orders(fight, *ends),
    }
