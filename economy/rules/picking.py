"""Actions on several picked things at once. A `count` applies only when a single stack is picked."""

from collections.abc import Iterable, Sequence

from common.errors import Refusal
from common.phrases import phrase
from economy.rules.item_placement import check_count, hands_for, move
from economy.rules.kit import Kit
from economy.rules.packing import Bundle, all_stowed, received, taken
from economy.rules.things import Thing

BOTH_HANDS = "hands"


def picked(kit: Kit, marks: Iterable[str]) -> list[Thing]:
    things = [kit.by_mark(mark) for mark in dict.fromkeys(marks)]
    if not things or any(thing.is_place for thing in things):
        raise Refusal(phrase("Pick a thing first."))
    return things


def portions(kit: Kit, things: Sequence[Thing], count: int | None) -> list[tuple[Thing, int]]:
    if count is None or len(things) > 1:
        return [(thing, thing.count) for thing in things]
    check_count(kit, things[0], count)
    return [(things[0], count)]


def outermost(kit: Kit, things: Sequence[Thing]) -> list[Thing]:
    """Leaves out the things whose container is picked too, since they stay in it."""
    ids = {thing.id for thing in things}
    return [thing for thing in things if not any(outer.id in ids for outer in kit.around(thing))]


def moved(kit: Kit, things: Sequence[Thing], to: str, count: int | None = None, *, overrule: bool = False) -> Kit:
    things = outermost(kit, things)
    steps = hands_for(kit, things) if to == BOTH_HANDS else [(thing, to) for thing in things]
    counts = {thing.id: each for thing, each in portions(kit, things, count)}
    for thing, spot in steps:
        # Put away to free a hand, it may have joined a stack of its like.
        now = kit.by_id.get(thing.id) or next(each for each in kit.things if each.likeness == thing.likeness)
        kit = move(kit, now, spot, counts[thing.id], overrule=overrule)
    return kit


def handed_over(
    giver: Kit, taker: Kit, things: Sequence[Thing], count: int | None = None, into: str = ""
) -> tuple[Kit, Kit]:
    """Moves things to another kit. A container goes with its contents, and a mount with its load."""
    bundles: list[Bundle] = []
    for thing, each in portions(giver, outermost(giver, things), count):
        giver, bundle = taken(giver, thing, each)
        bundles.append(bundle)
    return giver, received(taker, bundles, into)


def parted_with(kit: Kit, things: Sequence[Thing], count: int | None = None) -> Kit:
    """Removes the things. The owner keeps their contents, unless those were picked too."""
    loose = {thing.id for thing in kit.loose}
    for thing, each in portions(kit, things, count):
        kit = kit.without(kit.by_id[thing.id], each)
    return all_stowed(kit, [thing for thing in kit.loose if thing.id not in loose])
