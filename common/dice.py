"""Dice, which are passed into the rules, and the faces and modifiers that people type."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from common.errors import Refusal
from common.frozen import quick
from common.phrases import Text, figure, phrase


def percent(target: int, sides: int) -> int:
    """Returns the chance, in percent, that one die shows the target or less."""
    return 100 * max(0, min(sides, target)) // sides


class Dice(ABC):
    def __init__(self, *, typed: bool = False) -> None:
        self.typed = typed
        self.faces: list[int] = []
        self.chances: list[int] = []

    def roll(self, sides: int, purpose: Text) -> int:
        face = self._next_face(sides, purpose)
        self.faces.append(face)
        return face

    def test(self, target: int, sides: int, purpose: Text) -> int:
        """Rolls a test that passes on the target or less, notes its chance, and returns the face."""
        face = self.roll(sides, purpose)
        self.chances.append(percent(target, sides))
        return face

    @abstractmethod
    def _next_face(self, sides: int, purpose: Text) -> int: ...


class ListedDice(Dice):
    """Faces known beforehand: typed from real dice, or read from a fight file."""

    def __init__(self, faces: Iterable[int] = (), *, typed: bool = False) -> None:
        super().__init__(typed=typed)
        self._listed = list(faces)

    @property
    def unused(self) -> list[int]:
        return self._listed[len(self.faces) :]

    def _next_face(self, sides: int, purpose: Text) -> int:
        if len(self.faces) == len(self._listed):
            raise Refusal(phrase("A d{sides} is needed for: {purpose}.", sides=sides, purpose=purpose), "dice")
        face = self._listed[len(self.faces)]
        if not 1 <= face <= sides:
            raise Refusal(phrase("A d{sides} cannot show {face}.", sides=sides, face=figure(face)), "dice")
        return face


@quick
@dataclass(frozen=True)
class Modifier:
    """An amount added to a roll. `rule` names its source, and `label` is the GM's own word for it, if any."""

    rule: str
    amount: int
    label: str = ""


MAX_DICE = 100
_DASHES = str.maketrans("−–—", "---")


def read_faces(text: str) -> list[int]:
    """Reads the faces of real dice, separated by spaces or commas."""
    words = re.findall(r"[^\s,;]+", text)
    if len(words) > MAX_DICE:
        raise Refusal(phrase("At most {limit} dice can be rolled at once.", limit=MAX_DICE), "dice_box")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise Refusal(
                phrase("“{text}” is not the face of a die. Type the number that it shows.", text=word[:20]), "dice_box"
            )
    return [int(word) for word in words]


def read_modifier(text: str, limit: int) -> int:
    plain = re.sub(r"^([+-])\s+", r"\1", text.translate(_DASHES).strip()) or "0"
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", plain) or abs(int(plain)) > limit:
        raise Refusal(phrase("A modifier is a whole number from −{limit} to +{limit}.", limit=limit), "dice_box")
    return int(plain)
