"""A row of headings over rows of figures, however a copy has broken or spaced them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from common.phrases import phrase
from common.tables.preview import Problem
from sheets.rules.pasted.lines import CAPTION, DASH, DASHES, Line, Words, label_key

NOTHING = "—"
FEWEST_HEADS = 3
LONGEST_ROW = 400

_VALUE = re.compile(
    rf"(?:\+ ?|(?<![^\s])[-−](?=\d)|)\d{{1,4}}(?:[./]\d{{1,4}})?(?: ?%)?\*{{0,2}}(?: ?\(\+?\d{{1,4}}%?\))?|-+|[{DASH}]"
)
_HEADS_THEN_FIGURES = re.compile(
    rf"(?<!\S)((?:[^\W\d]{{1,15}} ){{4,18}})((?:(?:\+?\d{{1,3}}%?|[{DASH}])(?: |$)){{4,64}})"
)


@dataclass
class Row:
    line: int
    # One of the keys of `GridLayout.rows`, if it says.
    role: str
    cells: dict[str, str]


@dataclass
class Grid:
    heads: list[str]
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class GridLayout:
    """What a game's tables of figures look like. The default is for a game that has none."""

    columns: Words = field(default_factory=dict)
    rows: Words = field(default_factory=dict)
    # The usual orders of the columns.
    orders: Sequence[Sequence[str]] = ()
    # The columns that some rows leave empty.
    derived: Sequence[str] = ()


@dataclass(frozen=True)
class GridReader:
    layout: GridLayout
    columns: Mapping[str, str]
    roles: Mapping[str, str]
    labels: Mapping[str, str]

    def _heads(self, line: Line) -> list[str]:
        if len(line.spaced) > LONGEST_ROW or any(map(str.isdigit, line.spaced)):
            return []
        words = re.findall(r"[^\s,;|:]+", line.text)
        skipped = next((n for n in (2, 1) if self._is_caption(words[:n])), 0)
        words, heads = words[skipped:], []
        rest = words
        while rest:
            size = 2 if len(rest) > 1 and len(rest[0]) > 3 and label_key(rest[0] + rest[1]) in self.columns else 1
            heads.append(self.columns.get(label_key("".join(rest[:size])), ""))
            rest = rest[size:]
        if all(heads) and len(set(heads)) == len(heads):
            return heads
        # Each translation has abbreviations of its own, but keeps the order.
        for usual in self.layout.orders if all(len(word) < 6 for word in words) else ():
            if len(heads) == len(usual) and 2 * sum(map(str.__eq__, heads, usual)) >= len(usual):
                return list(usual)
        return []

    def _values(self, line: Line) -> tuple[str, list[re.Match[str]]] | None:
        """The row's role, and its figures."""
        text = line.spaced
        if len(text) > LONGEST_ROW:
            return None
        words = re.match(r"\s*(?:[^\W\d]+[ .:]*){0,2}", text + " ")
        start = min(words.end(), len(text)) if words else 0
        role = self.roles.get(label_key(text[:start]), "")
        if (text[:start].strip() and not role) or _VALUE.sub("", text[start:]).strip(" \t,;|"):
            return None
        return role, list(_VALUE.finditer(text, start))

    def unfolded(self, line: Line) -> list[Line]:
        """Some viewers copy a whole page as one line. This gives its headings and figures lines of their own."""
        text, cuts = line.text, [0]
        for run in _HEADS_THEN_FIGURES.finditer(text):
            words = list(re.finditer(r"\S+", run[1]))
            known = list(takewhile(lambda word: label_key(word[0]) in self.columns, reversed(words)))
            if len(known) > FEWEST_HEADS:
                before = words[: -len(known)]
                captions = (before[-size:] for size in (2, 1) if len(before) >= size)
                caption = next((each for each in captions if self._is_caption(word[0] for word in each)), [])
                cuts += [run.start() + word.start() for word in (*caption[:1], known[-1])] + [*run.span(2)]
        pieces = (text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True))
        return [Line(line.number, piece) for piece in pieces if piece] if len(cuts) > 1 else [line]

    def _is_caption(self, words: Iterable[str]) -> bool:
        return self.labels.get(label_key("".join(words))) == CAPTION

    def read(self, lines: Sequence[Line], start: int) -> tuple[Grid, int] | None:
        """The grid that begins at that line, and where the text goes on."""
        heads: list[str] = []
        at = start
        while at < len(lines) and (more := self._heads(lines[at])) and not set(more) & set(heads):
            heads, at = heads + more, at + 1
        if len(heads) < FEWEST_HEADS:
            return None
        grid, top = Grid(heads), lines[start] if at == start + 1 else None
        end = self._read_rows(grid, top, lines, at)
        if not grid.rows and not grid.problems:
            grid.problems.append(Problem(phrase("These headings have no figures under them."), lines[start].number))
        return grid, end

    def _misprints(self, line: Line, count: int) -> list[str]:
        """The cells that are no figures, in a line that is otherwise a row of `count` figures."""
        words = re.findall(r"[^\s,;|]+", line.text[:LONGEST_ROW])
        words = words[next((n for n in (2, 1) if label_key("".join(words[:n])) in self.roles), 0) :]
        odd = [word for word in words if not _VALUE.fullmatch(word)]
        is_row = len(words) > count // 2 and 4 * len(odd) <= len(words)
        return [word for word in odd if re.search(r"[\d+%?]", word)] if is_row else []

    def _read_rows(self, grid: Grid, top: Line | None, lines: Sequence[Line], start: int) -> int:
        role, first, end = "", 0, start
        pending: list[str] = []
        for at in range(start, len(lines)):
            line = lines[at]
            if line.role == "page":
                continue
            if (found := self._values(line)) is None:
                if odd := self._misprints(line, len(grid.heads)):
                    cause = phrase("“{text}” is not a number.", text=odd[0][:20])
                    grid.problems.append(Problem(cause, line.number))
                    pending, end = [], at + 1
                    continue
                break
            named, matches = found
            if self._is_page_number(grid, lines, at, pending, named):
                continue
            if named and pending:
                self._close(grid, first, role, pending)
                pending = []
            if not pending:
                role, first = named or role, line.number
            whole = None if pending else _placed(grid.heads, top, line, matches, bool(role))
            pending += whole or [match[0] for match in matches]
            if len(pending) >= len(grid.heads):
                self._close(grid, first, role, pending)
                role, pending = "", []
            end = at + 1 if matches else end
        if pending:
            self._close(grid, first, role, pending)
        return end

    def _is_page_number(self, grid: Grid, lines: Sequence[Line], at: int, pending: list[str], role: str) -> bool:
        """A number by itself, unless the figures come one a line."""
        if role or not lines[at].text.isdigit():
            return False
        after = self._values(lines[at + 1]) if at + 1 < len(lines) else None
        following = len(after[1]) if after else 0
        return not pending and (following > 1 or (not following and bool(grid.rows)))

    def _close(self, grid: Grid, line: int, role: str, values: list[str]) -> None:
        bought = [head for head in grid.heads if head not in self.layout.derived]
        heads = bought if role and len(values) == len(bought) else grid.heads
        if len(values) == len(heads):
            plain = (NOTHING if not value.strip(DASHES) else value.replace(" ", "").strip("*") for value in values)
            grid.rows.append(Row(line, role, dict(zip(heads, plain, strict=True))))
        else:
            reason = phrase(
                "Headings: {heads}, but figures: {figures}. Put a dash for each empty cell.",
                heads=len(heads),
                figures=len(values),
            )
            grid.problems.append(Problem(reason, line))


