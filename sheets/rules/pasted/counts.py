"""How many of a thing a line of text names."""

import re
from dataclasses import dataclass

from common.dice import Dice
from common.phrases import Text, phrase

_NUMBERS = {
    "one|один|одна|одно|one set of|a set of|set of": 1,
    "two|два|две|пара|a pair of|pair of": 2,
    "three|три": 3,
    "four|четыре": 4,
    "five|пять": 5,
    "six|шесть": 6,
    "ten|десять": 10,
}
_COUNT_OF = {word: count for words, count in _NUMBERS.items() for word in words.split("|")}
COUNT = r"([0-9]{1,6})( ?[dкд] ?10)?"
_COUNTS = (
    re.compile(rf" ?[×xх*] ?{COUNT}$", re.IGNORECASE),
    re.compile(rf" ?\([×xх]? ?{COUNT}(?: ?шт\.?)?\)$", re.IGNORECASE),
    re.compile(rf"^{COUNT}(?: ?[×xх] | |(?=gc$|зк$))", re.IGNORECASE),
)
_WORDED = re.compile(rf"({'|'.join(sorted(_COUNT_OF, key=len, reverse=True))}) ", re.IGNORECASE)


@dataclass(frozen=True)
class Amount:
    """A number, or that many d10."""

    count: int = 1
    rolled: bool = False

    def __str__(self) -> str:
        return f"{self.count}d10" if self.rolled else str(self.count)

    @property
    def label(self) -> Text:
        return phrase("{count}d{sides}", count=self.count, sides=10) if self.rolled else str(self.count)

    def settled(self, dice: Dice, purpose: Text) -> "Amount":
        return Amount(sum(dice.roll(10, purpose) for _ in range(self.count))) if self.rolled else self


def counted(text: str) -> tuple[str, Amount]:
    """Splits text into a thing's name and its count: `Arrow ×10`, `10 arrows`, `two torches`."""
    text = re.sub(r"^([0-9]{1,3})[ ,](?=[0-9]{3}(?![0-9]))", r"\1", text)
    for pattern in _COUNTS:
        if match := pattern.search(text):
            return (text[: match.start()] + text[match.end() :]).strip(), Amount(int(match[1]), bool(match[2]))
    if match := _WORDED.match(text):
        return text[match.end() :], Amount(_COUNT_OF.get(match[1].casefold(), 1))
    return text, Amount()
