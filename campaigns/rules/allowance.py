"""An allowance that is spent one at a time and comes back steadily. Its whole state is when it will be full again."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Allowance:
    at_once: int
    seconds_each: float

    def wait(self, full_at: float, now: float) -> float:
        """Seconds until one more is allowed."""
        # Rounded, or the sum of many fractions would take the last one away.
        return max(0.0, round(full_at - now - (self.at_once - 1) * self.seconds_each, 3))

    def spent(self, full_at: float, now: float) -> float:
        return max(full_at, now) + self.seconds_each
