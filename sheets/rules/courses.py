"""The course of an effect: how it takes hold, recurs and ends. Sheets, NPCs, fights and the clock all use these."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from common.dice import Dice
from common.frozen import changed
from common.log_lines import Line, Tone
from common.phrases import Name, Phrase, Text, phrase
from sheets.rules import amounts
from sheets.rules.effects import MAX_ROUNDS, OWN, Effect, EffectType, Outcome, Sort, Stages, less, with_effect

What = Literal[
    "begins", "resists", "immune", "passes", "fails", "hurts", "heals", "ends", "dies", "doomed", "incubates"
]
_LINES: dict[What, tuple[Phrase, Tone]] = {
    "begins": (phrase("{who}, a new effect: {effect}."), "wound"),
    "resists": (phrase("{who} resists: {effect}."), "pass"),
    "immune": (phrase("{who} is immune: {effect}."), "plain"),
    "passes": (phrase("{who} passes the test: {effect}."), "pass"),
    "fails": (phrase("{who} fails the test: {effect}."), "fail"),
    "hurts": (phrase("{who} is harmed: {effect}."), "wound"),
    "heals": (phrase("{who} is healed: {effect}."), "pass"),
    "ends": (phrase("{who}, at an end: {effect}."), "plain"),
    "dies": (phrase("{who} dies."), "fall"),
    "doomed": (phrase("{who} is at death’s door. Only Fate can help."), "fall"),
    "incubates": (phrase("{who}, in secret: {effect}."), "gm"),
}
DURATION = phrase("the effect’s duration")


@dataclass(frozen=True)
class Course:
    """One thing that an effect did. Each game's subclass says what class its `roll` has."""

    step: What
    who: str
    effect: Name
    roll: Any = None
    # Wounds or Health, before and after.
    health: tuple[int, int] | None = None
    # How long it will last, or stay secret.
    rounds: int = 0
    ends_days: ClassVar[bool] = False

    @property
    def lines(self) -> list[Line]:
        sentence, tone = _LINES[self.step]
        text = sentence.of(who=self.who, effect=self.effect)
        if self.roll:
            return [Line.of_test(text, tone, self.roll)]
        working: Text = "{} → {}".format(*self.health).replace("-", "−") if self.health else ""
        return [Line(text, tone, amounts.time_left(self.rounds) if self.rounds else working)]

    @property
    def without_numbers(self) -> Self:
        return changed(self, roll=None, health=None, rounds=0)


@dataclass(frozen=True)
class Subject(ABC):
    """Somebody as effects see them. `body` is a frozen dataclass of the game's, with a field `effects`."""

    name: str
    body: Any
    course_class: ClassVar[type[Course]] = Course

    @property
    def effects(self) -> tuple[Any, ...]:
        effects: tuple[Any, ...] = self.body.effects
        return effects

    def with_effects(self, effects: tuple[Effect, ...]) -> Self:
        return changed(self, body=changed(self.body, effects=effects))

    @property
    @abstractmethod
    def left(self) -> int:
        """Wounds or Health. Losing more than this can kill."""

    @property
    @abstractmethod
    def fate(self) -> Literal["dies", "doomed"] | None: ...

    @abstractmethod
    def target(self, test: str, modifier: int, sort: Sort) -> Any:
        """Returns the game's sum for a test against an effect. It has a `chance`, and can `roll`."""

    @abstractmethod
    def hurt(self, amount: int, dice: Dice) -> Self: ...

    @abstractmethod
    def healed(self, amount: int) -> Self: ...

    @abstractmethod
    def given_back(self, amount: int, *, revived: bool) -> Self:
        """Undoes a loss, or with a minus a gain, and perhaps the death that came of it."""

    def is_immune(self, entry: EffectType) -> bool:
        return False

    def made(self, entry: EffectType, **fields: Any) -> Effect:
        return Effect(OWN, **fields)


