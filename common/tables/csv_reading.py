"""Reading CSV and TSV, with any delimiter."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from common.errors import Refusal
from common.phrases import phrase
from common.tables.headings import HEAD, MAX_CELL, Sheet, filled, fit, too_long
from common.tables.schemas import CatalogueSchema

DELIMITERS = "\t;,|"
# A spreadsheet would run a cell that begins so. An apostrophe in front stops it.
FORMULA = re.compile(r"'*[=+\-@\t\r\n]")

_SEP = re.compile(r"\"?sep=(.)\"?[,;\t]*\n", re.IGNORECASE)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _rows(text: str, delimiter: str, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, **dialect)
        for number, row in enumerate(reader, 1):
            if any(row):
                yield number, [_unguarded(cell) for cell in row]
    except csv.Error as error:
        if "field limit" in str(error):
            raise Refusal(too_long(number + 1)) from None
        cause = phrase("Row {number}: a quotation mark is out of place, or is never closed.", number=number + 1)
        raise Refusal(cause) from None


def _fit(schema: CatalogueSchema[Any], text: str, delimiter: str) -> int:
    lines = (line[:MAX_CELL] for line in io.StringIO(text[: HEAD * MAX_CELL]) if line.strip(f"{DELIMITERS} \n"))
    return max((fit(schema, line.split(delimiter)[:200]) for line in islice(lines, HEAD)), default=0)


def headings_in(schema: CatalogueSchema[Any], text: str) -> int:
    """Counts the schema's columns that the best row near the top names."""
    return max(_fit(schema, text, each) for each in DELIMITERS)


def sheet_of(schema: CatalogueSchema[Any], text: str) -> Sheet:
    """Reads the text as a sheet, with the delimiter that makes the most headings known."""
    if named := _SEP.match(text):
        delimiter, text = named[1], "\n" + text[named.end() :]
    else:
        delimiter = max(DELIMITERS, key=lambda each: _fit(schema, text, each))
    if delimiter not in DELIMITERS:
        raise Refusal(phrase("Cells are parted by commas, semicolons, tabs or bars."))
    # People who line their columns up by hand leave spaces after a closing quotation mark.
    text = re.sub(rf'(?<=[^"{re.escape(delimiter)}\n]") {{1,80}}(?=[{re.escape(delimiter)}\n])', "", text)
    try:
        lines = filled(_rows(text, delimiter, strict=True))
    except Refusal:
        if delimiter in ",;":
            raise
        # Between tabs or bars a quotation mark is often only that.
        lines = filled(_rows(text, delimiter, quoting=csv.QUOTE_NONE))
    return Sheet("", lines, delimited=delimiter in ",;")
