"""Which fighter the panel is about, whom he aims at, and how."""

from dataclasses import dataclass, field, replace

from combat.old_world.rules.commands import Pace
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.options import Circumstances, Magic


@dataclass(frozen=True, kw_only=True)
class Selection:
    """What the person has picked on the page. None of it is stored."""

    actor: str = ""
    target: str = ""
    pick: str = ""
    act_for: str = ""
    # The turn for which the rest was picked.
    ticks_for: str = ""
    pace: Pace = "move"
    given: Circumstances = field(default_factory=Circumstances)
    magic: Magic = field(default_factory=Magic)


def deciders(fight: Fight) -> list[Fighter]:
    """Lists the fighters who have something to decide, the most urgent first."""
    if fight.stage != "fighting":
        return []
    waiting = fight.awaited if fight.prompt else [*fight.unready, *fight.to_act, *fight.delayers]
    return list({each.id: each for each in waiting if not each.hidden}.values())


def has_turn(fight: Fight, fighter: Fighter) -> bool:
    return fight.prompt is None and (fight.active == fighter.id or fighter.delaying)


def choose(fight: Fight, able: list[Fighter], own: set[str], selection: Selection) -> Selection:
    """Who acts, and at whom. A tap on an enemy aims at him; a tap on anybody else acts for him.

    One who was picked by hand stays until he has nothing left to decide. Otherwise it is the most pressed.
    """
    held = next((each for each in able if each.id == selection.act_for), None)
    actor, picked = held or next((each for each in able if each.id in own), None), fight.find(selection.pick)
    target = selection.target
    if picked and actor and has_turn(fight, actor) and picked.side != actor.side:
        target = picked.id
    elif picked and picked in able:
        actor = held = picked
    if actor is None:
        return Selection(target=target, given=Circumstances(modifier=selection.given.modifier))
    turn = f"{actor.id}-{fight.round}"
    if selection.ticks_for != turn:
        selection = Selection(given=Circumstances(modifier=selection.given.modifier))
    return replace(selection, actor=actor.id, act_for=actor.id if held else "", target=target, ticks_for=turn)
