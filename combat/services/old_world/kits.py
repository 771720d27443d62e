"""What a fight does to a character's kit, and the undoing of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from combat.rules.old_world.fighter import Fighter, Profile
from economy.rules.changes import Change, change_between, taken_back
from economy.rules.kit import Kit
from economy.rules.moving import move, put, split
from economy.rules.old_world import arming, wearing
from economy.rules.old_world.armour import Location
from economy.rules.old_world.burden import arm_key
from economy.rules.packing import place_named, stowed
from economy.rules.things import HANDS, LOOSE, RIDDEN, Thing


@dataclass(frozen=True, kw_only=True)
class Wear:
    """What one step did to a kit."""

    # Weapons that it left on the ground, or with a minus picked up. They keep their names and notes there.
    thrown: dict[str, int] = field(default_factory=dict)
    spent: Change = field(default_factory=Change)
    dents: tuple[Location, ...] = ()
    # As they were, if it changed them.
    hands: tuple[str | None, str | None] | None = None
    mounted: bool | None = None


def _more(now: Mapping[str, int] | None, was: Mapping[str, int] | None) -> dict[str, int]:
    change = Counter(now)
    change.subtract(was or {})
    return {key: count for key, count in change.items() if count}


def _lying(kit: Kit, key: str) -> list[Thing]:
    ground = (place.id for place in kit.places if not place.name)
    return [each for each in kit.at(*ground) if arm_key(each) == key]


def _laid_down(kit: Kit, key: str) -> Kit:
    on_him = sorted((each for each in kit.carried if arm_key(each) == key), key=lambda each: each.at not in HANDS)
    kit, ground = place_named(kit, "")
    return put(kit, on_him[0], ground.id, 1) if on_him else kit


def _picked_up(kit: Kit, key: str) -> Kit:
    lying = _lying(kit, key)
    return stowed(*split(kit, lying[0], 1)) if lying else kit


def _shifted(kit: Kit, thrown: Mapping[str, int]) -> Kit:
    for key, count in thrown.items():
        for _one in range(abs(count)):
            kit = (_laid_down if count > 0 else _picked_up)(kit, key)
    return kit


def _ridden(kit: Kit, mounted: bool) -> Kit:
    steeds = [each for each in kit.following if kit.goods(each).mount]
    return move(kit, steeds[0], RIDDEN if mounted else LOOSE) if steeds else kit


def worn_by(kit: Kit, was: Profile, fighter: Fighter, dents: tuple[Location, ...]) -> tuple[Kit, Wear]:
    """`was` is he as the kit last agreed with him. A fight picks weapons up, but never makes one."""
    thrown, changes = {}, _more(fighter.supplies, was.supplies)
    for key, more in (arms := _more(fighter.arms, was.arms)).items():
        if more > 0:
            thrown[key] = -min(more, sum(each.count for each in _lying(kit, key)))
        else:
            thrown[key] = min(-more, fighter.strewn.get(key, 0))
            changes[key] = more + thrown[key]
    kit = before = _shifted(kit, thrown)
    for key, more in changes.items():
        kit = arming.given_back(kit, key, more) if more > 0 else arming.used_up(kit, key, -more)
    spent = change_between(before, kit)
    for location in dents:
        kit = wearing.dented(kit, location)
    hands = (
        (was.weapon, was.off_hand) if arms or (was.weapon, was.off_hand) != (fighter.weapon, fighter.off_hand) else None
    )
    mounted = was.mounted if was.mounted != fighter.mounted else None
    kit = arming.with_hands(kit, fighter.weapon, fighter.off_hand) if hands else kit
    kit = kit if mounted is None else _ridden(kit, fighter.mounted)
    return kit, Wear(thrown=thrown, spent=spent, dents=dents, hands=hands, mounted=mounted)


def restored(kit: Kit, wear: Wear) -> Kit:
    for location in wear.dents:
        kit = wearing.undented(kit, location)
    kit = _shifted(taken_back(kit, wear.spent), {key: -count for key, count in wear.thrown.items()})
    if wear.hands:
        kit = arming.with_hands(kit, *wear.hands)
    return kit if wear.mounted is None else _ridden(kit, wear.mounted)
