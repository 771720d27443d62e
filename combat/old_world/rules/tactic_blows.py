"""Chooses the weapons and the attack of a fighter on standing orders, among those that the engine allows.

A field counts unless it is named here, so a new one can make a forecast slower but not wrong.
"""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import fields
from itertools import islice
from operator import attrgetter, itemgetter

from combat.old_world.rules import options
from combat.old_world.rules.actions import FULL
from combat.old_world.rules.attacks import charge_way
from combat.old_world.rules.commands import AnyCommand, Cast, Move, Plain, Ready, Reload, Strike
from combat.old_world.rules.defences import DODGE_BLOW
from combat.old_world.rules.fight import Fight, Prompt
from combat.old_world.rules.fighter import Characteristics, Fighter, Hand
from combat.old_world.rules.hands import arm_in, check_ammunition, halves_to_load, hand_for_free_attack, melee_hands
from combat.old_world.rules.magic import victims_of
from combat.old_world.rules.preview import Option, preview_option
from combat.old_world.rules.routes import STRIDES, Ground
from combat.old_world.rules.tactic_aid import spares_friends
from combat.old_world.rules.targets import skill_with
from combat.rules.battlefield import Cell, distance, dot, offset
from combat.rules.tactics import CROWD, recall
from combat.rules.tokens import gap
from common.errors import Refusal
from common.frozen import changed
from economy.rules.weapons import Blow
from sheets.rules import amounts

# About what a d10 leaves after the victim's Toughness.
DIE_LESS_SOAK = 3


def _carried(fighter: Fighter) -> list[str]:
    return fighter.held if fighter.arms is None else [key for key, count in fighter.arms.items() if count]


def _bite(fight: Fight, fighter: Fighter, key: str, blow: Blow, *, shot: bool) -> int:
    damage = (blow.damage or 0) + fighter.bonus("s") * blow.adds_sb + 2 * ("impact" in blow.qualities)
    return skill_with(fighter, "bs" if shot else "ws", fight.weapons[key]).total * (DIE_LESS_SOAK + damage)


def can_shoot(fight: Fight, fighter: Fighter, key: str | None) -> bool:
    """Says whether he can wound with a shot, now or after loading."""
    shot = fight.weapons[key].weapon.missile if key else None
    if shot is None or shot.damage is None or key in fighter.jammed:
        return False
    try:
        check_ammunition(fighter, shot)
    except Refusal:
        return False
    return True


def is_slow_to_load(fight: Fight, fighter: Fighter) -> bool:
    return bool(fighter.weapon) and halves_to_load(fight, fighter, fighter.weapon or "") > FULL


def _first_allowed(fight: Fight, fighter: Fighter, pairs: list[tuple[str | None, str | None]]) -> Ready | None:
    for main, off in pairs:
        if (main, off) == (fighter.weapon, fighter.off_hand):
            return None
        if preview_option(fight, ready := Ready(do="ready", by=fighter.id, weapon=main, off_hand=off)).allowed:
            return ready
    return None


def draw_melee_weapon(fight: Fight, fighter: Fighter) -> Ready | None:
    """Readies his best melee weapon, with a shield or the like if he has a hand for it."""
    weapons = {key: fight.weapons[key].weapon for key in _carried(fighter)}
    guards = [key for key, weapon in weapons.items() if weapon.for_off_hand]
    steel = [key for key, weapon in weapons.items() if weapon.melee and not weapon.shield]
    steel.sort(key=lambda key: -_bite(fight, fighter, key, weapons[key].melee[0], shot=False))
    return _first_allowed(fight, fighter, [(key, off) for key in steel for off in (*guards, None)])


def draw_missile(fight: Fight, fighter: Fighter) -> Ready | None:
    shots = {
        key: weapon.missile
        for key in _carried(fighter)
        if (weapon := fight.weapons[key].weapon).missile and not weapon.melee and can_shoot(fight, fighter, key)
    }
    best = sorted(shots, key=lambda key: -_bite(fight, fighter, key, shots[key], shot=True))
    return _first_allowed(fight, fighter, [(key, None) for key in best])


_FIXED = {each.name for each in fields(Characteristics)} | {
    *("name", "number", "side", "player", "armour", "wears", "skills", "talents", "traits", "natural", "mount"),
    *("overload", "excess_load", "sanity", "ailments", "knacks", "weapons", "spells", "inflicts"),
}
# These bear on what follows a blow, and not on its chance.
_LATER = {
    "lost",
    "fate",
    "insanity",
    "disorders",
    "initiative",
    "strewn",
    "melee_since",
    "braved",
    "tended",
    "caught",
    "mount_lost",
}
# These are counted in other ways.
_APART = {"at", "arms", "supplies", "fired", "loading", "fortune", "acted"}
_OWN_TURN = {"halves", "owed", "attacked", "bought_half", "drew", "aiming", "feinted", "channelled", "chanting"}
_DEFENCES = {"parried", "dodged"}


def _all_but(*left_out: set[str]) -> "attrgetter[tuple[Hashable, ...]]":
    return attrgetter(*(each.name for each in fields(Fighter) if each.name not in _FIXED.union(_LATER, *left_out)))


