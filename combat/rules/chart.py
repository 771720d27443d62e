"""The chances of each way that an attack or a defence can end, in terms that both games share."""

from dataclasses import dataclass
from typing import Literal

from common.phrases import Text

# "lands" is a hit whose damage is not known, or that deals none by design.
End = Literal["fizzles", "miss", "stopped", "lands", "damage", "critical"]
Risk = Literal["fells", "kills", "works", "countered", "counter_fells", "shield_breaks", "jams", "bursts"]


@dataclass(frozen=True, kw_only=True)
class Chart:
    # Whom the blow is aimed at.
    target: str
    # By how it ends and the damage taken. Together they come to 1.
    ends: dict[tuple[End, int], float]
    risks: dict[Risk, float]
    # What else it costs him, with its chance.
    costs: tuple[tuple[Text, float], ...] = ()
    assumes: tuple[Text, ...] = ()
    # The target's numbers are withheld, so the damage is as it is dealt.
    before_armour: bool = False
    # Later blows were not followed, so the chance to fell is the least that it can be.
    at_least: bool = False

    def chance_of(self, *ends: End) -> float:
        return sum(chance for (end, _amount), chance in self.ends.items() if end in ends)

    @property
    def damage(self) -> dict[int, float]:
        """The hits that get through and are not critical, by amount."""
        return {amount: chance for (end, amount), chance in sorted(self.ends.items()) if end == "damage"}

    @property
    def mean(self) -> float:
        return sum(amount * chance for (_end, amount), chance in self.ends.items())
