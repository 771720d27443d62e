"""Where the things that somebody picked can go."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.errors import Refusal
from common.phrases import Text, phrase
from economy.old_world.rules import wearing
from economy.rules.item_placement import why_not
from economy.rules.kit import Kit
from economy.rules.load import steed_of
from economy.rules.picking import BOTH_HANDS, moved, outermost
from economy.rules.things import LOOSE, MAIN_HAND, OFF_HAND, RIDDEN, SPOTS, WORN, Thing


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
        allowed = refusal.rule == wearing.RULE and not any(why_not(kit, thing, to) for thing in things)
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
