"""Files that a person saves. No text in a spreadsheet is ever run as a formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from common.tables.files import FORMULA

# File systems allow 255 bytes, and a letter takes up to four.
LONGEST_STEM = 60
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def file_name(title: str, suffix: str, fallback: str = "muster-roll") -> str:
    """Turns a title in any alphabet into a name that every file system takes."""
    stem = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", title)))[:LONGEST_STEM].strip("-") or fallback
    return f"{stem}{'_' if WINDOWS_DEVICE.fullmatch(stem) else ''}.{suffix}"


def attachment(title: str, suffix: str, fallback: str = "muster-roll") -> dict[str, str]:
    """The headers of a response that is saved and not shown."""
    return {"Content-Disposition": content_disposition_header(True, file_name(title, suffix, fallback)) or ""}


def download(
    content: str | bytes, content_type: str, title: str, suffix: str, fallback: str = "muster-roll"
) -> HttpResponse:
    if isinstance(content, str):
        content_type += "; charset=utf-8"
    return HttpResponse(content, content_type=content_type, headers=attachment(title, suffix, fallback))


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
