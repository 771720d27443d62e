"""An Old World character's profile, from whichever of its rows were written."""

import re
from dataclasses import dataclass, field

from common.phrases import joined, phrase
from sheets.old_world.rules.characteristics import CHARACTERISTICS, LABELS, SHORT, Characteristic, step_of
from sheets.rules.pasted.draft import Draft
from sheets.rules.pasted.grids import NOTHING, Grid, Row

MAX_FIGURE = 100
# What rows are, by how many there are, when they do not say.
_UNNAMED = {1: ["current"], 2: ["starting", "current"], 3: ["starting", "scheme", "current"]}
_UNNAMED[4] = ["starting", "scheme", "taken", "current"]
_CELL = re.compile(r"\+?([0-9]{1,3})%?(?:/([0-9]{1,3}))?")


@dataclass
class Figures:
    draft: Draft
    rows: dict[str, dict[str, int]] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    wounds_left: int | None = None

    def row(self, role: str) -> dict[str, int]:
        return self.rows.setdefault(role, {})

    def written(self, key: str) -> int | None:
        return self.row("current").get(key, self.row("starting").get(key))

    def read_grid(self, grid: Grid) -> None:
        for problem in grid.problems:
            self.draft.fault(problem.cause, problem.row)
        roles = _UNNAMED.get(len(grid.rows), [""] * len(grid.rows))
        if len(grid.rows) == 2 and any(cell.startswith("+") for cell in grid.rows[1].cells.values()):
            roles = ["starting", "scheme"]
        used = set()
        for row, usual in zip(grid.rows, roles, strict=True):
            role = row.role or usual
            if not role or role in used:
                reason = phrase("Say what this row is: begin it with Starting, Scheme, Taken or Current.")
                self.draft.fault(reason, row.line)
            used.add(role)
            self._read_row(row, role)

    def _read_row(self, row: Row, role: str) -> None:
        for key, text in row.cells.items():
            match = _CELL.fullmatch("0" if text == NOTHING else text)
            if not match or max(int(match[1]), int(match[2] or 0)) > MAX_FIGURE or (match[2] and key != "wounds"):
                reason = phrase(
                    "“{text}” is not a whole number from {least} to {most}.", text=text, least=0, most=MAX_FIGURE
                )
                self.draft.fault(reason, row.line, str(SHORT.get(key, key.upper())))
                continue
            self.row(role)[key], self.lines[key] = int(match[2] or match[1]), row.line
            if match[2]:
                self.wounds_left = int(match[1])

    def settled(
        self, usual: dict[str, int], caps: dict[str, int]
    ) -> tuple[dict[Characteristic, int], dict[Characteristic, int]]:
        """His starting profile and his advances, which add up to what was written."""
        starting: dict[Characteristic, int] = {}
        taken: dict[Characteristic, int] = {}
        missing, unsaid = [], []
        for key in CHARACTERISTICS:
            first, bought, now = (self.row(role).get(key) for role in ("starting", "taken", "current"))
            if now is None and first is None:
                starting[key], taken[key] = usual.get(key, 0), 0
                if key not in usual:
                    missing.append(SHORT[key])
                elif not self.draft.is_faulty:
                    self.draft.assume(LABELS[key], usual[key])
                continue
            if first is not None and (bought is not None or now is None):
                starting[key], taken[key] = first, bought or 0
            elif first is None and bought is None and key in usual:
                taken[key] = max(0, min((now or 0) - usual[key], caps[key]))
                starting[key] = (now or 0) - taken[key]
                continue
            else:
                starting[key], taken[key] = self._from_current(key, first, bought, now or 0, caps[key])
            if caps[key] and bought is None and None in (first, now):
                unsaid.append(SHORT[key])
        if missing and not self.draft.is_faulty:
            self.draft.fault(phrase("These figures are missing: {names}.", names=joined(missing)))
        if unsaid and not self.draft.is_faulty:
            reason = phrase(
                "No advances are written for {names}, so they can all still be bought. If some were taken, "
                "put the figures in rows that begin with “Starting” and “Current”.",
                names=joined(unsaid),
            )
            self.draft.remark(reason, min(self.lines.values(), default=None))
        return starting, taken

    def _from_current(
        self, key: Characteristic, first: int | None, bought: int | None, now: int, cap: int
    ) -> tuple[int, int]:
        if bought is None:
            gained = 0 if first is None else now - first
            bought = max(0, min(gained - gained % step_of(key), cap))
        if bought > now:
            self.draft.fault(
                phrase("{name}: the advances are more than the figure.", name=LABELS[key]), self.lines[key]
            )
        elif first is not None and first != now - bought:
            reason = phrase(
                "{name}: no advances in these careers lead from {first} to {now}, so it starts at {start}.",
                name=LABELS[key],
                first=first,
                now=now,
                start=now - bought,
            )
            self.draft.remark(reason, self.lines[key])
        return now - bought, bought
