"""Cutting lines into labelled parts, and parts into blocks: one for each career or character."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from common.errors import Refusal
from common.lexicon import Languages
from common.phrases import phrase
from sheets.rules.pasted.grids import Grid, GridLayout, GridReader
from sheets.rules.pasted.lines import CAPTION, DASH, STORIES, Line, Words, label_key, spelt

GRID = "grid"
LONGEST_LABEL = 40
LONGEST_TITLE = 70
MAX_LABELS_A_LINE = 60
MAX_PARTS = 100

_WORD = re.compile(r"[^\W\d]+(?:[’'][^\W\d]+)?")
_LEADING = re.compile(rf"([^\d:=(+{DASH}]{{1,{LONGEST_LABEL}}}) ?(?:=|[{DASH}] |(?=[+{DASH}]?\d)|$) ?")
_PAIR = re.compile(
    rf"([^\W\d][^\d,;:=+{DASH}]{{0,{LONGEST_LABEL}}})(?:(?:=|[{DASH}]) ?)?(\+?\d{{1,4}}(?:/\d{{1,4}})?%?)[,;. |]*"
)
_UNFINISHED = re.compile(r"(?:[,;:(/&+-]|\b(?:or|and|of|the|with|in|to|a|или|и|с|со|в|на|для))$", re.IGNORECASE)


@dataclass
class Part:
    """A label, and every line up to the next. The first is the rest of the label's own line."""

    key: str
    number: int
    label: str = ""
    lines: list[Line] = field(default_factory=list)
    grid: Grid | None = None

    @property
    def marks(self) -> list[str]:
        """What it gives of a block, so that a second of the same shows where the next block begins."""
        if self.grid:
            return self.grid.heads
        # A stat over its chance is a row of the app's own table, which follows Health as it stands.
        return [] if self.key == "health" and self.lines and self.lines[0].text.endswith("%") else [self.key]

    def value(self) -> Line:
        """Takes its first line, or the next if the label stands alone."""
        below = next((at for at, line in enumerate(self.lines) if line.text and line.role != "page"), 0)
        if below and not self.lines[below].role:
            return self.lines.pop(below)
        return self.lines.pop(0) if self.lines else Line(self.number, "")


@dataclass
class Block:
    title: Line | None = None
    # The lines between the title and the first part, and in the first block those above the title too.
    opening: list[Line] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    struck: list[Line] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.title.number if self.title else self.parts[0].number

    @property
    def unread(self) -> list[Line]:
        """Whatever no reader has taken."""
        return [line for line in (*self.opening, *(each for part in self.parts for each in part.lines)) if line.text]


def is_unfinished(text: str) -> bool:
    return bool(_UNFINISHED.search(text[-12:]))