class Progress:
    """Works through what effects do to one subject, and keeps the `courses` to tell."""

    def __init__(self, subject: Subject, dice: Dice, *, in_fight: bool = False) -> None:
        self.subject: Any = subject
        self.dice, self.in_fight, self.courses = dice, in_fight, list[Course]()

    def tell(self, step: What, effect: Name, **more: Any) -> None:
        self.courses.append(self.subject.course_class(step, self.subject.name, effect, **more))

    def _roll(self, entry: EffectType, test: str, modifier: int) -> Any:
        return self.subject.target(test, modifier, entry.sort).roll(self.dice, entry.label)

    def _hurt(self, entry: EffectType, amount: str, magic: int) -> None:
        was = self.subject.left
        self.subject = self.subject.hurt(amounts.rolled(amount, self.dice, phrase("damage"), magic), self.dice)
        self.tell("hurts", entry.label, health=(was, self.subject.left))
        if self.subject.fate:
            self.tell(self.subject.fate, entry.label)

    def expose(self, stages: Stages, *, magic: int = 1, spell: str = "") -> bool:
        """Rolls the resisting test, if there is one. Returns whether the effect took hold."""
        entry = stages[0]
        if self.subject.is_immune(entry):
            self.tell("immune", entry.label)
            return False
        if entry.resist:
            roll = self._roll(entry, entry.resist, entry.resist_modifier)
            self.tell("resists" if roll.passed else "fails", entry.label, roll=roll)
            if roll.passed:
                return False
        self.begin(stages, magic=magic, spell=spell)
        return True

    def begin(self, stages: Stages, *, magic: int = 1, spell: str = "") -> None:
        entry = stages[0]
        for cured in [each for each in self.subject.effects if each.stages and each.sort == entry.cures]:
            self.end(cured)
        if entry.heals:
            was, had = self.subject.left, self.subject.effects
            self.subject = self.subject.healed(amounts.rolled(entry.heals, self.dice, phrase("healing"), magic))
            self.tell("heals", entry.label, health=(was, self.subject.left))
            for treated in (each for each in had if each not in self.subject.effects):
                self.tell("ends", treated.name)
        if entry.lasts != "instant":
            self._lay(stages, magic, spell)
        if entry.wounds:
            self._hurt(entry, entry.wounds, magic)

    def _lay(self, stages: Stages, magic: int, spell: str) -> None:
        entry, until, rounds = stages[0], stages[0].lasts, 0
        if amounts.is_span(entry.lasts):
            until = "rounds" if self.in_fight and entry.lasts.endswith("rounds") else "time"
            rounds = min(MAX_ROUNDS, amounts.rolled(entry.lasts, self.dice, DURATION, magic))
        effect = self.subject.made(
            entry,
            until=until,
            rounds=rounds,
            # Who else carries it, and how long it hid, are the GM's business.
            stages=tuple(changed(each, goods=(), foes=(), incubation="") for each in stages),
            due=amounts.most(entry.every) or None,
            spell=spell,
            power=min(100, magic),
        )
        self.subject = self.subject.with_effects(with_effect(self.subject.effects, effect, self.subject.name))
        self.tell("begins", entry.label, rounds=rounds)

    def end(self, effect: Effect, outcome: Outcome = "ends") -> None:
        self.subject = self.subject.with_effects(tuple(each for each in self.subject.effects if each != effect))
        self.tell("ends", effect.name)
        if outcome == "stage" and effect.stages[1:]:
            self.begin(effect.stages[1:], magic=effect.power, spell=effect.spell)

    def expire(self, effect: Effect) -> None:
        self.end(effect, effect.stages[0].on_expiry if effect.stages else "ends")

    def recur(self, effect: Effect) -> None:
        entry = effect.stages[0]
        roll = self._roll(entry, entry.test, entry.test_modifier) if entry.test else None
        passed = bool(roll and roll.passed)
        if roll:
            self.tell("passes" if passed else "fails", entry.label, roll=roll)
        later = changed(effect, due=(effect.due or 0) + amounts.most(entry.every))
        self.subject = self.subject.with_effects(tuple(later if it == effect else it for it in self.subject.effects))
        if entry.damage and not passed:
            self._hurt(entry, entry.damage, effect.power)
        outcome = entry.on_success if passed else entry.on_failure
        if outcome != "stays" and not self.subject.fate:
            self.end(later, outcome)

    def recur_all(self) -> None:
        while not self.subject.fate and (effect := next(filter(is_due, self.subject.effects), None)):
            self.recur(effect)


def recurs(effect: Effect) -> bool:
    return effect.due is not None and bool(effect.stages and effect.stages[0].every)


def is_due(effect: Effect) -> bool:
    """Says whether it recurs now, and has not run out first."""
    due = effect.due or 0
    return recurs(effect) and due <= 0 and not (effect.is_timed and effect.rounds < due)


def can_harm(effect: Effect) -> bool:
    """Says whether it may yet do damage, in this stage or a later one."""
    return any(each.damage for each in effect.stages) or any(each.wounds for each in effect.stages[1:])


def a_round_older(effect: Any) -> Any:
    if not (effect.rounds or effect.due):
        return effect
    return changed(effect, rounds=max(0, effect.rounds - 1), due=effect.due and max(0, effect.due - 1))


def as_event(course: Course) -> dict[str, Any]:
    """Returns the arguments with which either game's fight tells a course."""
    numbers = {"health": course.health and list(course.health), "rounds": course.rounds}
    return {"roll": course.roll, "numbers": numbers, "step": course.step, "source": [*vars(course.effect).values()]}


def event_lines(event: Any) -> list[Line]:
    facts, numbers = event.facts, event.numbers
    return Course(
        facts["step"],
        event.who.name,
        Name(*facts["source"]),
        event.roll,
        numbers.get("health"),
        numbers.get("rounds", 0),
    ).lines


def differences(who: str, old: tuple[Effect, ...], new: tuple[Effect, ...]) -> list[Course]:
    """Tells which of the GM's and the catalogue's effects a change by hand has begun and ended."""
    ended = [each for each in old if not any(map(each.is_like, new))]
    steps: list[tuple[What, Effect]] = [("ends", each) for each in ended] + [("begins", it) for it in less(new, old)]
    return [Course(step, who, each.name) for step, each in steps if each.title or each.stages]


def is_over(effect: Effect) -> bool:
    return effect.is_timed and effect.rounds <= 0
