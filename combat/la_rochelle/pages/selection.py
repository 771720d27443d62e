"""Which fighter La Rochelle's panel is about, and whom he aims at."""

from dataclasses import dataclass, field, replace

from combat.la_rochelle.rules import options
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.fighter import Fighter
from combat.la_rochelle.rules.options import Circumstances
from combat.la_rochelle.rules.turns import has_turn


@dataclass(frozen=True, kw_only=True)
class Selection:
    """What the person has picked on the page. None of it is stored."""

    actor: str = ""
    target: str = ""
    pick: str = ""
    act_for: str = ""
    ticks_for: str = ""
    given: Circumstances = field(default_factory=Circumstances)


def _urgency(fight: Fight, fighter: Fighter) -> int | None:
    """Ranks how soon a fighter must decide, the lowest first. None means that he has nothing to decide."""
    if fight.stage != "fighting":
        return None
    turn = has_turn(fight, fighter)
    if fight.hits_on(fighter):
        return 0
    if turn and fighter.stepped:
        return 1
    if options.can_answer(fight, fighter):
        return 2 if turn else 4
    return (5 if fighter.hidden else 3) if turn else None


def deciders(fight: Fight) -> list[Fighter]:
    """Lists the fighters who have something to decide, the most urgent first, and a leader before his unit."""
    place = {member: number for unit in fight.units for number, member in enumerate(unit.members)}
    ranked = [(urgency, each) for each in fight.fighters if (urgency := _urgency(fight, each)) is not None]
    return [each for _key, each in sorted(ranked, key=lambda pair: (pair[0], place.get(pair[1].id, 0)))]


def choose(fight: Fight, able: list[Fighter], own: set[str], selection: Selection) -> Selection:
    """Who acts, and at whom. A tap on an enemy aims at him; a tap on anybody else acts for him.

    One who was picked by hand stays until he has nothing left to decide. Otherwise it is the most pressed.
    """
    held = next((each for each in able if each.id == selection.act_for), None)
    actor = held or next((each for each in able if each.id in own and not each.hidden), None)
    picked = fight.find(selection.pick)
    if picked and actor and has_turn(fight, actor) and picked.side != actor.side:
        return replace(selection, actor=actor.id, act_for=actor.id if held else "", target=picked.id)
    if picked and picked in able:
        actor = held = picked
    if actor is None:
        return Selection()
    target = selection.target if actor.id == selection.actor else ""
    return replace(selection, actor=actor.id, act_for=actor.id if held else "", target=target)
