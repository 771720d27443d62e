"""What a log entry reads as, on a page or in a terminal."""

from dataclasses import dataclass
from typing import Literal, Protocol

from common.phrases import Text, joined

MAX_PROSE = 4000

Tone = Literal["plain", "pass", "fail", "wound", "fall", "turn", "gm"]


@dataclass(frozen=True)
class Die:
    face: int
    sides: int
    dropped: bool = False


@dataclass(frozen=True)
class Glance:
    """What a page shows of a roll before its sum is opened."""

    dice: tuple[Die, ...]
    # Such as "≤ 35".
    target: str = ""


class Test(Protocol):
    """A game's roll of one die against a target."""

    @property
    def working(self) -> Text: ...
    @property
    def typed(self) -> bool: ...
    @property
    def glance(self) -> Glance: ...


@dataclass(frozen=True)
class Line:
    text: Text
    tone: Tone = "plain"
    working: Text = ""
    typed: bool = False
    glance: Glance | None = None

    @classmethod
    def of_test(cls, text: Text, tone: Tone, test: Test) -> "Line":
        return cls(text, tone, test.working, test.typed, test.glance)

    def __str__(self) -> str:
        return str(joined([self.text, self.working], " "))


@dataclass(frozen=True)
class Story:
    """The lines of a log entry. With a `summary`, they are folded away behind it."""

    lines: tuple[Line, ...] = ()
    summary: Text = ""

    @property
    def folded(self) -> list[Line]:
        return [line for line in self.lines if self.summary and line.tone != "turn"]

    @property
    def in_sight(self) -> list[Line]:
        """The lines that are not folded away, which always include whose turn it is."""
        return [line for line in self.lines if not self.summary or line.tone == "turn"]
