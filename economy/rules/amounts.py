"""Reading an amount of money as people type it. Whatever could mean two things gets a question."""

import re
from fractions import Fraction
from functools import cache

from campaigns.rules.phrases import Text, joined, phrase
from campaigns.rules.refusal import Refusal
from economy.rules.money import CROWN, SHILLING, WORTH, Coin, Coinage, Coins

MAX_LENGTH = 60
MAX_AMOUNT = 1_000_000 * CROWN

_THOUSANDS = r"[1-9][0-9]{0,2}(?:[ ,][0-9]{3})+(?![0-9])"
_NUMBER = rf"(?:{_THOUSANDS}(?:\.[0-9]+)?|[0-9]*\.[0-9]+|[0-9]+(?:,[0-9]+)?)"
_BETWEEN = re.compile(r"(?:[ ,;+]|and\b|и\b)*")
_SLASHED = re.compile(r"(?:([0-9]+|-) ?/ ?)?([0-9]+|-) ?/ ?([0-9]+|-)(?![0-9/.]| ?(?!and\b|и\b)[^\W0-9])")


def read_amount(typed: str, coinage: Coinage, *, zero: bool = False) -> Coins:
    """The coins that he named: `60p` is sixty pennies, and half a crown ten shillings."""
    if len(typed) > MAX_LENGTH:
        raise Refusal(phrase("An amount has at most {limit} characters.", limit=MAX_LENGTH), "amounts")
    text = " ".join(re.sub("[−–—]", "-", typed).casefold().split())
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


def _question(rest: str, text: str, coinage: Coinage) -> Text:
    example = coinage.coins(Coins(3, 4, 5))
    if not text:
        return phrase("How much? Write it like {example}.", example=example)
    if re.match(r"- ?[0-9]", text):
        return phrase("An amount cannot be less than nothing.")
    if bare := re.match(rf"({_NUMBER})(?:$|[ ,]+[0-9])", rest):
        choices = joined(coinage.count(coin, bare[1]) for coin in WORTH)
        return phrase("{number} of which coin? Write one of these: {choices}.", number=bare[1], choices=choices)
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
