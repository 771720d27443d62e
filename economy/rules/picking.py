"""Actions on several picked things at once, and where they can go. A `count` applies only to a single stack."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from common.errors import Refusal
from common.phrases import Text, phrase
from economy.rules import load
from economy.rules.item_placement import check_count, hands_for, move, why_not
from economy.rules.kit import LOOSE, MAIN_HAND, OFF_HAND, RIDDEN, SPOTS, WORN, Kit, Thing
from economy.rules.load import steed_of
from economy.rules.packing import Bundle, all_stowed, received, taken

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


@dataclass(frozen=True)
class Destination:
    to: str
    label: Text
    # How full it is.
    room: Text = ""
    # Why the rules forbid what the GM may still allow.
    forbidden: Text = ""


def _spots(kit: Kit, things: Sequence[Thing]) -> dict[str, Text]:
    single = {MAIN_HAND: phrase("Main hand"), OFF_HAND: phrase("Off hand"), RIDDEN: phrase("Ride")}
    spots: dict[str, Text] = {WORN: phrase("Wear")}
    spots |= single if len(things) == 1 else {BOTH_HANDS: phrase("Take in hand")}
    beasts = all(kit.goods(thing).apart for thing in things)
    return spots | {LOOSE: phrase("Lead along") if beasts else phrase("Carry loose") if kit.person else phrase("Pot")}


def _on_him(kit: Kit, things: Sequence[Thing], to: str, label: Text) -> Destination | None:
    try:
        return Destination(to, label) if moved(kit, things, to) != kit else None
    except Refusal as refusal:
        allowed = refusal.rule == load.RULE and not any(why_not(kit, thing, to) for thing in things)
        return Destination(to, label, forbidden=refusal.reason) if allowed else None


def into(kit: Kit, outer: Thing) -> Destination:
    if steed := steed_of(kit, outer):
        return Destination(outer.id, steed.label, f"{steed.load.weight}/{steed.load.limit}")
    holds = kit.holds(outer)
    limited = holds and holds.amount is not None and kit.measures.load_rules
    return Destination(outer.id, kit.label(outer), f"{kit.fill(outer)}/{holds.amount}" if holds and limited else "")


def destinations(kit: Kit, picks: Sequence[Thing]) -> list[Destination]:
    """Lists where the picked things can be moved. “Loose” comes last, as the least likely."""
    things = outermost(kit, picks)
    *on_him, loose = (_on_him(kit, things, to, label) for to, label in _spots(kit, things).items())
    outers = [
        into(kit, outer)
        for outer in kit.with_contents(kit.at(*SPOTS))
        if kit.goods(outer).takes_things
        and any(thing.at != outer.id for thing in things)
        and not any(why_not(kit, thing, outer.id) for thing in things)
    ]
    return [each for each in (*on_him, *outers, loose) if each]


def party_loads(pot: Kit) -> list[Destination]:
    """Lists the party's animals and carts, and the bags on them, which anybody may load."""
    outers = [each for beast in pot.following for each in (beast, *pot.at(beast.id))]
    bags = (each for each in outers if pot.goods(each).takes_things)
    return [into(pot, each) for each in bags if not (holds := pot.holds(each)) or holds.unit == "weight"]
