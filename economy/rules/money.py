"""Coins. Both games count twelve of the smallest to the middle one, and twenty of those to the largest."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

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


def tender(purse: Coins, amount: Coins) -> tuple[Coins, Coins]:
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