class Scanner:
    """`unlabelled` may know a line that has no label, and give its parts."""

    def __init__(
        self,
        tongue: Languages,
        tables: tuple[Words, ...],
        once: Collection[str],
        unlabelled: Callable[[Line], list[Part]] = lambda _line: [],
        layout: GridLayout | None = None,
    ) -> None:
        self.labels, self.once, self.unlabelled = spelt(tongue, *tables), once, unlabelled
        layout = layout or GridLayout()
        self.columns = spelt(tongue, layout.columns)
        self.grids = GridReader(layout, self.columns, spelt(tongue, layout.rows), self.labels)

    def _label_before(self, text: str, colon: int) -> tuple[int, str] | None:
        """Where the label that ends at this colon begins, and its key."""
        start = max(0, colon - LONGEST_LABEL)
        for word in list(_WORD.finditer(text, start, colon))[-4:]:
            label, before = text[word.start() : colon], text[max(0, word.start() - 2) : word.start()].strip()
            key = None if re.search(r"[\d,;:()]", label) else self.labels.get(label_key(label))
            inside = text.count("(", start, word.start()) > text.count(")", start, word.start())
            # In mid-line it must stand out from a sentence, and from the end of a longer label such as "Total XP".
            follows = before[-1:] in tuple(",;.|)%0123456789") or (label[0].isupper() and ":" in text[: word.start()])
            if key and not inside and (word.start() == 0 or follows):
                return word.start(), key
        return None

    def _labelled(self, line: Line) -> list[Part]:
        """The parts that begin in it. Text before the first label comes as a part with no key."""
        text = line.text
        colons = [colon.start() for colon in islice(re.finditer(":", text), MAX_LABELS_A_LINE)]
        found = [(*label, colon) for colon in colons if (label := self._label_before(text, colon))]
        if not found:
            return self._without_colon(line)
        parts = [Part("", line.number, lines=[replace(line, spaced=text[: found[0][0]])])] if found[0][0] else []
        for (start, key, colon), end in zip(found, [*(each[0] for each in found[1:]), len(text)], strict=True):
            rest = text[colon + 1 : end].strip() if end == len(text) else text[colon + 1 : end].strip(" ,;|")
            parts.append(Part(key, line.number, text[start:colon].strip(), [Line(line.number, rest)]))
        return parts

    def _without_colon(self, line: Line) -> list[Part]:
        """`WS +10%, BS +5%`, `Здоровье - 5`, or a label on a line of its own."""
        text, pairs, at = line.text, list[Part](), 0
        while (
            len(pairs) < MAX_LABELS_A_LINE
            and (pair := _PAIR.match(text, at))
            and (key := self.labels.get(label_key(pair[1])))
        ):
            pairs.append(Part(key, line.number, pair[1].strip(), [Line(line.number, pair[2])]))
            at = pair.end()
        if len(pairs) > 1 and at == len(text):
            return pairs
        leading = _LEADING.match(text)
        if not leading or leading[1].rstrip()[-1:] in ",.;" or not (key := self.labels.get(label_key(leading[1]))):
            return []
        rest = text[leading.end() :]
        # "A 5-foot pole" is not Attacks, and "Horse" under "Trappings" is a trapping.
        if key in self.columns.values() and re.search(r"[^\W\d]", rest):
            return []
        if not rest and line.role == "bullet":
            return []
        return [Part(key, line.number, leading[1].strip(), [Line(line.number, rest)])]

    def _mended(self, lines: list[Line]) -> list[Line]:
        """Brings the first half of a label that was broken over two lines down to the second."""
        for at in range(1, len(lines)):
            above, below = lines[at - 1].text, lines[at].text
            colon = below.find(":", 0, LONGEST_LABEL)
            for word in list(_WORD.finditer(above, max(0, len(above) - LONGEST_LABEL)))[-2:] if colon > 0 else ():
                half = above[word.start() :]
                if half[0].isupper() and half[-1] not in ",.;:" and label_key(half + below[:colon]) in self.labels:
                    lines[at - 1] = replace(lines[at - 1], spaced=above[: word.start()])
                    lines[at] = replace(lines[at], spaced=(half[:-1] if half[-1] == "-" else half + " ") + below)
                    break
        return [line for line in lines if line.text]

    def _found(self, lines: list[Line], at: int, under: Part) -> tuple[list[Part], int]:
        line = lines[at]
        if self.columns and (grid := self.grids.read(lines, at)):
            pages = [replace(each, role="page") for each in lines[at : grid[1]] if each.role == "page"]
            return [Part(GRID, line.number, grid=grid[0], lines=pages)], grid[1]
        above = under.lines[-1].text if under.lines and under.lines[-1].role != "page" and not line.apart else ""
        in_a_sentence = not under.key and line.text[0].islower() and len(above) > LONGEST_LABEL and above[-1].isalpha()
        in_a_list = ":" not in line.text and is_unfinished(above)
        parts = [] if in_a_sentence or in_a_list else self._labelled(line) or self.unlabelled(line)
        if len(parts) == 1 and not parts[0].lines[0].text and ":" not in line.text and parts[0].key != CAPTION:
            # A lone word is a figure's label only if the figure follows.
            below = lines[at + 1].text if at + 1 < len(lines) else ""
            if parts[0].key in (*self.columns.values(), "horse", "shield") and not re.match(rf"[\d+{DASH}]", below):
                parts = []
        if len(parts) == 1 and parts[0].key == CAPTION and (rest := parts[0].lines[0]).text:
            parts += self._without_colon(rest) or [Part("", line.number, lines=[rest])]
        return parts, at + 1

    def parts(self, lines: list[Line]) -> Iterator[Part]:
        """The first has no key, and holds what comes before any label."""
        lines = [each for line in lines for each in self.grids.unfolded(line)] if self.columns else lines
        lines, part, at = self._mended(lines), Part("", 1), 0
        seen: set[str] = set()
        while at < len(lines):
            line = lines[at]
            found, at = self._found(lines, at, part)
            if part.key in STORIES and found and not self._ends_story(found[0], seen):
                found = []
            if not found:
                part.lines.append(line)
            for each in found:
                if each.key in ("", CAPTION):
                    part.lines += each.lines if not each.key else [Line(each.number, each.label, "caption", line.apart)]
                    continue
                yield part
                part = each
                seen = {*each.marks} if seen & set(each.marks) & set(self.once) else seen | {*each.marks}
        yield part

    def _ends_story(self, part: Part, seen: set[str]) -> bool:
        """A biography may say anything, so only a label that is new, or that opens the next sheet, ends it."""
        return bool(part.grid) or part.key in self.once or (part.key not in ("", CAPTION) and part.key not in seen)

    def blocks(self, lines: list[Line], most: int, struck: Iterable[Line] = ()) -> tuple[list[Block], list[Line]]:
        """The blocks, each with what was `struck` out of it, or if there are none all the lines."""
        parts = self.parts(lines)
        lead = next(parts)
        blocks: list[Block] = []
        seen: set[str] = set()
        for part in parts:
            if not blocks or seen & set(part.marks) & set(self.once):
                if len(blocks) == most:
                    raise Refusal(phrase("One paste holds at most {limit} blocks. Paste it in parts.", limit=most))
                blocks.append(_opened(blocks[-1].parts[-1] if blocks else lead, named=part.key == "name"))
                seen = set()
            if len(blocks[-1].parts) == MAX_PARTS:
                reason = phrase(
                    "Line {number}: a block has at most {limit} labels.", number=part.number, limit=MAX_PARTS
                )
                raise Refusal(reason)
            blocks[-1].parts.append(part)
            seen |= set(part.marks)
        if blocks:
            blocks[0].opening[:0] = lead.lines
            for line in struck:
                next((each for each in reversed(blocks) if each.number <= line.number), blocks[0]).struck.append(line)
        return blocks, [] if blocks else lead.lines


