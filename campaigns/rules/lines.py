"""What a log entry reads as, on a page or in a terminal."""

from dataclasses import dataclass
from typing import Literal

from campaigns.rules.phrases import Text, joined

Tone = Literal["plain", "pass", "fail", "wound", "fall", "turn", "gm"]


@dataclass(frozen=True)
class Line:
    text: Text
    tone: Tone = "plain"
    working: Text = ""
    typed: bool = False

    def __str__(self) -> str:
        return str(joined([self.text, self.working], " "))


@dataclass(frozen=True)
class Story:
    """With a `summary`, the lines are folded away behind it."""

    lines: tuple[Line, ...] = ()
    summary: Text = ""
