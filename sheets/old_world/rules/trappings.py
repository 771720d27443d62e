"""A career's trappings: what a first career gives, and what a later one asks him to own.

One side of a trapping is written as `firearm + 10 ball`, `best leather-jack`, `1d10 gc`, `2 weapon` or
`jewellery worth 6d10`. Besides the keys of goods there are `gc`, and `weapon` for any weapon.
"""

import re
from dataclasses import dataclass, replace

from common.dice import Dice
from common.phrases import Name, Text, joined, phrase
from economy.old_world.rules.armour import coverage
from economy.rules.goods import CRAFTS, Catalogue, Craft, crafted
from economy.rules.money import CROWN, CROWNS
from sheets.old_world.rules.compendium import either
from sheets.old_world.rules.entries import Choice
from sheets.rules.pasted.counts import Amount

CROWN_KEY, ANY_WEAPON = "gc", "weapon"
# What a first career's "any weapon" turns out to be.
USUAL_WEAPON = "hand-weapon"
SPECIAL = {CROWN_KEY: Name("trapping", "gc"), ANY_WEAPON: Name("trapping", "Any weapon")}

STARTING_KIT: tuple[Choice, ...] = (
    ("common-clothes",),
    ("cloak",),
    ("dagger",),
    ("hand-weapon",),
    ("backpack", "slingbag"),
    ("blanket",),
    ("wooden-tankard",),
    ("wooden-cutlery",),
    ("purse",),
)

_PIECE = re.compile(r"(?:(\d+)(d10)? )?(?:(poor|good|best) )?([a-z0-9-]+)(?: worth (\d+)(d10)?)?")


ONE = Amount()


@dataclass(frozen=True)
class Piece:
    key: str
    amount: Amount = ONE
    craft: Craft = "common"
    # In crowns.
    worth: Amount | None = None

    def __str__(self) -> str:
        parts = [self.amount != Amount() and self.amount, self.craft != "common" and self.craft, self.key]
        return " ".join(str(part) for part in [*parts, self.worth and f"worth {self.worth}"] if part)

    def label(self, goods: Catalogue) -> Text:
        if self.key == CROWN_KEY:
            return CROWNS.count("gold", self.amount.label)
        text = crafted(SPECIAL.get(self.key) or goods[self.key].label, self.craft)
        if self.worth:
            text = phrase("{thing} worth {price}", thing=text, price=CROWNS.count("gold", self.worth.label))
        return text if self.amount == Amount() else joined([text, self.amount.label], " ×")

    def settled(self, dice: Dice, goods: Catalogue) -> "Piece":
        """As he is given it, with its dice rolled."""
        purpose = self.label(goods)
        worth = self.worth and self.worth.settled(dice, purpose)
        key = USUAL_WEAPON if self.key == ANY_WEAPON else self.key
        return replace(self, key=key, amount=self.amount.settled(dice, purpose), worth=worth)


def read_kit(side: str) -> list[Piece]:
    pieces = []
    for text in side.split(" + "):
        match = _PIECE.fullmatch(text)
        if match is None:
            raise ValueError(f"Not a trapping: {text}")
        count, rolled, craft, key, worth, worth_rolled = match.groups()
        made: Craft = next((each for each in CRAFTS if each == craft), "common")
        value = Amount(int(worth), bool(worth_rolled)) if worth else None
        pieces.append(Piece(key, Amount(int(count or 1), bool(rolled)), made, value))
    return pieces


def side_label(side: str, goods: Catalogue) -> Text:
    return joined((piece.label(goods) for piece in read_kit(side)), " + ")


def talents_for(side: str, goods: Catalogue) -> list[str]:
    """Those without which its weapons are used at half skill."""
    weapons = (goods[piece.key].weapon for piece in read_kit(side) if piece.key in goods)
    return [f"specialist-weapon-group:{each.group}" for each in weapons if each and each.group != "ordinary"]


def trapping_label(choice: Choice, goods: Catalogue) -> Text:
    return either(side_label(side, goods) for side in choice)


@dataclass(frozen=True)
class Belongings:
    """All that he owns, wherever it is: the key, craftsmanship and count of each thing, and his money."""

    things: tuple[tuple[str, Craft, int], ...] = ()
    pennies: int = 0

    def _has(self, piece: Piece, goods: Catalogue) -> bool:
        """Better work will do, and so will any armour that adds up to the piece. Dice ask for their least."""
        if piece.key == CROWN_KEY:
            return self.pennies >= piece.amount.count * CROWN
        grades = list(CRAFTS)
        least = 0 if piece.craft == "common" else grades.index(piece.craft)
        fit = [(key, count) for key, craft, count in self.things if key in goods and grades.index(craft) >= least]
        if piece.key == ANY_WEAPON:
            arms = (count for key, count in fit if (weapon := goods[key].weapon) and not weapon.shield)
            return sum(arms) >= piece.amount.count
        if goods[piece.key].armour and piece.amount == Amount():
            return coverage(layer for key, _ in fit for layer in goods[key].armour) >= coverage(goods[piece.key].armour)
        return sum(count for key, count in fit if key == piece.key) >= piece.amount.count

    def include(self, choice: Choice, goods: Catalogue) -> bool:
        return any(all(self._has(piece, goods) for piece in read_kit(side)) for side in choice)