SCHEME_OF = re.compile(
    rf"[{DASH} ]{{0,5}}(?:(.{{1,70}}?):? advance scheme|схема развития:? (.{{1,70}}?))[{DASH} :]{{0,5}}",
    re.IGNORECASE,
)
TIER = re.compile(
    r"\(?(?:(basic|базов\w+|начальн\w+)|(advanced|продвинут\w+))(?: (?:career|карьер|професси)(\w?))?\)?:?",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(r"description|описание", re.IGNORECASE)


def _beside(lines: list[Line], at: int, step: int) -> str:
    """The line above or below in the same paragraph, which may be on another page."""
    for other in range(at + step, at + 5 * step, step):
        if 0 <= other < len(lines) and lines[other].role != "page" and not lines[other].text.isdigit():
            return "" if other == at + step and lines[max(at, other)].apart else lines[other].text
    return ""


def _could_be_title(lines: list[Line], at: int, *, strictly: bool) -> bool:
    line, text = lines[at], lines[at].text.removesuffix(":")
    if line.role in ("page", "caption") or not 0 < len(text) <= LONGEST_TITLE or not any(map(str.isalpha, text)):
        return False
    if TIER.fullmatch(text) or _NO_TITLE.fullmatch(text) or SCHEME_OF.fullmatch(text):
        return False
    if not strictly:
        return not is_unfinished(text) and ":" not in text
    above, below = _beside(lines, at, -1), _beside(lines, at, 1)
    runs_on = is_unfinished(above) or is_unfinished(text) or below[:1].islower()
    plain = text[0].isupper() and (text[-1].isalnum() or text[-1] in ")»") and not re.search("[,:;]", text)
    return plain and not runs_on and len(text.split()) <= 6 and (line.role != "bullet" or line.mark[0].isdigit())


def _title_at(lines: list[Line], start: int) -> int | None:
    places = range(start, len(lines))
    captions = (SCHEME_OF.fullmatch(lines[at].text) for at in places)
    if caption := next(filter(None, captions), None):
        name = label_key(caption[1] or caption[2])
        same = (at for at in places if label_key(re.sub(r"\(.*", "", lines[at].text)) == name)
        return next(same, next(at for at in places if lines[at].text == caption[0]))
    loose = [at for at in places if _could_be_title(lines, at, strictly=False)]
    marked = [at for at in loose if lines[at].role == "title"]
    strict = [at for at in loose if _could_be_title(lines, at, strictly=True)]
    short = [at for at in loose if len(lines[at].text.split()) <= 6]
    unpunctuated = [at for at in short if lines[at].text[-1] not in ".!?"]
    return next((each[-1] for each in (marked, strict, unpunctuated, short[:1] * (not start)) if each), None)


def _opened(above: Part, *, named: bool) -> Block:
    """A new block, which takes its title and what follows that from the part above."""
    at = None if named else _title_at(above.lines, 1 if above.key and not above.grid else 0)
    if at is None:
        return Block()
    block = Block(replace(above.lines[at], spaced=above.lines[at].text.removesuffix(":")), above.lines[at + 1 :])
    del above.lines[at:]
    return block
