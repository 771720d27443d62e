"""The food and drink in the party's packs, and what the clock takes from them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from economy.rules.kit import Kit
from economy.rules.things import Thing

Need = Literal["food", "water"]

WATER_SKIN = "water-skin"
# How many days one lasts one person, in the order in which they are used.
DAYS: dict[Need, dict[str, int]] = {
    "food": {"loaf": 1, "poor-food": 1, "average-food": 1, "good-food": 1, "rations": 7},
    "water": {WATER_SKIN: 2, "keg-of-beer": 2, "keg-of-ale": 2, "common-wine": 1},
}


def _stacks(kit: Kit, key: str) -> list[Thing]:
    return [each for each in kit.at_hand if each.key == key and (each.full or key != WATER_SKIN)]


def _provisions(kit: Kit) -> Counter[str]:
    owned = {each.key for each in kit.at_hand}
    keys = (key for its in DAYS.values() for key in its if key in owned)
    return +Counter({key: sum(each.count for each in _stacks(kit, key)) for key in keys})


class Larder:
    """Like dice, it is passed into the rules and drawn on. Each eats his own first, and then the party's."""

    def __init__(self, kits: Mapping[str, Kit] | None = None, pot: str = "") -> None:
        self._kits, self._pot = dict(kits or {}), pot
        self._left = {owner: _provisions(kit) for owner, kit in self._kits.items()}
        self._taken = Counter[tuple[str, str]]()

    def _portions(self, owner: str, need: Need) -> int:
        return sum(count for key, count in self._left.get(owner, {}).items() if key in DAYS[need])

    def days_for(self, owner: str, need: Need) -> int:
        return sum(count * DAYS[need].get(key, 0) for key, count in self._left.get(owner, {}).items())

    def is_sure(self, owner: str, need: Need) -> bool:
        """That something is left for him today, whoever eats before him."""
        return bool(self._portions(owner, need)) or self._portions(self._pot, need) >= max(1, len(self._kits) - 1)

    def take(self, owner: str, need: Need) -> int:
        """The days that it will last him; 0 if there is nothing."""
        for source in (owner, self._pot):
            left = self._left.get(source)
            for key, days in DAYS[need].items() if left else ():
                if left and left[key]:
                    left[key] -= 1
                    self._taken[source, key] += 1
                    return days
        return 0

    def depleted(self) -> dict[str, Kit]:
        """The kits that were drawn on, as they are now. He keeps an emptied skin."""
        kits: dict[str, Kit] = {}
        for (owner, key), owed in self._taken.items():
            kit = kits.get(owner, self._kits[owner])
            for stack in _stacks(kit, key):
                if count := min(owed, stack.count):
                    kit, owed = kit.without(stack, count), owed - count
                    kit = kit.added(replace(stack, count=count, full=False))[0] if key == WATER_SKIN else kit
            kits[owner] = kit
        return kits
