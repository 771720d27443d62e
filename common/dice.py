"""Dice, which are passed into the rules, and free rolls as people write them: 2d10+3, D10−3, 1к10-3."""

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


MAX_LENGTH = 100
MAX_DICE = 100
MAX_SIDES = 1000
MAX_BONUS = 10_000

_SPELLINGS = str.maketrans({"−": "-", "–": "-", "—": "-", "к": "d", "д": "d"})
_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+|%)|([0-9]+))\s*")


@dataclass(frozen=True)
class Term:
    """`count` dice of `sides`, or with no sides the plain number `count`."""

    sign: int
    count: int
    sides: int = 0
    faces: tuple[int, ...] = ()

    @property
    def amount(self) -> int:
        return self.sign * (sum(self.faces) if self.sides else self.count)


@dataclass(frozen=True)
class Throw:
    terms: tuple[Term, ...]
    typed: bool = False

    @property
    def total(self) -> int:
        return sum(term.amount for term in self.terms)


def plain_signs(text: str) -> str:
    return text.lower().translate(_SPELLINGS).strip()


def read_formula(text: str) -> tuple[Term, ...]:
    if len(text) > MAX_LENGTH:
        raise Refusal(phrase("A roll can be at most {limit} characters long.", limit=MAX_LENGTH), "dice_box")
    rest, terms = plain_signs(text), list[Term]()
    while rest:
        match = _TERM.match(rest)
        if not match or (terms and not match[1]):
            raise Refusal(phrase("“{text}” is not a roll. Write it like 2d10+3.", text=text.strip()), "dice_box")
        terms.append(_term(*match.groups()))
        rest = rest[match.end() :]
    dice = sum(term.count for term in terms if term.sides)
    if not dice:
        raise Refusal(phrase("Name at least one die, like d10 or 2d10+3."), "dice_box")
    if dice > MAX_DICE:
        raise Refusal(phrase("At most {limit} dice can be rolled at once.", limit=MAX_DICE), "dice_box")
    return tuple(terms)


def _term(sign_text: str, count: str | None, sides_text: str | None, number: str | None) -> Term:
    sign = -1 if sign_text == "-" else 1
    if number is not None:
        if int(number) > MAX_BONUS:
            raise Refusal(phrase("A number in a roll can be at most {limit}.", limit=MAX_BONUS), "dice_box")
        return Term(sign, int(number))
    sides = 100 if sides_text == "%" else int(sides_text or 0)
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal(phrase("A die has from 2 to {limit} sides.", limit=MAX_SIDES), "dice_box")
    return Term(sign, int(count or 1), sides)


def throw(terms: tuple[Term, ...], dice: Dice) -> Throw:
    def rolled(term: Term) -> Term:
        faces = (
            dice.roll(term.sides, phrase("{count}d{sides}", count=term.count, sides=term.sides))
            for _ in range(term.count if term.sides else 0)
        )
        return Term(term.sign, term.count, term.sides, tuple(faces))

    return Throw(tuple(map(rolled, terms)), dice.typed)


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
    plain = re.sub(r"^([+-])\s+", r"\1", plain_signs(text)) or "0"
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", plain) or abs(int(plain)) > limit:
        raise Refusal(phrase("A modifier is a whole number from −{limit} to +{limit}.", limit=limit), "dice_box")
    return int(plain)
