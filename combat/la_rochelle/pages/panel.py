"""La Rochelle's decision panel: what this person must decide now. It only lays out what `options` gives."""

from dataclasses import replace
from typing import Any

from campaigns.models import Member
from combat.la_rochelle.pages.aiming import aiming, bearings
from combat.la_rochelle.pages.cards import card_of
from combat.la_rochelle.pages.offers import Button, button
from combat.la_rochelle.pages.selection import Selection
from combat.la_rochelle.rules import options
from combat.la_rochelle.rules.commands import Plain, SomethingElse, Step
from combat.la_rochelle.rules.fight import Attack, Fight
from combat.la_rochelle.rules.fighter import Fighter
from combat.la_rochelle.rules.game import ENGINE
from combat.la_rochelle.rules.options import Circumstances, Option
from combat.la_rochelle.rules.step import reachable, speed_of
from combat.la_rochelle.rules.turns import has_turn
from combat.rules.grid import WAY_NAMES, Cell
from combat.rules.setup import cells_of_hidden_allies
from common.phrases import cited, figure, phrase
from sheets.la_rochelle.rules.rolls import RULES, Odds
from sheets.la_rochelle.rules.stats import STATS, Stat
from sheets.la_rochelle.rules.wounds import damage

LIKELY = ("unit_lunge", "reload", "master_horse", "step", "end_turn")


def decision(member: Member, fight: Fight, actor: Fighter, selection: Selection) -> dict[str, Any]:
    deeds = [
        _deed(fight, actor, option)
        for option in options.deeds(fight, actor)
        if member.is_gm or option.command.do != "unit_lunge"
    ]
    hit = bool(fight.hits_on(actor))
    context: dict[str, Any] = {
        "actor": actor,
        "card": card_of(fight, actor),
        "answers": [row for attack in fight.attacks_on(actor) if (row := _answer_row(fight, attack, selection.given))],
        "take": next((each for each in deeds if each.kind == "take"), None),
        "turn": has_turn(fight, actor) and not hit,
    }
    if not context["turn"]:
        return context
    routes = reachable(fight, actor, cells_of_hidden_allies(fight.fighters, actor))
    attack = {} if actor.lunged else aiming(member, fight, actor, selection, routes)
    likely = [each for kind in LIKELY for each in deeds if each.kind == kind and not each.why_not]
    led = fight.unit_of(actor) and not (routes or actor.stepped)
    step = options.preview_option(fight, Step(do="step", by=actor.id, to=actor.at)) if led else None
    return (
        context
        | attack
        | {
            "likely": [
                _unit_attack(fight, actor, each, attack.get("from")) if each.kind == "unit_lunge" else each
                for each in likely
            ],
            "why_no_step": cited(step.why_not, step.rule) if step else "",
            "others": [each for each in deeds if each not in likely],
            "routes": " ".join(bearings(actor.at, route) for route in routes.values()),
            "step": ENGINE.as_value(Step(do="step", by=actor.id)),
            "speed": speed_of(fight, actor),
            "horse_leads": actor.mount and actor.riding == 0,
            "stats": _free_tests(fight, actor, selection.given.modifier),
            "ways": () if fight.mapless else WAY_NAMES.items(),
        }
    )


def _deed(fight: Fight, actor: Fighter, option: Option) -> Button:
    draws = option.command.do == "change_weapon" and fight.weapons.get(actor.spare or "")
    return button(option, phrase("Change to: {weapon}", weapon=draws.label) if draws else "")


def _unit_attack(fight: Fight, actor: Fighter, on_the_spot: Button, via: Cell | None) -> Button:
    """Returns a unit's attack button. With nobody in reach the unit approaches first, or only ends its turn."""
    enemies, ranks = fight.enemies_of(actor), fight.company_of(actor)
    if via:
        commands = Step(do="step", by=actor.id, to=via), Plain(do="unit_lunge", by=actor.id)
        return button(options.preview_option(fight, *commands), phrase("Whole unit approaches and attacks"))
    if any(not each.loaded or options.could_strike(fight, each, foe, each.at) for each in ranks for foe in enemies):
        return on_the_spot
    return replace(on_the_spot, label=phrase("Whole unit ends its turn"), strong=False)


def _answer_row(fight: Fight, attack: Attack, given: Circumstances) -> dict[str, Any] | None:
    buttons = [button(option) for option in options.answers(fight, attack, given)]
    if not buttons:
        return None
    words = {"who": attack.by_name, "zone": RULES[attack.zone], "weapon": attack.weapon.label}
    dealt = damage(attack.weapon, attack.zone, fight.fighter(attack.target)).dealt
    if attack.hit:
        return {
            "text": phrase("{who} hits for {damage} ({weapon}, {zone}).", **words, damage=figure(dealt)),
            "buttons": buttons,
        }
    return {"text": phrase("{who} misses ({weapon}, {zone}).", **words), "buttons": buttons}


def _free_tests(fight: Fight, actor: Fighter, modifier: int) -> list[tuple[Stat, Odds | None]]:
    deed = SomethingElse(do="something_else", by=actor.id, deed="…", free=True, modifier=modifier)
    return [(stat, options.preview_option(fight, replace(deed, stat=stat.key)).odds) for stat in STATS.values()]
