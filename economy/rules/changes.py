"""What a kit gained and lost in a dealing, and taking that back from whatever the kit has become since."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from economy.rules.kit import Kit, coins_in
from economy.rules.money import Coins
from economy.rules.moving import is_free, put
from economy.rules.packing import stowed
from economy.rules.purse import paid, with_coins, without_coins
from economy.rules.things import LOOSE, SPOTS, Thing


@dataclass(frozen=True)
class Change:
    """Each thing comes after its container."""

    gained: tuple[Thing, ...] = ()
    lost: tuple[Thing, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.gained or self.lost)

    @property
    def coins(self) -> Coins:
        return coins_in(self.gained) - coins_in(self.lost)


def _more_in(kit: Kit, other: Kit) -> tuple[Thing, ...]:
    def extra(thing: Thing) -> int:
        same = other.by_id.get(thing.id)
        return thing.count - (same.count if same and same.likeness == thing.likeness else 0)

    things = (thing for thing in kit.with_contents(kit.at(*SPOTS)) if not thing.is_place)
    return tuple(replace(thing, count=count) for thing in things if (count := extra(thing)) > 0)


def _less(things: Iterable[Thing], others: Iterable[Thing]) -> tuple[Thing, ...]:
    """Leaves out what only went from one stack to another."""
    spare: dict[Thing, int] = {}
    for other in others:
        spare[other.likeness] = spare.get(other.likeness, 0) + other.count
    left = []
    for thing in things:
        moved = min(thing.count, spare.get(thing.likeness, 0))
        spare[thing.likeness] = spare.get(thing.likeness, 0) - moved
        left += [replace(thing, count=thing.count - moved)] if thing.count > moved else []
    return tuple(left)


def change_between(before: Kit, after: Kit) -> Change:
    gained, lost = _more_in(after, before), _more_in(before, after)
    return Change(_less(gained, lost), _less(lost, gained))


def taken_back(kit: Kit, change: Change) -> Kit:
    """The very coins go back if he still has them, and otherwise their worth."""
    gained, lost = coins_in(change.gained), change.lost
    if kit.coins.includes(gained):
        kit = _without_those_coins(kit, [thing for thing in change.gained if thing.coin])
    else:
        owed, lost = change.coins.pennies, tuple(thing for thing in lost if not thing.coin)
        kit = paid(kit, Coins.fewest(owed), anywhere=True)[0] if owed > 0 else with_coins(kit, Coins.fewest(-owed))
    for thing in reversed([thing for thing in change.gained if not thing.coin]):
        kit = _without(kit, thing)
    return _restored(kit, lost)


def _without_those_coins(kit: Kit, stacks: list[Thing]) -> Kit:
    elsewhere = []
    for stack in stacks:
        if stack.id in kit.by_id and kit.by_id[stack.id].count >= stack.count:
            kit = kit.without(kit.by_id[stack.id], stack.count)
        else:
            elsewhere.append(stack)
    return without_coins(kit, coins_in(elsewhere), anywhere=True)


def _without(kit: Kit, wanted: Thing) -> Kit:
    """That very thing, even if he has named it since, or else its like."""

    def essence(thing: Thing) -> tuple[object, ...]:
        return thing.key, thing.craft, thing.damage, thing.own and (thing.id == wanted.id or thing.own)

    stacks = [each for each in kit.things if essence(each) == essence(wanted)]
    stacks.sort(key=lambda each: (each.id != wanted.id, each.likeness != wanted.likeness))
    owed = wanted.count
    for stack in stacks:
        if count := min(owed, stack.count):
            kit, owed = kit.without(kit.by_id[stack.id], count), owed - count
    if owed:
        missing = kit.measures.counted(replace(wanted, count=owed))
        raise Refusal(
            phrase("{who}: “{thing}” is gone, or no longer as it was.", who=kit.owner, thing=missing), "ledger"
        )
    return kit


def _restored(kit: Kit, things: Iterable[Thing]) -> Kit:
    """Where they were, if that is still there and free."""
    ids: dict[str, str] = {}
    for old in things:
        kit, thing = kit.added(replace(old, at=LOOSE))
        ids[old.id], spot = thing.id, ids.get(old.at, old.at)
        kit = put(kit, thing, spot) if is_free(kit, thing, spot) else stowed(kit, thing)
    return kit
