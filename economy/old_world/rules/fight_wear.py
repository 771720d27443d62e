"""What a fight does to a kit. It knows things by their keys, not by where they are."""

from typing import cast

from economy.old_world.rules.burden import arm_key
from economy.rules.goods import Craft
from economy.rules.item_placement import at_rest, in_the_way, put
from economy.rules.kit import Kit
from economy.rules.packing import received
from economy.rules.things import HANDS, Thing


def with_hands(kit: Kit, main: str | None, off: str | None) -> Kit:
    """Puts these weapons in hand. A hand that gets none keeps its torch, and a missing weapon leaves it empty."""
    wanted = dict(zip(HANDS, (main, off), strict=True))
    for thing in kit.at(*HANDS):
        if kit.goods(thing).weapon and arm_key(thing) != wanted[thing.at]:
            kit = put(kit, thing, at_rest(kit, thing))
    for hand, key in wanted.items():
        spare = [each for each in kit.carried if arm_key(each) == key and each.at not in HANDS]
        if spare and not any(arm_key(each) == key for each in kit.at(hand)):
            for other in in_the_way(kit, spare[0], hand):
                kit = put(kit, other, at_rest(kit, other))
            kit = put(kit, kit.by_id[spare[0].id], hand)
    return kit


def used_up(kit: Kit, key: str, count: int) -> Kit:
    """Removes up to `count` of a carried thing: the plainest first, and what is in hand last."""
    stacks = [each for each in kit.carried if key in (each.key, arm_key(each))]
    for stack in sorted(stacks, key=lambda each: (arm_key(each) != key, each.at in HANDS)):
        if used := min(count, stack.count):
            kit, count = kit.without(kit.by_id[stack.id], used), count - used
    return kit


def given_back(kit: Kit, key: str, count: int) -> Kit:
    goods, craft, name = [*key.split(":", 2), "", ""][:3]
    return received(kit, [[Thing(key=goods, craft=cast(Craft, craft or "common"), name=name, count=count)]])
