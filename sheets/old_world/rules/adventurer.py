"""An Old World character, as he is stored. It holds keys, so his sheet follows the campaign's compendium."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from annotated_types import Interval

from sheets.old_world.rules.entries import Characteristic, Choice, step_of
from sheets.old_world.rules.wounds import Body

# Known, +10 and +20.
MASTERED = 3
MAX_XP = 100_000

GainKind = Literal["advance", "skill", "talent"]


@dataclass(frozen=True)
class Gain:
    """One advance, one talent, or one step of a skill. What was not bought has no `paid`; the free advance has 0."""

    kind: GainKind
    key: str
    paid: int | None = None


@dataclass(frozen=True, kw_only=True)
class CareerRecord:
    """His time in one career."""

    career: str
    gains: tuple[Gain, ...] = ()
    # XP for entering it. A first career, or one that he was typed in with, has none.
    paid: int = 0
    # He had to finish the career before it, and by the house rule of that day perhaps its advances too.
    by_exit: bool = False
    with_advances: bool = False
    # The money ledger's row for the fee on entry.
    fee: str = ""


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The career that he means to enter. It opens nothing."""

    career: str
    jump: bool = False
    asked: bool = False
    condition: str = ""
    waived: tuple[Choice, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Adventurer:
    kind: Literal["adventurer"]
    race: str
    # Before talents.
    starting: dict[Characteristic, int]
    careers: tuple[CareerRecord, ...]
    # From his race, from a past that no career explains, or from the GM.
    background: tuple[Gain, ...] = ()
    free_advance: bool = False
    plan: Plan | None = None
    body: Body = field(default_factory=Body)
    # He has gained an Insanity Point past his limit, and has yet to test.
    sanity_due: bool = False
    # Failed tests of sanity, and the disorders that the GM chose for them.
    breakdowns: int = 0
    disorders: str = ""
    # XP that he had spent before he was typed in. With None it is worked out from the sheet.
    spent_on_paper: Annotated[int, Interval(ge=0, le=MAX_XP)] | None = None

    @property
    def career(self) -> str:
        return self.careers[-1].career

    @property
    def gains(self) -> list[Gain]:
        return [*self.background, *(gain for stint in self.careers for gain in stint.gains)]

    @cached_property
    def _levels(self) -> Counter[tuple[GainKind, str]]:
        return Counter((gain.kind, gain.key) for gain in self.gains)

    def level(self, kind: GainKind, key: str) -> int:
        return self._levels[kind, key]

    def known(self, kind: GainKind) -> list[str]:
        return [key for its_kind, key in self._levels if its_kind == kind]

    def taken(self, characteristic: str) -> int:
        return self.level("advance", characteristic) * step_of(characteristic)

    def mastery(self, skill: str) -> int:
        return 10 * (min(self.level("skill", skill), MASTERED) - 1)

    @property
    def was_typed_in(self) -> bool:
        """Everybody who is made here has a free advance, taken or not."""
        return not self.free_advance and all(gain.paid != 0 for gain in self.gains)

    @property
    def spent(self) -> int:
        """Here, and not on paper."""
        return sum(gain.paid or 0 for gain in self.gains) + sum(stint.paid for stint in self.careers)
