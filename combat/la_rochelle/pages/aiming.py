"""The attack in La Rochelle's decision panel: targets, zones, the approach, and ticks."""

from dataclasses import replace
from itertools import chain
from typing import Any

from campaigns.models import Member
from combat.la_rochelle.pages.offers import button, offer
from combat.la_rochelle.pages.selection import Selection
from combat.la_rochelle.rules import options
from combat.la_rochelle.rules.attacks import TICKS, ticks_from_ground
from combat.la_rochelle.rules.commands import Step
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.fighter import Fighter
from combat.la_rochelle.rules.options import Circumstances
from combat.la_rochelle.services.fights import may_tick_behind
from combat.pages import parts
from combat.pages.parts import CHIPS_SHOWN
from combat.rules.grid import Cell, cell_name, distance
from combat.rules.routes import Route
from common.phrases import Text, joined, phrase, signed
from sheets.la_rochelle.rules.rolls import RULES


def bearings(start: Cell, route: Route) -> str:
    return parts.bearings(start, route.cells)


def _target(fight: Fight, actor: Fighter, wanted: str) -> tuple[Fighter | None, list[Fighter]]:
    """Returns the picked target, or else the nearest in reach, and the targets to offer."""
    targets = options.targets(fight, actor)
    standing = [each for each in targets if each.fighting]
    picked = (each for each in targets if each.id == wanted)
    in_range = (each for each in standing if options.could_strike(fight, actor, each, actor.at))
    target, shown = next(chain(picked, in_range, standing), None), standing[:CHIPS_SHOWN]
    return target, shown if target is None or target in shown else [target, *shown]


def aiming(
    member: Member, fight: Fight, actor: Fighter, selection: Selection, routes: dict[Cell, Route]
) -> dict[str, Any]:
    target, offered = _target(fight, actor, selection.target)
    if target is None:
        return {}
    in_range = options.could_strike(fight, actor, target, actor.at)
    via = None if in_range else options.approach(fight, actor, target, routes)
    stand = replace(actor, at=via or actor.at)
    # Ticks hold only for the shot that they were made for.
    ticks_for = f"{actor.id}-{target.id}-{cell_name(stand.at)}-{cell_name(target.at)}-{fight.round}"
    given = selection.given if selection.ticks_for == ticks_for else Circumstances(modifier=selection.given.modifier)
    strikes = [button(option) for option in options.strikes(fight, actor, target, given, via)]
    legal = [each for each in strikes if not each.why_not]
    context = {
        "target": target,
        "targets": [(each, None if fight.mapless else distance(actor.at, each.at)) for each in offered],
    }
    if legal:
        return context | {
            "strikes": legal,
            "from": via,
            "via": via and cell_name(via),
            "via_route": bearings(actor.at, routes[via]) if via else "",
            "ticks_for": ticks_for,
            "ticks": (ticks := _ticks(member, fight, stand, target, given)),
            "ticked": joined(label for _name, label, ticked in ticks if ticked),
        }
    nearer = None if in_range else options.towards(fight, actor, target, routes)
    step = Step(do="step", by=actor.id, to=nearer)
    return context | {
        "why_no_strike": strikes[0].why_not,
        "nearer": nearer and offer(fight, phrase("Step nearer"), step),
    }


def _ticks(
    member: Member, fight: Fight, actor: Fighter, target: Fighter, given: Circumstances
) -> list[tuple[str, Text, bool]]:
    """Lists the checkboxes for what the map cannot tell, as (name, label, ticked)."""
    weapon, rows = fight.weapon_of(actor), list[tuple[str, Text, bool]]()
    if may_tick_behind(member, fight) and (fight.mapless or fight.settings.behind == "gm"):
        rows.append(("behind", phrase("behind"), given.behind))
    if fight.mapless and weapon.long:
        rows.append(("at_reach", phrase("at reach"), given.at_reach))
    if fight.mapless and weapon.missile:
        rows.append(("distant", phrase("far: over 10 cells"), given.distant))
    if weapon.missile:
        ticked = ticks_from_ground(fight, actor, target.at) if given.ticks is None else given.ticks
        rows += [(tick, joined([RULES[tick], signed(amount)], " "), tick in ticked) for tick, amount in TICKS.items()]
    return rows
