"""Lists what a fighter may do now, at what chance, or why not. Each answer comes from trying the engine itself."""

from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from typing import get_args

from combat.old_world.rules.actions import FULL
from combat.old_world.rules.commands import (
    Against,
    AnyCommand,
    Cast,
    Defend,
    Manner,
    Manoeuvre,
    Move,
    Pace,
    Plain,
    PlainTest,
    Reload,
    RollInitiative,
    Strike,
)
from combat.old_world.rules.detours import charge_past_hidden_allies, round_hidden_allies
from combat.old_world.rules.engine import ACTIONS
from combat.old_world.rules.fight import Fight, Intent, Tick
from combat.old_world.rules.fighter import Fighter, Hand, is_blade
from combat.old_world.rules.hands import arm_in, halves_to_load
from combat.old_world.rules.magic import spells_of
from combat.old_world.rules.preview import Option, preview_option
from combat.old_world.rules.routes import Ground, Way, can_go, reachable
from combat.rules.battlefield import Cell, distance, neighbours, offset, shifted
from combat.rules.roster import cells_of_hidden_allies
from combat.rules.tokens import gap, nearest_cells, places_beside
from sheets.old_world.rules.casting import MAX_DICE, is_hostile
from sheets.old_world.rules.effects import Location
from sheets.old_world.rules.entries import Spell

PANEL = 3
# In cells. A foe who is further by the shortest way is not worth a search.
HORIZON = 200
OFFERS = sorted(((key, each.offer) for key, each in ACTIONS.items() if each.offer), key=lambda pair: pair[1].place)
LIKELY = {key for key, offer in OFFERS if offer.likely}


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    """What people tell the rules about a blow because the map cannot."""

    modifier: int = 0
    ticks: tuple[Tick, ...] = ()
    location: Location | None = None
    hand: Hand = "main"
    grip: int = 0
    throw: bool = False
    intent: Intent = "wound"


@dataclass(frozen=True, kw_only=True)
class Magic:
    """How a caster means to cast. With no `count` he takes all his dice."""

    # Left empty, each spell goes where it is of use: to his target, or to himself.
    on: str = ""
    count: int | None = None
    ingredient: bool = False
    dark: bool = False


ALL_DICE = Magic()
PLAINLY = Circumstances()


def _allowed(found: list[Option]) -> list[Option]:
    return [option for option in found if option.allowed]


def answers(fight: Fight, modifier: int = 0) -> list[Option]:
    """Lists the answers to the waiting question. A defence for Fortune is listed only if no free one is as good."""
    if (prompt := fight.prompt) is None:
        return []
    by = prompt.who
    if prompt.kind != "defend":
        both = ("spend_fate", "die") if prompt.kind == "fate" else ("reroll", "let_stand")
        return _allowed([preview_option(fight, Plain(do=do, by=by)) for do in both])
    free, bought = list[Option](), list[Option]()
    for defence in (Defend(do="parry", by=by, modifier=modifier), Defend(do="dodge", by=by, modifier=modifier)):
        gratis, paid = preview_option(fight, defence), preview_option(fight, replace(defence, fortune=True))
        free.append(gratis)
        if not gratis.allowed or (paid.chance or 0) > (gratis.chance or 0):
            bought.append(paid)
    ranked = [each for kind in (free, bought) for each in sorted(_allowed(kind), key=lambda each: -(each.chance or 0))]
    return [*ranked, preview_option(fight, Plain(do="take", by=by))]


def openings(fight: Fight, fighter: Fighter) -> list[Option]:
    by = fighter.id
    rolls = [RollInitiative(do="roll_initiative", by=by, fortune=fortune) for fortune in (False, True)]
    return _allowed(
        [preview_option(fight, PlainTest(do="notice", by=by)), *(preview_option(fight, roll) for roll in rolls)]
    )


def _apart(a: Cell, b: Cell) -> tuple[int, int]:
    return distance(a, b), abs(a[0] - b[0]) + abs(a[1] - b[1])


