"""Reading XLSX."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import repeat, zip_longest
from typing import Any
from zipfile import ZipFile

from common import zips
from common.errors import Refusal
from common.phrases import phrase
from common.tables.headings import MAX_COLUMNS, MAX_ROWS, TOO_MANY_ROWS, UNCALCULATED, Sheet, filled

MAX_UNPACKED_MEGABYTES = 12
MAX_SHEETS = 50
# Empty ones count, since people format whole rows and columns.
MAX_CELLS = 2_000_000

UNREADABLE = phrase("This file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.")

# The parts of a number format that are shown as they stand, and scale nothing.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
# A read-only sheet does not list its merged cells, and any other makes an object for each cell that they cover.
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})""")
# openpyxl reports this flag as set where a workbook lacks it.
_NEVER_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")

Rows = Iterator[tuple[int, list[str]]]


def _text(cell: Any, unescape: Callable[[str], str]) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value * 100:.12g}%" if "%" in _LITERAL.sub("", cell.number_format or "") else f"{value:.12g}"
    return f"{value:%Y-%m-%d}" if isinstance(value, date) else re.sub(r"\r\n?", "\n", unescape(str(value)))


def _rows(sheet: Any, formulas: Any, *, never_calculated: bool) -> Rows:
    """Yields a sheet's rows. `formulas` tells a formula that was never calculated from an empty cell or a 0."""
    from openpyxl.utils.escape import unescape

    for each in filter(None, (sheet, formulas)):
        # Some programs write the wrong size, and rows past it would be lost.
        each.reset_dimensions()
    seen = 0
    typed = formulas.iter_rows() if formulas else repeat(())
    for number, (row, sources) in enumerate(zip(sheet.iter_rows(), typed, strict=False), 1):
        if (seen := seen + 1 + len(row)) > MAX_CELLS:
            raise Refusal(phrase("A sheet has at most {limit} cells, empty ones included.", limit=MAX_CELLS))
        texts = [_text(cell, unescape) for cell in row]
        for at, (cell, source) in enumerate(zip(row[:MAX_COLUMNS], sources, strict=False)):
            if (
                source.data_type == "f"
                and cell.data_type == "n"
                and (cell.value is None or (never_calculated and not cell.value))
            ):
                texts[at] = UNCALCULATED
        yield number, texts


def _with_merged_cells_filled(rows: Rows, xml: bytes) -> Rows:
    """Repeats a merged cell's value in each of its cells, unless it is a title across an otherwise empty row."""
    from openpyxl.utils import range_boundaries

    ranges: Iterable[Any] = (range_boundaries(each[1].decode()) for each in _MERGED.finditer(xml))
    ends = {(top, left - 1): (bottom, min(right, MAX_COLUMNS)) for left, top, right, bottom in ranges}
    # For each column, the text that fills it and the last row that it fills.
    filling = [("", 0)] * MAX_COLUMNS
    for number, texts in rows:
        own = [at for at, text in enumerate(texts[:MAX_COLUMNS]) if text] if ends else []
        for at in own:
            bottom, right = ends.get((number, at), (0, 0))
            if right > at and (len(own) > 1 or right == at + 1):
                filling[at:right] = [(texts[at], bottom)] * (right - at)
        merged = [text if number <= bottom else "" for text, bottom in filling] if own else []
        yield number, [text or above for text, above in zip_longest(texts, merged, fillvalue="")]


def _sheets(data: bytes) -> list[Sheet]:
    # Here, since it takes 5 MB and is seldom needed.
    from openpyxl import load_workbook
    from openpyxl.reader.excel import ExcelReader

    with ZipFile(io.BytesIO(data)) as packed:
        if sum(each.file_size for each in packed.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise Refusal(phrase("A workbook unpacks to at most {limit} MB.", limit=MAX_UNPACKED_MEGABYTES))
        parts = [each for each in packed.namelist() if "worksheets/" in each and each.endswith(".xml")]
        if len(parts) > MAX_SHEETS:
            raise Refusal(phrase("A workbook has at most {limit} sheets.", limit=MAX_SHEETS))
        data = zips.as_stated(packed).getvalue()
    calculates = b"</f>" in data
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    never_calculated = bool(_NEVER_CALCULATED.search(reader.archive.read(reader.parser.workbook_part_name)))
    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False) if calculates else None
    sheets: list[Sheet] = []
    for each in reader.wb.worksheets[:MAX_SHEETS]:
        rows = _rows(each, formulas[each.title] if formulas else None, never_calculated=never_calculated)
        lines = filled(_with_merged_cells_filled(rows, reader.archive.read(paths[each.title])))
        sheets.append(Sheet(each.title, lines, hidden=each.sheet_state != "visible"))
        if sum(len(sheet.lines) for sheet in sheets) > MAX_ROWS:
            raise Refusal(TOO_MANY_ROWS)
    return sheets


def sheets_of(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data)
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook fails in the unzipper, the XML parser or openpyxl, each with errors of its own.
        raise Refusal(UNREADABLE) from error
