"""Chooses the attack of a fighter on standing orders, by weighing those that the engine allows."""

from collections.abc import Collection, Iterator
from itertools import islice
from operator import itemgetter

from combat.old_world.rules import options, situations
from combat.old_world.rules.actions import FULL
from combat.old_world.rules.attacks import charge_way
from combat.old_world.rules.commands import AnyCommand, Cast, Move, Plain, Reload, Strike
from combat.old_world.rules.defences import DODGE_BLOW
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Fighter, Hand
from combat.old_world.rules.hands import arm_in, halves_to_load, melee_hands
from combat.old_world.rules.preview import Option, preview_option
from combat.old_world.rules.routes import STRIDES, Ground
from combat.old_world.rules.tactic_arms import can_shoot
from combat.rules.grid import Cell, distance, dot, offset
from combat.rules.memory import recall
from common.frozen import changed

# The nearest few are weighed, so that a crowd costs no more than a skirmish.
TARGETS_WEIGHED = 3
# What is left of an attack's worth for each free attack that it draws, and for the defences that it gives up.
PROVOKING, UNGUARDED, RASH = 0.6, 0.65, 0.9
BEST_PARRY = 60

Plan = tuple[AnyCommand, ...]


def has_free_parry(fight: Fight, fighter: Fighter) -> bool:
    return "off" in melee_hands(fight, fighter) and arm_in(fight, fighter, "off").weapon.for_off_hand


def is_exposed(fight: Fight, enemies: list[Fighter]) -> bool:
    """Says whether an enemy can strike while a stance that he takes now still holds."""
    return any(each.can_act and not (each.acted and fight.settings.stances_end == "round") for each in enemies)


def _in_melee(fighter: Fighter, attack: Strike) -> Iterator[Plan]:
    yield (attack,)
    if fighter.halves >= FULL:
        yield Plain(do="aim", by=fighter.id), attack
        yield (changed(attack, do="all_out_attack"),)
        if fighter.attacks > 1:
            yield (changed(attack, do="swift_attack", spare_helpless=True),)


def _could_close(fighter: Fighter, target: Fighter) -> bool:
    return fighter.halves >= FULL and distance(fighter.at, target.at) <= STRIDES["charge"] * fighter.speed + 1


def _closing(fight: Fight, fighter: Fighter, target: Fighter, attack: Strike, shun: Collection[Cell]) -> Iterator[Plan]:
    charge = changed(attack, do="charge")
    if preview_option(fight, charge).allowed and not (
        shun and set(charge_way(fight, fighter, target, None).cells) & set(shun)
    ):
        yield (charge,)
    elif via := options.approach(fight, fighter, target):
        cells = Ground(fight, fighter, "move").way_to(via).cells
        if not set(cells) & set(shun):
            yield Move(do="move", by=fighter.id, path=cells), attack


def _shots(fight: Fight, fighter: Fighter, target: Fighter, attack: Strike) -> Iterator[Plan]:
    shot = arm_in(fight, fighter, "main").weapon.missile
    if shot and "shrapnel" in shot.qualities and _has_friends_that_way(fight, fighter, target):
        return
    if halves_to_load(fight, fighter, fighter.weapon or ""):
        yield Reload(do="reload", by=fighter.id), attack
    else:
        yield from (plan for plan in _in_melee(fighter, attack) if plan[-1].do != "all_out_attack")


def _has_friends_that_way(fight: Fight, fighter: Fighter, target: Fighter) -> bool:
    """Says whether an ally is on the line of fire or beside it, however far off."""
    aim, steps = offset(fighter.at, target.at), distance(fighter.at, target.at)
    friends = (offset(fighter.at, each.at) for each in fight.seen if each.side == fighter.side and each.stands)
    return not fight.mapless and any(dot(aim, to) > 0 and abs(dot((-aim[1], aim[0]), to)) < steps for to in friends)