def targets(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Lists his foes in sight: those still fighting first, then by nearness."""
    foes = [each for each in fight.fighters if each.side != fighter.side and not each.hidden]
    there = [each for each in foes if not (each.dead or each.gone == "fled" or each.has("spared"))]
    return sorted(there, key=lambda each: (not each.fighting, _apart(*nearest_cells(fighter, each))))


def approach(fight: Fight, fighter: Fighter, target: Fighter) -> Cell | None:
    """Returns the best cell next to the target that one Move reaches."""
    if gap(fighter, target) > fighter.speed + 1:
        return None
    ways = reachable(fight, fighter, "move")
    cells = (cell for cell in places_beside(fight.map, target, fighter.size) if cell in ways)
    return min(
        cells, key=lambda cell: (len(ways[cell].threats), ways[cell].cost, _apart(cell, fighter.at)), default=None
    )


def towards(fight: Fight, fighter: Fighter, target: Fighter, pace: Pace = "move") -> Cell | None:
    """Returns the furthest cell that the pace reaches on the best way to a foe."""
    if not can_go(fight, fighter, pace):
        return None
    ground = Ground(fight, fighter, pace, cells_of_hidden_allies(fight.fighters, fighter))
    beside = set(places_beside(fight.map, target, fighter.size))
    found = (cells for cells in ground.search(HORIZON) if cells and cells[-1] in beside)
    nearest = [ground.way_over(cells) for cells in islice(found, 3)]
    best = min(nearest, key=lambda way: (way.cost, _apart(way.cells[-1], fighter.at)), default=Way())
    costs = zip(best.cells, accumulate(map(ground.cost, best.cells)), strict=True)
    within = [cell for cell, cost in costs if cost <= ground.limit]
    return next(filter(ground.can_end_on, reversed(within)), None)


def _strike(do: Manner, fighter: Fighter, target: Fighter, given: Circumstances) -> Strike:
    return Strike(do=do, by=fighter.id, target=target.id, **vars(given))


def _blows(fight: Fight, fighter: Fighter, target: Fighter, given: Circumstances) -> list[Option]:
    """Lists his attacks on one target, the likeliest first."""
    attack = _strike("attack", fighter, target, given)
    melee = bool(arm_in(fight, fighter, given.hand).weapon.melee) and not given.throw
    near, two = fight.in_reach(fighter, target), fighter.halves >= FULL
    unloaded = fighter.weapon is not None and halves_to_load(fight, fighter, fighter.weapon) > 0
    via = approach(fight, fighter, target) if melee and two and not near else None
    charge = charge_past_hidden_allies(fight, replace(attack, do="charge")) if melee and not near else None
    bearing: list[tuple[bool, tuple[AnyCommand, ...]]] = [
        (fighter.value("attacks") > 1, (replace(attack, do="swift_attack"),)),
        (two and not (fighter.aiming or fighter.feinted), (Plain(do="aim", by=fighter.id), attack)),
        (two and not melee and unloaded, (Reload(do="reload", by=fighter.id), attack)),
        (charge is not None, (charge or attack,)),
        (via is not None, (round_hidden_allies(fight, Move(do="move", by=fighter.id, to=via)), attack)),
        (True, (attack,)),
        (melee, (replace(attack, do="all_out_attack"),)),
        (melee, (replace(attack, do="guarded_attack"),)),
        (melee and fight.mapless, (replace(attack, do="charge"),)),
        (
            melee and fighter.value("attacks") > 1 and fighter.knows("lightning-parry"),
            (replace(attack, do="swift_attack", lightning_parry=True),),
        ),
    ]
    return [preview_option(fight, *commands) for has_bearing, commands in bearing if has_bearing]


def strikes(fight: Fight, fighter: Fighter, target: Fighter, given: Circumstances = PLAINLY) -> list[Option]:
    """Lists his attacks on one target, a feint, and a manoeuvre: straight back if there is room, or else aside."""
    found = [
        *_blows(fight, fighter, target, given),
        preview_option(fight, Against(do="feint", by=fighter.id, target=target.id)),
    ]
    back = shifted(target.at, offset(*nearest_cells(fighter, target)))
    shunned = cells_of_hidden_allies(fight.fighters, fighter)
    cells = (
        sorted(neighbours(target.at), key=lambda cell: (cell in shunned, _apart(cell, back)))
        if fight.in_reach(fighter, target)
        else [back]
    )
    shoves = [
        Manoeuvre(do="manoeuvre", by=fighter.id, target=target.id, to=None if fight.mapless else to) for to in cells
    ]
    shove = next((each for each in shoves if preview_option(fight, each).allowed), shoves[0])
    return [
        *found,
        preview_option(fight, shove),
        *([] if fight.mapless else [preview_option(fight, replace(shove, follow=True))]),
    ]


def tricks(fight: Fight, fighter: Fighter, target: Fighter, given: Circumstances = PLAINLY) -> list[Option]:
    """Lists the less usual standard attacks that he has the means for, such as disarming."""
    main, off = (arm_in(fight, fighter, hand).weapon for hand in ("main", "off"))
    snaps = any(map(is_blade, target.held))
    bearing = [
        (fighter.knows("disarm"), replace(given, intent="disarm")),
        (fighter.knows("strike-to-stun"), replace(given, intent="stun")),
        (snaps and main.snaps_blades, replace(given, intent="snap")),
        (snaps and off.snaps_blades, replace(given, intent="snap", hand="off")),
        (bool(main.melee[1:]), replace(given, grip=1)),
        (bool(main.melee and main.missile), replace(given, throw=True)),
        (bool(fighter.off_hand), replace(given, hand="off")),
        (bool(fighter.weapon), replace(given, hand="unarmed")),
        (True, replace(given, intent="grapple")),
        (target.mounted, replace(given, intent="mount")),
    ]
    return [
        preview_option(fight, _strike("attack", fighter, target, way)) for has_bearing, way in bearing if has_bearing
    ]


def _suits(key: str, spell: Spell, fighter: Fighter, target: Fighter) -> bool:
    if spell.is_on_caster or spell.targets in ("allies", "enemies"):
        return target.id == fighter.id
    if is_hostile(key, spell) or key.startswith("bless") or spell.lays:
        return is_hostile(key, spell) == (target.side != fighter.side)
    return True


def spells(fight: Fight, fighter: Fighter, target: Fighter | None, magic: Magic = ALL_DICE) -> list[Option]:
    """Lists the spells that he would cast on the target or, with none, on himself."""
    found, dice = list[Option](), magic.count or max(1, min(MAX_DICE, fighter.value("magic")))
    for key, spell in spells_of(fight, fighter).items() if fighter.has_magic else ():
        if _suits(key, spell, fighter, target or fighter):
            cast = Cast(
                do="cast",
                by=fighter.id,
                spell=key,
                target=target.id if target else None,
                count=dice,
                ingredient=magic.ingredient,
                dark=magic.dark,
            )
            if not fighter.channelled and fighter.halves > spell.halves:
                found.append(preview_option(fight, PlainTest(do="channel", by=fighter.id), cast))
            found.append(preview_option(fight, cast))
    return found


def deeds(fight: Fight, fighter: Fighter, only: Container[str] | None = None) -> list[Option]:
    """Lists the actions that declare an offer for this fighter, each with the reason if it is barred."""
    commands: list[AnyCommand] = []
    for key, offer in OFFERS:
        if (only is None or key in only) and offer.when(fight, fighter):
            commands += offer.commands(fight, fighter) if offer.commands else [Plain(do=key, by=fighter.id)]
    return [preview_option(fight, command) for command in commands]


def _moves(fight: Fight, fighter: Fighter, target: Fighter) -> list[Option]:
    paces: tuple[Pace, ...] = () if fight.in_reach(fighter, target) else ("run", "move")
    ends = ((pace, towards(fight, fighter, target, pace)) for pace in paces)
    return [
        preview_option(fight, round_hidden_allies(fight, Move(do=pace, by=fighter.id, to=end)))
        for pace, end in ends
        if end
    ]


def likeliest(
    fight: Fight, fighter: Fighter, target: Fighter | None, given: Circumstances = PLAINLY, magic: Magic = ALL_DICE
) -> list[Option]:
    """Picks the few options that the decision panel shows first."""
    if fight.prompt:
        return answers(fight, given.modifier)[:PANEL] if fight.prompt.who == fighter.id else []
    if fighter in fight.unready:
        return openings(fight, fighter)
    found = []
    if target:
        missiles = [each for each in _allowed(spells(fight, fighter, target, magic)) if _is_missile(fight, each)]
        found = missiles[:1] + _allowed(_blows(fight, fighter, target, given))
        if not found and not fighter.attacked and arm_in(fight, fighter, given.hand).weapon.melee:
            found = _allowed(_moves(fight, fighter, target))
    if len(found) < PANEL:
        found += _allowed(deeds(fight, fighter, LIKELY))
    return found[:PANEL]


def _is_missile(fight: Fight, option: Option) -> bool:
    return isinstance(option.command, Cast) and fight.spells[option.command.spell].damage is not None


def options(fight: Fight, fighter: Fighter) -> list[Option]:
    """Lists all that he may do now, except the actions that need a player's own words or figures."""
    if fight.prompt:
        return answers(fight) if fight.prompt.who == fighter.id else []
    found = openings(fight, fighter)
    if fight.active == fighter.id or fighter.delaying:
        found += deeds(fight, fighter) + spells(fight, fighter, None)
        for pace in get_args(Pace):
            ways = reachable(fight, fighter, pace).items()
            found += [Option((Move(do=pace, by=fighter.id, to=to),), provokes=way.provokes) for to, way in ways]
        for target in targets(fight, fighter):
            found += strikes(fight, fighter, target) + tricks(fight, fighter, target) + spells(fight, fighter, target)
        for ally in (each for each in fight.seen if each.side == fighter.side and each.id != fighter.id):
            found += spells(fight, fighter, ally)
    return _allowed(found)


def forced(fight: Fight) -> AnyCommand | None:
    """Returns `end_turn` if nothing more can be done in this turn, even with Fortune or Quick Draw."""
    fighter = fight.find(fight.active)
    if fighter is None or fight.prompt or fight.stage != "fighting":
        return None
    more = fighter.halves or fighter.holding or (fighter.knows("quick-draw") and not fighter.drew)
    if fighter.can_act and (more or preview_option(fight, Plain(do="extra_half", by=fighter.id)).allowed):
        return None
    return Plain(do="end_turn", by=fighter.id)