def _placed(
    heads: list[str], top: Line | None, line: Line, matches: list[re.Match[str]], named: bool
) -> list[str] | None:
    """A row with empty cells, where its tabs or its spacing show which they are."""
    if not matches or len(matches) >= len(heads) or top is None:
        return None
    if "\t" in line.spaced and "\t" in top.spaced:
        names, cells = top.spaced.split("\t"), [cell.strip() for cell in line.spaced.split("\t")]
        cells += [""] * (len(names) - len(cells))
        filled = [at for at, name in enumerate(names) if name.strip()][-len(heads) :]
        placed = [cells[at] or NOTHING for at in filled]
        kept = sum(bool(cells[at]) and bool(_VALUE.fullmatch(cells[at])) for at in filled)
        return placed if len(placed) == len(heads) and kept == len(matches) else None
    spans = [word.span() for word in re.finditer(r"\S+", top.spaced)][-len(heads) :]
    if "  " not in line.spaced.strip() or "  " not in top.spaced.strip() or len(spans) < len(heads):
        return None
    under = [[at for at, (a, b) in enumerate(spans) if a < each.end() and each.start() < b] for each in matches]
    by_column = {columns[0]: each[0] for columns, each in zip(under, matches, strict=True) if len(columns) == 1}
    if len(by_column) < len(matches) or (not named and list(by_column) == list(range(len(matches)))):
        return None
    return [by_column.get(at, NOTHING) for at in range(len(heads))]
