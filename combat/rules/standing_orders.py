"""What standing orders say in both games: when they act, and how a turn is played."""

from dataclasses import dataclass
from typing import Literal

from campaigns.rules.phrases import Name, Text

When = Literal["asked", "answer", "play"]
Conduct = Literal["attack", "hold", "defend"]

WHEN: dict[When, Name] = {
    "asked": Name("orders", "only when the GM calls on them"),
    "answer": Name("orders", "answer at once"),
    "play": Name("orders", "answer at once, and take the turns too"),
}
CONDUCTS: dict[Conduct, Name] = {
    "attack": Name("orders", "seek out the enemy"),
    "hold": Name("orders", "hold this ground"),
    "defend": Name("orders", "strike no blow"),
}


@dataclass(frozen=True, kw_only=True)
class BareOrders:
    when: When = "asked"
    conduct: Conduct = "attack"

    @property
    def sentence(self) -> Text:
        return CONDUCTS[self.conduct]