_as_actor = _all_but(_APART, _DEFENCES)
_as_target = _all_but(_APART, _DEFENCES, _OWN_TURN)
_as_defender = _all_but(_APART, _OWN_TURN)
_as_bystander = attrgetter("at", "prone", "hidden", "fighting", "stands", "helpless")
_as_threat = attrgetter("by", "key", "hand", "grip", "missile", "ticks", "intent", "feinted", "spell")


def _kit(fighter: Fighter) -> Hashable:
    if not (fighter.arms or fighter.supplies or fighter.fired or fighter.loading):
        return ()
    supplies = [key for key, count in (fighter.supplies or {}).items() if count]
    return (
        tuple((fighter.arms or {}).items()),
        tuple(supplies),
        *map(tuple, (fighter.fired.items(), fighter.loading.items())),
    )


def _layout(fight: Fight, fighter: Fighter) -> Hashable:
    watching = [hand_for_free_attack(fight, each) for each in fight.enemies_of(fighter)]
    return fight.map.doors, *map(_as_bystander, fight.fighters), *watching


def of_a_striker(fight: Fight, fighter: Fighter) -> Hashable | None:
    """Returns an attacker's key, or None if spells, a frenzy, shrapnel or rival delayers make the field matter."""
    shot = arm_in(fight, fighter, "main").weapon.missile
    if fighter.has_magic or fighter.yields_to or fighter.has("frenzy") or (shot and "shrapnel" in shot.qualities):
        return None
    return _as_actor(fighter), _kit(fighter), tuple([each.side for each in fight.engaging(fighter)])


def of_a_target(fight: Fight, fighter: Fighter, target: Fighter, *, moves: bool) -> Hashable | None:
    if moves:
        return None if len(fight.fighters) > CROWD else (_as_target(target), _layout(fight, fighter))
    upon_target = [each.prone for each in fight.engaging(target)]
    line = gap(fighter, target), fight.sees(fighter, target), fight.in_reach(fighter, target)
    return _as_target(target), len(upon_target), sum(upon_target), line


def of_an_advance(fight: Fight, fighter: Fighter) -> Hashable | None:
    if fighter.yields_to or len(fight.fighters) > CROWD:
        return None
    return _as_actor(fighter), _kit(fighter), _layout(fight, fighter)


def of_a_defence(fighter: Fighter, prompt: Prompt) -> Hashable:
    return _as_defender(fighter), _kit(fighter), fighter.fortune > 0, _as_threat(prompt.attack)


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
        if fighter.value("attacks") > 1:
            yield (changed(attack, do="swift_attack", spare_helpless=True),)


def _could_close(fighter: Fighter, target: Fighter) -> bool:
    return fighter.halves >= FULL and gap(fighter, target) <= STRIDES["charge"] * fighter.speed + 1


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
    for option in options.spells(fight, fighter, target) if fighter.has_magic else ():
        spell = fight.spells[option.command.spell] if isinstance(option.command, Cast) else None
        if not (spell and spell.damage is not None and spell.halves <= fighter.halves):
            continue
        if (not spell.only or target.knows(spell.only)) and spares_friends(fight, fighter, target, spell):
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


def _weight_of(fight: Fight, fighter: Fighter, command: Cast) -> float:
    """Returns how many darts of Damage 3 a spell is worth, by its damage, its hits and its victims."""
    spell = fight.spells[command.spell]
    hits = amounts.most(spell.hits or "1", fighter.value("magic")) / (1 + ("d" in spell.hits))
    victims = victims_of(fight, fighter, fight.fighter(command.target or fighter.id), spell)
    return hits * len(victims) * (DIE_LESS_SOAK + (spell.damage or 0)) / (DIE_LESS_SOAK + 3)


def _worth(fight: Fight, fighter: Fighter, option: Option, *, exposed: bool) -> float:
    command = option.command
    if not option.allowed:
        return 0
    # A blast has no test to hit.
    worth = (50.0 if option.damage else 0.0) if option.chance is None else option.chance
    worth *= PROVOKING ** len(option.provokes)
    if command.do == "swift_attack":
        return worth * fighter.value("attacks")
    if isinstance(command, Cast):
        return worth * _weight_of(fight, fighter, command)
    if not exposed:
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
    if fighter.attacked and not fighter.has_magic:
        return None
    engaging = fight.engaging(fighter)
    shun, stride = None if engaging else shun, fighter.speed + 1
    in_sight = (each for each in enemies if gap(fighter, each) <= stride or fight.sees(fighter, each))
    shooter, striker = not arm_in(fight, fighter, "main").weapon.melee, of_a_striker(fight, fighter)
    best, most = None, 0.0
    for target in islice(in_sight, TARGETS_WEIGHED):
        in_reach = fight.in_reach(fighter, target)
        closes = shun is not None and not in_reach and _could_close(fighter, target)
        if not (in_reach or shooter or closes or fighter.has_magic):
            continue
        exposed = in_reach and is_exposed(fight, [target, *engaging])
        moves = closes and not (shooter and can_shoot(fight, fighter, fighter.weapon))
        mark = striker and of_a_target(fight, fighter, target, moves=moves)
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
