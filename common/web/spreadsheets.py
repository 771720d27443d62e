"""Tables going out, as CSV or XLSX. No text in them is ever run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from common.tables.csv_reading import FORMULA

Rows = Iterable[Sequence[object]]

TYPES = {"csv": "text/csv; charset=utf-8", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
WIDEST = 50
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def _plain(value: object) -> str | int | datetime:
    if isinstance(value, datetime):
        return value.astimezone(UTC).replace(tzinfo=None, microsecond=0)
    return value if isinstance(value, int) else re.sub("[\ufffe\uffff]", "", NOT_IN_XML.sub(" ", str(value)))


def csv_bytes(rows: Rows, delimiter: str = ",") -> bytes:
    """Writes CSV with a BOM, without which Excel takes UTF-8 for the local code page."""
    text = io.StringIO()
    # All text is quoted, or a spreadsheet that cuts at the other delimiter would find a formula after one.
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(
            f"'{each}" if isinstance(each, str) and FORMULA.match(each) else each for each in map(_plain, row)
        )
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(title: str, rows: Rows) -> bytes:
    # Here, since it takes 5 MB and is seldom needed.
    from openpyxl import Workbook
    from openpyxl.cell.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = re.sub(r"[\\/*?:\[\]]", " ", title)[:31], "B2"
    widths: dict[int, int] = {}
    bold, wrapped = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        cells = [WriteOnlyCell(sheet, None if each == "" else each) for each in map(_plain, row)]
        for at, cell in enumerate(cells, 1):
            width = len(str(cell.value or ""))
            widths[at] = max(widths.get(at, 4), width)
            if isinstance(cell.value, str):
                cell.data_type = "s"
                if FORMULA.match(cell.value):
                    # So that it stays text when somebody edits it, too.
                    cell.quotePrefix = True
            if number == 1:
                cell.font = bold
            elif width > WIDEST:
                cell.alignment = wrapped
        sheet.append(cells)
    for at, width in widths.items():
        sheet.column_dimensions[get_column_letter(at)].width = min(width, WIDEST) + 2
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
