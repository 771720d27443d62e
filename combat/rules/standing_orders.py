"""What a fight waits for, and what standing orders say, in terms that both games share."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from common.phrases import Name, Text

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


C = TypeVar("C", covariant=True)

Kind = Literal["turn", "hit", "initiative", "surprise", "defend", "reroll", "fate", "delay"]


@dataclass(frozen=True)
class Decision(Generic[C]):
    kind: Kind
    fighter: str
    # Tells it from his other decisions of this kind.
    occasion: object
    # The command that passes it by at the least cost to him, when the GM will wait no longer.
    skip: C
