"""What a fight waits for, in terms that both games share."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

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
