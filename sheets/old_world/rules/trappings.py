"""A career's trappings, as books write them: what a first career gives, and what a later one asks him to own.

One side of a trapping is written as `firearm + 10 ball`, `best leather-jack`, `1d10 gc`, `2 weapon` or
`jewellery worth 6d10`. Besides the keys of goods there are `gc`, and `weapon` for any weapon.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from common.dice import Dice
from common.errors import Refusal
from common.lexicon import LONGEST, Languages, Lexicon, Unknown
from common.phrases import Name, Text, joined, phrase
from economy.old_world.rules.catalogue import SYNONYMS
from economy.rules.goods import CRAFTS, Catalogue, Craft, coverage, crafted
from economy.rules.money import CROWN, CROWNS
from sheets.old_world.rules.compendium import either
from sheets.old_world.rules.entries import Choice
from sheets.rules.pasted.belongings import COUNT, Amount, counted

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


MAX_COUNT = 1000
MAX_DICE = 20
MAX_PIECES = 12

# Other words for the core goods.
_ALSO = {
    CROWN_KEY: "gold crown|crown|золотая крона|крона|крон",
    ANY_WEAPON: "weapon|оружие",
    **SYNONYMS,
}
_GRADES: dict[str, Craft] = {"poor": "poor", "common": "common", "good": "good", "best": "best"}
_GRADES |= {"плох": "poor", "обычн": "common", "хорош": "good", "лучш": "best"}

_GRADE = rf"({'|'.join(_GRADES)})(?:[а-я]{{0,3}})(?: (?:craftsmanship|quality|качества|работы))?"
_GRADED = re.compile(rf"^{_GRADE} | \(?(?:of )?{_GRADE}\)?$", re.IGNORECASE)
_BRACKETS = re.compile(r"([^()]+)\(([^()]+)\)")
_ARMOUR = re.compile(r"(?:light|medium|heavy) armou?r|(?:л[её]гк|средн|тяж[её]л)\w\w (?:броня|доспехи?)", re.IGNORECASE)
_AND = re.compile(r"((?:,? (?:\+|and|with|&|и|с|со)|,) )(?![^()]*\))", re.IGNORECASE)
_SHOTS = re.compile(
    r"(.+?),? (?:with|and|с|и) (?:(?:powder|ammunition|shot|and|порохом|пулями|боеприпасами|и) ){1,3}"
    r"(?:for|на) ([0-9]{1,3}) (?:shots|выстрел\w*)",
    re.IGNORECASE,
)
_WORTH = re.compile(rf" (?:worth|стоимостью|ценой|на сумму|на) {COUNT} ?(?:gc|зк|crowns|крон)$", re.IGNORECASE)


class TrappingReader:
    def __init__(self, goods: Catalogue, tongue: Languages) -> None:
        things = {key: each.label for key, each in goods.items() if not each.is_service} | SPECIAL
        also: Iterable[tuple[Text, str]] = (
            (word, key) for key, words in _ALSO.items() if key in things for word in words.split("|")
        )
        self._ammunition = {
            key: it.weapon.missile.ammunition for key, it in goods.items() if it.weapon and it.weapon.missile
        }
        self.names = Lexicon(tongue, [*also, *((label, key) for key, label in things.items())])
        self._crafts = Lexicon(
            tongue, ((name, craft) for craft, label in CRAFTS.items() for name in (label, crafted("", craft)))
        )

    def pieces(self, text: str) -> list[Piece]:
        """All that one side of a trapping names."""
        text = text.strip()
        if len(text) > LONGEST * 4:
            raise Unknown(text[:60])
        if (brackets := _BRACKETS.fullmatch(text)) and _ARMOUR.fullmatch(brackets[1].strip()):
            text = brackets[2]
        if (shots := _SHOTS.fullmatch(text)) and int(shots[2]):
            weapons = self.pieces(shots[1])
            if used := self._ammunition.get(weapons[-1].key):
                return [*weapons, *(Piece(key, Amount(int(shots[2]))) for key in used)]
        parts = _AND.split(text)
        if len(parts[::2]) > MAX_PIECES:
            raise Refusal(phrase("A trapping has at most {limit} parts.", limit=MAX_PIECES))
        pieces: list[Piece] = []
        while parts:
            # A name may have an "and" or a "with" of its own.
            joint = self._quietly("".join(parts[:3])) if len(parts) > 1 else None
            piece = joint or self.piece(parts[0])
            # In `6 balls and gunpowder` there is powder for each ball.
            if pieces and (pieces[-1].key, piece.key) == ("ball", "powder") and counted(parts[0])[0] == parts[0]:
                piece = replace(piece, amount=pieces[-1].amount)
            pieces.append(piece)
            del parts[: 4 if joint else 2]
        return pieces

    def known_part(self, text: str) -> str:
        """`Hand Weapon` of `Hand Weapon (Sword)`, and `Pistol` of `Pistol with a holster`."""
        parts = [re.sub(r" ?\([^()]*\)$", "", each) for each in _AND.split(text[:LONGEST])[::2]]
        known = [each for each in parts[:MAX_PIECES] if self._quietly(each)]
        return " + ".join(known) if known[:1] == parts[:1] else ""

    def _quietly(self, text: str) -> Piece | None:
        with suppress(Refusal):
            return self.piece(text, suggest=False)
        return None

    def _key(self, text: str) -> str | None:
        return self.names.about(text) or self.names.about(re.sub(r"(?i)^(?:sets?|suits?) of | armou?r$", "", text))

    def piece(self, text: str, *, suggest: bool = True) -> Piece:
        text, amount, craft, worth = text.strip(), Amount(), None, None
        if not self._key(text):
            text, amount = counted(text)
        if not 1 <= amount.count <= (MAX_DICE if amount.rolled else MAX_COUNT):
            reason = phrase("A trapping counts from 1 to {most}, or up to {dice}d10.", most=MAX_COUNT, dice=MAX_DICE)
            raise Refusal(reason)
        if (match := _WORTH.search(text)) and 0 < int(match[1]) <= (MAX_DICE if match[2] else MAX_COUNT):
            text, worth = text[: match.start()], Amount(int(match[1]), bool(match[2]))
        if not self._key(text):
            text, craft = self._graded(text)
        key = self._key(text)
        if key is None:
            raise Unknown(text[:60], self.names.near(text) if suggest else "")
        return Piece(key, amount) if key == CROWN_KEY else Piece(key, amount, craft or "common", worth)

    def _graded(self, text: str) -> tuple[str, Craft | None]:
        if (brackets := _BRACKETS.fullmatch(text)) and (craft := self._crafts.about(brackets[2])):
            return brackets[1].strip(), craft
        if match := _GRADED.search(text):
            return text[: match.start()] + text[match.end() :], _GRADES.get((match[1] or match[2]).casefold())
        return text, None
