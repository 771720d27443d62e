"""Files as people save them, and what tests read from their previews."""

import csv
import io

from openpyxl import Workbook, load_workbook

from campaigns.imports.files import preview_of
from config.commands.importing import shipped_schemas


def chapter(kind, game="old-world"):
    return shipped_schemas(kind)[game]()


def preview(kind, source, game="old-world", accept=()):
    return preview_of(chapter(kind, game), source, lambda written: written in accept)


def sound(kind, source, game="old-world"):
    """The values of a file that has nothing wrong with it."""
    found = preview(kind, source, game)
    assert [*map(str, found.problems)] == []
    return [item.value for item in found.items]


def shown(found):
    return [(item.name, item.change, [(each.key, each.value) for each in item.details]) for item in found.items]


def places(found):
    return [(each.row, each.column, each.blocks) for each in found.problems]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets, change=lambda book: None, **named):
    book = Workbook()
    book.remove(book.active)
    for title, rows in [*((f"Sheet{at}", rows) for at, rows in enumerate(sheets, 1)), *named.items()]:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def csv_rows(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def xlsx_cells(response):
    return [cell for row in load_workbook(io.BytesIO(response.content)).active for cell in row]
