"""Reading XLSX."""

import io
import warnings
from collections.abc import Iterator
from datetime import date
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from campaigns import zips
from campaigns.rules.books.tables import MAX_COLUMNS, MAX_ROWS, TOO_MANY_ROWS, Sheet, filled
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal

MAX_UNPACKED_MEGABYTES = 12
MAX_SHEETS = 50
# Empty ones count, since people format whole rows and columns.
MAX_CELLS = 2_000_000
# What Excel itself shows for a value that is not available.
UNCALCULATED = "#N/A"

UNREADABLE = phrase("This file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.")


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value * 100:.12g}%" if "%" in (cell.number_format or "") else f"{value:.12g}"
    return f"{value:%Y-%m-%d}" if isinstance(value, date) else "" if value is None else str(value)


def _rows(sheet: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    """A formula that no spreadsheet has worked out would pass for an empty cell, but for `formulas`."""
    for each in filter(None, (sheet, formulas)):
        # Some programs write the wrong size, and rows past it would be lost.
        each.reset_dimensions()
    seen = 0
    typed = formulas.iter_rows(values_only=True) if formulas else repeat(())
    for number, (row, sources) in enumerate(zip(sheet.iter_rows(), typed, strict=False), 1):
        if (seen := seen + 1 + len(row)) > MAX_CELLS:
            raise Refusal(phrase("A sheet has at most {limit} cells, empty ones included.", limit=MAX_CELLS))
        texts = [_text(cell) for cell in row]
        for at, source in enumerate(sources[:MAX_COLUMNS]):
            if source and row[at].value is None and row[at].data_type == "n":
                texts[at] = UNCALCULATED
        yield number, texts


def _sheets(data: bytes) -> list[Sheet]:
    # Here, since it takes 5 MB and is seldom needed.
    from openpyxl import load_workbook

    with ZipFile(io.BytesIO(data)) as packed:
        if sum(each.file_size for each in packed.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise Refusal(phrase("A workbook unpacks to at most {limit} MB.", limit=MAX_UNPACKED_MEGABYTES))
        parts = [each for each in packed.namelist() if "worksheets/" in each and each.endswith(".xml")]
        if len(parts) > MAX_SHEETS:
            raise Refusal(phrase("A workbook has at most {limit} sheets.", limit=MAX_SHEETS))
        data = zips.as_stated(packed).getvalue()
    calculates = b"</f>" in data
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False) if calculates else None
    sheets: list[Sheet] = []
    for each in book.worksheets[:MAX_SHEETS]:
        lines = filled(_rows(each, formulas[each.title] if formulas else None))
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
