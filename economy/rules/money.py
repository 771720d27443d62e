"""Coins, which go twelve and then twenty to the next larger in both games, and amounts as people type them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from common.dice import Dice
from common.errors import Refusal
from common.free_rolls import Throw, read_formula, throw
from common.phrases import Phrase, Text, joined, phrase

Coin = Literal["gold", "silver", "bronze"]

CROWN, SHILLING = 240, 12
WORTH: dict[Coin, int] = {"gold": CROWN, "silver": SHILLING, "bronze": 1}


@dataclass(frozen=True)
class Coins:
    gold: int = 0
    silver: int = 0
    bronze: int = 0

    def __iter__(self) -> Iterator[tuple[Coin, int]]:
        """Yields each coin with its count, largest first."""
        return ((coin, self[coin]) for coin in WORTH)

    def __getitem__(self, coin: Coin) -> int:
        count: int = getattr(self, coin)
        return count

    def __add__(self, other: "Coins") -> "Coins":
        return Coins(*(count + other[coin] for coin, count in self))

    def __sub__(self, other: "Coins") -> "Coins":
        return self + other * -1

    def __mul__(self, times: int) -> "Coins":
        return Coins(*(count * times for _coin, count in self))

    def __bool__(self) -> bool:
        return self != Coins()

    @classmethod
    def of(cls, coin: Coin, count: int) -> "Coins":
        return cls(**{coin: count})

    @classmethod
    def fewest(cls, pennies: int) -> "Coins":
        return cls(pennies // CROWN, pennies % CROWN // SHILLING, pennies % SHILLING)

    @property
    def pennies(self) -> int:
        return sum(count * WORTH[coin] for coin, count in self)

    @property
    def count(self) -> int:
        return sum(count for _coin, count in self)

    def includes(self, other: "Coins") -> bool:
        return all(count >= other[coin] for coin, count in self)


def coins_for(purse: Coins, amount: Coins) -> tuple[Coins, Coins]:
    """Returns the coins that the payer hands over, and his change. The purse must be worth the amount.

    He pays in the coins named if he has them, else exactly if he can, else by breaking the smallest coin that will do.
    """
    if purse.includes(amount):
        return amount, Coins()
    handed, owed = Coins(), amount.pennies
    for coin, held in purse:
        count = min(held, owed // WORTH[coin])
        handed, owed = handed + Coins.of(coin, count), owed - count * WORTH[coin]
        if owed > sum(number * WORTH[smaller] for smaller, number in purse if WORTH[smaller] < WORTH[coin]):
            return handed + Coins.of(coin, 1), Coins.fewest(WORTH[coin] - owed)
    return handed, Coins()


@dataclass(frozen=True)
class Coinage:
    """What a game calls its coins. `marks` each take a `{count}`; `words` are patterns for what people type."""

    names: tuple[Phrase, Phrase, Phrase]
    marks: tuple[Phrase, Phrase, Phrase]
    words: tuple[str, str, str]

    def name(self, coin: Coin) -> Phrase:
        return self.names[list(WORTH).index(coin)]

    def count(self, coin: Coin, count: object) -> Phrase:
        return self.marks[list(WORTH).index(coin)].of(count=count)

    def coins(self, coins: Coins) -> Text:
        """Writes exactly these coins, so that 30 shillings stay 30 s."""
        return joined((self.count(coin, count) for coin, count in coins if count), " ") or self.count("bronze", 0)

    def amount(self, pennies: int) -> Text:
        return self.coins(Coins.fewest(pennies))

    def signed(self, pennies: int) -> Text:
        return joined(["−" if pennies < 0 else "+", self.amount(abs(pennies))], "")


CROWNS = Coinage(
    (phrase("Gold crowns"), phrase("Silver shillings"), phrase("Bronze pennies")),
    (phrase("{count} gc"), phrase("{count} s"), phrase("{count} p")),
    (
        r"gcs?|g|gold|(?:gold )?crowns?|зк|кр?|зол|золот(?:ой|ых|ые)|(?:золот\w+ )?крон[аыу]?",
        r"ss?|sh|silver|(?:silver )?shillings?|сш|ш|шил+|серебрян(?:ый|ых|ые)|(?:серебрян\w+ )?шил+инг(?:а|и|ов)?",
        r"[pd]|bp|(?:bronze |brass )?(?:penny|pennies|pence)|бп|п|пен|(?:бронзов\w+ )?пен(?:ни|с|са|сов)",
    ),
)
LIVRES = Coinage(
    (phrase("Livres"), phrase("Sous"), phrase("Deniers")),
    (phrase("{count} l"), phrase("{count} sou"), phrase("{count} d")),
    (r"lt?|liv|livres?|л|лив|ливр(?:а|ы|ов)?", r"s|sous?|sols?|с|су", r"d|den|deniers?|д|ден|денье"),
)


MAX_LENGTH = 60
MAX_AMOUNT = 1_000_000 * CROWN

_THOUSANDS = r"[1-9][0-9]{0,2}(?:[ ,][0-9]{3})+(?![0-9])"
_NUMBER = rf"(?:{_THOUSANDS}(?:\.[0-9]+)?|[0-9]*\.[0-9]+|[0-9]+(?:,[0-9]+)?)"
_BETWEEN = re.compile(r"(?:[ ,;+]|and\b|и\b)*")
_SLASHED = re.compile(r"(?:([0-9]+|-) ?/ ?)?([0-9]+|-) ?/ ?([0-9]+|-)(?![0-9/.]| ?(?!and\b|и\b)[^\W0-9])")
_DIE = r"(?:[0-9]+ (?=[dкд][0-9%])|[0-9]*)[dкд](?:[0-9]+|%)"
_DICE = re.compile(
    rf"(?<![0-9])(?!(?<=[^\W0-9])[dкд])(?P<formula>(?:[0-9]+ ?\+ ?)?{_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]+))*)"
    r"(?: ?[x×*х] ?(?P<times>[0-9]+))?"
)
_CROWNS_OR_DICE = re.compile(r"(?<![0-9])([0-9]+)к([0-9]+)[шп]")


@dataclass(frozen=True)
class Roll:
    # With its coin: “2d10 gc”.
    text: str
    thrown: Throw


def _plain(typed: str) -> str:
    if len(typed) > MAX_LENGTH:
        raise Refusal(phrase("An amount has at most {limit} characters.", limit=MAX_LENGTH), "amounts")
    return " ".join(re.sub("[−–—]", "-", typed).casefold().split())


def has_dice(typed: str) -> bool:
    return bool(_DICE.search(_plain(typed)))


def roll_amount(typed: str, coinage: Coinage, dice: Dice, *, zero: bool = False) -> tuple[Coins, list[Roll]]:
    """Reads an amount in which dice may stand for a number: `2d10 gc`, `1d10×5 s`. A roll is never below 0."""
    text, rolls = _plain(typed), list[Roll]()
    if both := _CROWNS_OR_DICE.search(text):
        either = {"one": f"{both[1]} к {both[2]} {both[0][-1]}", "other": f"{both[1]}d{both[2]} {both[0][-1]}"}
        raise Refusal(phrase("Is that {one} or {other}? Write one of them.", **either), "amounts")

    def rolled(found: re.Match[str]) -> str:
        coin = _named(coinage).match("1" + text[found.end() :])
        if not coin or coin["number"] != "1" or re.search(r"[0-9][.,/]$", text[: found.start()]):
            raise Refusal(_which_coin(found[0], coinage), "amounts")
        if found["times"] and re.search("[+-]", found["formula"]):
            raise Refusal(phrase("Dice for money can be added to or multiplied, but not both."), "amounts")
        thrown = throw(read_formula(found["formula"]), dice)
        rolls.append(Roll(found[0] + coin[0][1:], thrown))
        return str(max(0, thrown.total) * int(found["times"] or 1))

    numbers = _DICE.sub(rolled, text)
    return read_amount(numbers, coinage, zero=zero or bool(rolls)), rolls


def read_amount(typed: str, coinage: Coinage, *, zero: bool = False) -> Coins:
    """Returns exactly the coins that the text names: `60p` is sixty pennies, and half a crown ten shillings."""
    text = _plain(typed)
    if has_dice(text):
        raise Refusal(phrase("“{text}” has dice, which cannot be rolled here. Write a number.", text=text), "amounts")
    if zero and text == "0":
        return Coins()
    coins = sum((_coins(coin, number, coinage) for coin, number in _parts(text, coinage).items()), Coins())
    if not coins and not zero:
        raise Refusal(phrase("The amount must be more than nothing."), "amounts")
    return check_amount(coins, coinage)


def check_amount(coins: Coins, coinage: Coinage) -> Coins:
    if coins.pennies > MAX_AMOUNT:
        raise Refusal(phrase("An amount is at most {limit}.", limit=coinage.amount(MAX_AMOUNT)), "amounts")
    return coins


@cache
def _named(coinage: Coinage) -> re.Pattern[str]:
    words = "|".join(f"(?P<{coin}>{pattern})" for coin, pattern in zip(WORTH, coinage.words, strict=True))
    return re.compile(rf"(?P<number>{_NUMBER}) ?(?:{words})(?![^\W0-9]| (?:crown|shill|крон|шил))(?:\.(?![0-9]))?")


def _parts(text: str, coinage: Coinage) -> dict[Coin, str]:
    parts: dict[Coin, str] = {}
    rest = text
    while rest or not parts:
        found, length = _next_part(rest, text, coinage)
        if twice := [coin for coin in found if coin in parts]:
            coin = coinage.name(twice[0])
            raise Refusal(
                phrase("“{text}” names one coin twice: {coin}. Which is meant?", text=text, coin=coin), "amounts"
            )
        parts |= found
        rest = _BETWEEN.sub("", rest[length:], count=1)
    return parts


def _next_part(rest: str, text: str, coinage: Coinage) -> tuple[dict[Coin, str], int]:
    if named := _named(coinage).match(rest):
        return {coin: named["number"] for coin in WORTH if named[coin]}, named.end()
    slashed = _SLASHED.match(rest)
    if slashed and int(slashed[3].replace("-", "0")) < SHILLING:
        numbers = zip(WORTH, slashed.groups(), strict=True)
        return {coin: number.replace("-", "0") for coin, number in numbers if number}, slashed.end()
    raise Refusal(_question(rest, text, coinage), "amounts")


def _which_coin(number: str, coinage: Coinage) -> Text:
    choices = joined(coinage.count(coin, number) for coin in WORTH)
    return phrase("{number} of which coin? Write one of these: {choices}.", number=number, choices=choices)


def _question(rest: str, text: str, coinage: Coinage) -> Text:
    example = coinage.coins(Coins(3, 4, 5))
    if not text:
        return phrase("How much? Write it like {example}.", example=example)
    if re.match(r"- ?[0-9]", text):
        return phrase("An amount cannot be less than nothing.")
    if bare := re.match(rf"({_NUMBER})(?:$|[ ,]+[0-9])", rest):
        return _which_coin(bare[1], coinage)
    return phrase("How much is “{text}”? Write it like {example}.", text=text, example=example)


def _coins(coin: Coin, number: str, coinage: Coinage) -> Coins:
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", number):
        whole, part = number.replace(".", ""), number.rstrip("0").rstrip(".")
        either = {"one": coinage.count(coin, whole), "other": coinage.count(coin, part)}
        raise Refusal(phrase("Is that {one} or {other}? Write one of them.", **either), "amounts")
    grouped = re.match(_THOUSANDS, number)
    count = Fraction(re.sub("[ ,]", "", number) if grouped else number.replace(",", "."))
    rest = count % 1 * WORTH[coin]
    if rest.denominator != 1:
        reason = phrase("{amount} does not come to whole coins. How much is meant?", amount=coinage.count(coin, number))
        raise Refusal(reason, "amounts")
    return Coins.of(coin, int(count)) + Coins.fewest(int(rest))