def _spells(fight: Fight, fighter: Fighter, target: Fighter) -> Iterator[Option]:
    """Lists his spells that wound, and that he can finish in a turn."""
    for option in options.spells(fight, fighter, target) if fighter.magic else ():
        spell = fight.spells[option.command.spell] if isinstance(option.command, Cast) else None
        if spell and spell.damage is not None and spell.halves <= fighter.halves:
            yield option


def _plans(fight: Fight, fighter: Fighter, target: Fighter, shun: Collection[Cell] | None) -> Iterator[Plan]:
    attack = Strike(do="attack", by=fighter.id, target=target.id)
    shooter = not arm_in(fight, fighter, "main").weapon.melee
    if shooter and can_shoot(fight, fighter, fighter.weapon):
        yield from _shots(fight, fighter, target, attack)
    elif fight.in_reach(fighter, target):
        yield from _in_melee(fighter, changed(attack, hand=_striking_hand(fight, fighter)))
    elif shun is not None:
        yield from _closing(fight, fighter, target, changed(attack, hand=_striking_hand(fight, fighter)), shun)


def _striking_hand(fight: Fight, fighter: Fighter) -> Hand:
    hands = melee_hands(fight, fighter)
    return "main" if "main" in hands else "off" if hands and not fighter.natural and fighter.weapon else "unarmed"


def _worth(fight: Fight, fighter: Fighter, option: Option, *, exposed: bool) -> float:
    command = option.command
    if not option.allowed:
        return 0
    # A blast has no test to hit.
    worth = (50.0 if option.damage else 0.0) if option.chance is None else option.chance
    worth *= PROVOKING ** len(option.provokes)
    if command.do == "swift_attack":
        return worth * fighter.attacks
    if isinstance(command, Cast) or not exposed:
        return worth
    guarded = has_free_parry(fight, fighter)
    if command.do == "all_out_attack":
        return worth * (UNGUARDED if guarded or DODGE_BLOW in fighter.skills else RASH)
    if option.halves < fighter.halves and melee_hands(fight, fighter) and not guarded:
        # The half that is left buys a parrying stance.
        return worth * 100 / (100 - min(BEST_PARRY, fighter.value("ws")))
    return worth


def best_blow(
    fight: Fight, fighter: Fighter, enemies: list[Fighter], shun: Collection[Cell] | None
) -> AnyCommand | None:
    """Returns the first command of his best attack. `shun` is the cells to avoid, or None if he is not to move."""
    if fighter.attacked and not fighter.magic:
        return None
    engaging = fight.engaging(fighter)
    shun, stride = None if engaging else shun, fighter.speed + 1
    in_sight = (each for each in enemies if distance(fighter.at, each.at) <= stride or fight.sees(fighter, each))
    shooter, striker = not arm_in(fight, fighter, "main").weapon.melee, situations.of_a_striker(fight, fighter)
    best, most = None, 0.0
    for target in islice(in_sight, TARGETS_WEIGHED):
        in_reach = fight.in_reach(fighter, target)
        closes = shun is not None and not in_reach and _could_close(fighter, target)
        if not (in_reach or shooter or closes or fighter.magic):
            continue
        exposed = in_reach and is_exposed(fight, [target, *engaging])
        moves = closes and not (shooter and can_shoot(fight, fighter, fighter.weapon))
        mark = striker and situations.of_a_target(fight, fighter, target, moves=moves)
        arguments = fight, fighter, target, shun if moves else None, exposed
        worth, command = recall(mark and (striker, mark, exposed), _best_against, *arguments)
        # The nearer he is to falling, the better.
        if (worth := worth * (1 + 1 / (2 + target.wounds_left))) > most:
            best, most = command, worth
    return best


def _best_against(
    fight: Fight, fighter: Fighter, target: Fighter, shun: Collection[Cell] | None, exposed: bool
) -> tuple[float, AnyCommand | None]:
    plans = () if fighter.attacked else _plans(fight, fighter, target, shun)
    found = (*(preview_option(fight, *plan) for plan in plans), *_spells(fight, fighter, target))
    weighed = ((_worth(fight, fighter, option, exposed=exposed), option.commands[0]) for option in found)
    return max(weighed, key=itemgetter(0), default=(0, None))
