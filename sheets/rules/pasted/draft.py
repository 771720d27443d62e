"""A character who is being read from text: what both games' sheets have in common."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from common.errors import Refusal
from common.lexicon import Languages, Unknown
from common.phrases import Text, joined, phrase
from common.tables.preview import Problem
from economy.rules.money import Coinage, Coins, read_amount
from sheets.rules.pasted.lines import DASH, STORIES, Line, as_prose
from sheets.rules.pasted.lists import is_none
from sheets.rules.pasted.parts import Block, Part

MAX_TEXT = 100_000
MAX_CHARACTERS = 12
MAX_NAME = 60
MAX_STORY = 20_000
# What is accepted for a name that he would rather keep in the notes.
TO_THE_NOTES = ""

_FIGURE = re.compile(
    rf"([+{DASH}]?) ?([0-9]{{1,6}}(?:[ ,][0-9]{{3}}(?![0-9%]))?) ?%?(?: ?(?:/|of|из) ?([0-9]{{1,6}}))?"
)
# `3 + 2 = 5`, or `3 → 5`.
_WORKING = re.compile(r"[0-9][0-9 +]{0,30}(?:=>?|->|→) ?([0-9]{1,3})")
# A chance, a price or the like, which the sheet works out for itself.
_WORKED_OUT = re.compile(r"[ .,;]*(?:[0-9]{1,3} ?%)?")


@dataclass(frozen=True)
class Doubt:
    """A problem with a name. It can be settled by taking the `suggestion`, or if `spare` by keeping it in the notes."""

    problem: Problem
    written: str = ""
    suggestion: str = ""
    spare: bool = False


@dataclass(frozen=True)
class Figure:
    value: int
    # The 12 of `9/12`.
    out_of: int | None
    line: int


@dataclass
class Draft:
    tongue: Languages
    line: int
    name: str = ""
    stories: dict[str, str] = field(default_factory=dict)
    coins: Coins = field(default_factory=Coins)
    doubts: list[Doubt] = field(default_factory=list)
    # Text that has no other place on the sheet.
    kept: list[Line] = field(default_factory=list)
    # What each label has given so far, and where.
    given: dict[str, tuple[object, str, Line]] = field(default_factory=dict)

    @property
    def is_faulty(self) -> bool:
        return any(each.problem.blocks for each in self.doubts)

    @property
    def notes(self) -> str:
        kept = as_prose([replace(line, apart=False) for line in sorted(self.kept, key=lambda line: line.number)])
        return "\n\n".join(filter(None, [self.stories.get("notes", ""), kept]))

    def fault(self, cause: Text, line: int | None = None, label: str = "") -> None:
        self.doubts.append(Doubt(Problem(cause, line or self.line, label)))

    def remark(self, cause: Text, line: int | None = None, label: str = "") -> None:
        self.doubts.append(Doubt(Problem(cause, line, label, blocks=False)))

    def assume(self, name: Text, value: int) -> None:
        self.remark(phrase("{name} is not given, so it is {value}.", name=name, value=value))

    def keep(self, line: int, label: str, text: str) -> None:
        self.kept.append(Line(line, f"{label}: {text}" if label else text))

    def take_last(self, part: Part, line: Line, value: object) -> None:
        """Of two values under one label the later counts, and the earlier goes to the notes."""
        earlier, label, written = self.given.get(part.key, (value, "", line))
        self.given[part.key] = value, part.label, line
        if earlier != value:
            reason = phrase(
                "This is given twice: “{later}” is used, and “{earlier}” goes into the private notes.",
                later=line.text[:30],
                earlier=written.text[:30],
            )
            self.remark(reason, line.number, part.label)
            self.keep(written.number, label, written.text)

    @contextmanager
    def reading(self, line: int, label: str, spare: str = "") -> Iterator[None]:
        """Turns a refusal into a fault of that line. `spare` is text that the sheet could do without."""
        try:
            yield
        except Refusal as refusal:
            unknown = refusal if isinstance(refusal, Unknown) else None
            written, suggestion = (unknown.text, unknown.suggestion) if unknown else (spare[:60], "")
            if spare and self.tongue.accepted.get(self.tongue.folded(written)) == TO_THE_NOTES:
                self.keep(line, label, spare)
            else:
                self.doubts.append(Doubt(Problem(refusal.reason, line, label), written, suggestion, bool(spare)))

    def figure(self, part: Part, least: int, most: int, said: Callable[[str], object] | None = None) -> Figure | None:
        """Words after the number go to the notes, unless the sheet has `said` them already."""
        line = part.value()
        if worked := _WORKING.fullmatch(line.text):
            line = replace(line, spaced=worked[1])
        match = _FIGURE.match("0" if line.text and is_none(line.text) else line.text)
        rest = line.text[match.end() :] if match and not is_none(line.text) else ""
        if match and not re.match(
            rf"[.,]?[0-9]| ?[+{DASH}] ?[0-9]{{1,3}}$", line.text[match.end(match.lastindex or 0) :]
        ):
            value = int(re.sub("[ ,]", "", match[2])) * (1 if match[1] in ("", "+") else -1)
            out_of = int(match[3]) if match[3] else None
            if least <= value <= most and (out_of is None or out_of <= most):
                if not _WORKED_OUT.fullmatch(rest) and not (said and said(rest.strip(" ,"))):
                    self.keep(line.number, part.label, line.text)
                # These are rightly given twice: the most, and what is left.
                if part.key not in ("wounds", "health"):
                    self.take_last(part, line, value)
                return Figure(value, out_of, line.number)
        reason = phrase(
            "“{text}” is not a whole number from {least} to {most}.", text=line.text[:30], least=least, most=most
        )
        self.fault(reason, line.number, part.label)
        return None

    def read_common(self, part: Part, coinage: Coinage) -> bool:
        """Whether it was a part that any sheet may have."""
        if part.key == "name":
            self.name = part.value().text
        elif part.key == "money":
            line = part.value()
            with self.reading(line.number, part.label, line.text):
                self.coins += Coins() if is_none(line.text) else read_amount(line.text, coinage, zero=True)
        elif part.key in STORIES:
            told = as_prose([line for line in part.lines if line.text])
            self.stories[part.key] = "\n\n".join(filter(None, [self.stories.get(part.key, ""), told]))
            part.lines = []
        else:
            return False
        return True

    def finish(self, block: Block) -> None:
        self.name = self.name or (block.title.text if block.title else "")
        if not self.name:
            self.fault(phrase("There is no name. Add a line such as “Name: Greta”."))
        elif len(self.name) > MAX_NAME:
            self.fault(phrase("A name has at most {limit} characters.", limit=MAX_NAME))
        self.kept += [line for line in block.unread if line.role != "caption"]
        for line in block.struck:
            self.keep(line.number, "", f"~~{line.text}~~")
        if block.struck:
            reason = phrase(
                "What is struck out is left off the sheet: {words}.",
                words=joined(line.text[:30] for line in block.struck[:10]),
            )
            self.remark(reason, block.struck[0].number)
        if self.kept:
            first = min(line.number for line in self.kept)
            self.remark(phrase("Text that has no other place on the sheet goes into the private notes."), first)
        if max(len(self.notes), len(self.stories.get("biography", ""))) > MAX_STORY:
            self.fault(phrase("A biography and the notes have at most {limit} characters each.", limit=MAX_STORY))
        self.doubts.sort(key=lambda each: (not each.problem.blocks, each.problem.row or 0))
