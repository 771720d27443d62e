"""Puts La Rochelle's decision panel together: a fighter's choices, and the questions that only the GM answers."""

from typing import Any

from django.template.loader import render_to_string

from campaigns.models import Member
from combat.access import own_fighters
from combat.la_rochelle.pages.cards import card_of
from combat.la_rochelle.pages.offers import Button, offer
from combat.la_rochelle.pages.panel import decision
from combat.la_rochelle.pages.selection import Selection, choose, deciders
from combat.la_rochelle.rules.commands import EndFight, EndSide, GiveTurn, Grant, PlainOrder, Start
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.fighter import Combination, Fighter
from combat.la_rochelle.rules.game import ENGINE
from combat.la_rochelle.rules.narration import combination_text
from combat.la_rochelle.services.fights import failed_answer
from combat.models import Encounter, Step
from combat.pages.parts import OTHERS_SHOWN
from combat.rules.setup import side_label
from combat.services.undoing import gist_of, undoable
from common.phrases import Text, phrase

EASINGS: tuple[Combination, ...] = (-1, -2, -3, -4, "hit")


def choices(member: Member, encounter: Encounter, selection: Selection) -> str:
    fight = encounter.fight_in(ENGINE, gm=member.is_gm)
    own = own_fighters(member, fight)
    able = [each for each in deciders(fight) if member.is_gm or each.id in own]
    # A stopped move keeps a player waiting, so the GM's own fighters do not come up until he has answered.
    selection = choose(fight, able, set() if fight.bumps else own, selection)
    actor = fight.find(selection.actor)
    last = undoable(member, encounter)
    context: dict[str, Any] = {
        "member": member,
        "encounter": encounter,
        "fight": fight,
        "version": encounter.version_for(gm=member.is_gm),
        "others_to_act": _others(fight, able, own, actor),
        "selection": selection,
        "mine": [] if member.is_gm else [card_of(fight, each) for each in fight.fighters if each.id in own],
        "undo": last and gist_of(member, encounter, last),
    }
    if actor:
        context |= decision(member, fight, actor, selection)
    if member.is_gm:
        context |= _for_the_gm(encounter, fight, last)
    return render_to_string("combat/la_rochelle/choices.html", context)


def _others(fight: Fight, able: list[Fighter], own: set[str], actor: Fighter | None) -> list[Fighter]:
    """Lists the others who could act, first those who never come up by themselves. A leader stands for his unit."""
    led = {each.id for unit in fight.units for each in fight.ranks_of(unit)[1:]}
    shown = [each for each in able if each.id not in led or each.player or fight.hits_on(each)]
    shown.sort(key=lambda each: each.id in own and not each.hidden)
    return [each for each in shown if each != actor][:OTHERS_SHOWN]


def _for_the_gm(encounter: Encounter, fight: Fight, last: Step | None) -> dict[str, Any]:
    sides = [side for side in fight.sides if any(each.side == side for each in fight.seen)]
    if fight.stage == "muster":
        starts = [
            offer(fight, phrase("Start: {side} first", side=side_label(side)), Start(do="start", side=side))
            for side in sides
        ]
        return {"starts": [each for each in starts if not each.why_not]}
    if fight.stage == "over":
        return {}
    answer = failed_answer(encounter, last)
    eased = answer and [(ease, combination_text(ease)) for ease in EASINGS if ease != "hit" or answer.do == "counter"]
    return {
        "end": offer(fight, phrase("End the fight"), EndFight(do="end_fight")),
        "end_side": offer(fight, phrase("End the turn of all non-players"), EndSide(do="end_side")),
        "give_turns": [
            offer(fight, phrase("New turn for: {side}", side=side_label(side)), GiveTurn(do="give_turn", side=side))
            for side in sides
        ],
        "questions": _bumps(fight),
        "misses": _misses(fight),
        "failed_answer": answer and {"name": fight.fighter(answer.by).label, "easings": eased},
    }


def _bumps(fight: Fight) -> list[tuple[Text, list[Button]]]:
    return [
        (
            phrase(
                "{who} walks into someone hidden: {whom}.",
                who=(fight.unit_of(mover := fight.fighter(bump.mover)) or mover).label,
                whom=fight.fighter(bump.lurker).label,
            ),
            [
                offer(fight, phrase("Reveal him"), PlainOrder(do="reveal", fighter=bump.lurker)),
                offer(fight, phrase("Let the move go on"), PlainOrder(do="let_pass", fighter=bump.mover)),
            ],
        )
        for bump in fight.bumps
    ]


def _misses(fight: Fight) -> list[tuple[Text, list[Button]]]:
    """Lists the players' misses that a combination could still turn into hits."""
    rows: list[tuple[Text, list[Button]]] = []
    for attack in fight.attacks:
        if attack.by_player and not attack.hit:
            grants = (Grant(do="grant", fighter=attack.by, combination=ease, after=True) for ease in EASINGS)
            buttons = [offer(fight, combination_text(grant.combination), grant) for grant in grants]
            if legal := [each for each in buttons if not each.why_not]:
                rows.append((phrase("{who}, the miss", who=attack.by_name), legal))
    return rows
