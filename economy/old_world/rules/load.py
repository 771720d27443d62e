"""What a load costs in Movement."""

from dataclasses import dataclass

from campaigns.old_world.rules import Overload

STEP = 50
RIDER = 500
COINS_A_UNIT = 10


def load_limit(strength: int, *, dwarf: bool = False) -> int:
    return strength * (20 if dwarf else 10)


def mount_limit(strength: int) -> int:
    return strength * 30


@dataclass(frozen=True)
class Load:
    weight: int
    limit: int
    # Before the load is counted.
    free_movement: int
    overload: Overload = "full"

    @property
    def over(self) -> int:
        return max(0, self.weight - self.limit)

    @property
    def lost(self) -> int:
        """Points of Movement, and never more than he has."""
        steps = {"full": self.over // STEP, "started": -(-self.over // STEP), "off": 0}[self.overload]
        return min(steps, self.free_movement)

    @property
    def movement(self) -> int:
        return self.free_movement - self.lost

    def heaviest(self, lost: int) -> int:
        """The most that he can carry and lose no more than that."""
        return self.limit + lost * STEP + (STEP - 1 if self.overload == "full" else 0)

    @property
    def shed_for_one(self) -> int:
        return self.weight - self.heaviest(self.lost - 1) if self.lost else 0

    @property
    def shed_for_all(self) -> int:
        return self.weight - self.heaviest(0) if self.lost else 0

    @property
    def to_spare(self) -> int | None:
        """How much more he can take before it costs another point, if anything can."""
        return self.heaviest(self.lost) - self.weight if self.movement and self.overload != "off" else None
