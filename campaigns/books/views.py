"""Importing a catalogue, and downloading one, a ledger or a template."""

from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import ids
from campaigns.access import gm_of, member_of, signed_in
from campaigns.books import files, spreadsheets, workbooks
from campaigns.books.shelves import OUTDATED, Shelf, Spreadsheet, bring_in, exports, mark_of, shelves
from campaigns.downloads import download
from campaigns.guards.pace import count_dear, dear
from campaigns.models import Member
from campaigns.replies import done, trouble
from campaigns.rules.books import nested, tables
from campaigns.rules.books.chapters import Chapter
from campaigns.rules.phrases import joined, phrase
from campaigns.rules.previews import Preview, Problem
from campaigns.rules.refusal import Refusal

LIMITS = phrase(
    "At most {size} MB, {rows} rows and {columns} columns. A workbook unpacks to at most {unpacked} MB, "
    "and JSON nests {depth} deep.",
    size=files.MAX_MEGABYTES,
    rows=tables.MAX_ROWS,
    columns=tables.MAX_COLUMNS,
    unpacked=workbooks.MAX_UNPACKED_MEGABYTES,
    depth=nested.MAX_DEPTH,
)


def _shelf(member: Member, kind: str) -> Shelf:
    if (shelf := shelves.get((member.campaign.game, kind))) is None:
        raise Http404
    return shelf


def _legend(chapter: Chapter[Any]) -> list[tuple[object, object]]:
    """Columns that share a hint share a line."""
    shown = [each for each in chapter.columns[1:] if each.exported or each.hint]
    return [(joined((each.label for each in its), " · "), hint) for hint, its in groupby(shown, lambda each: each.hint)]


def _previewed(request: HttpRequest, chapter: Chapter[Any]) -> dict[str, Any]:
    upload, accepted = request.FILES.get("file"), set(request.POST.getlist("accept"))
    source = upload.read(files.MAX_BYTES + 1) if upload else request.POST.get("text", "")
    if not upload and not source.strip():
        raise Refusal(phrase("Choose a file, or paste some text."))
    try:
        preview = files.preview_of(chapter, source, accepted.__contains__)
    except Refusal as refusal:
        preview = Preview(problems=(Problem(refusal.reason),))
    misses = sorted({each.near_miss for each in (*preview.problems, *preview.remarks) if each.near_miss})
    return {
        "preview": preview,
        "file_name": upload.name if upload else "",
        "suggestions": [(written, name, written in accepted) for written, name in misses],
        "mark": mark_of(preview),
    }


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest, campaign_id: str, kind: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    shelf = _shelf(gm, kind)
    chapter = shelf.open(gm)
    context: dict[str, Any] = {"member": gm, "chapter": chapter, "shelf": shelf}
    if request.method != "POST":
        return render(request, "campaigns/books/import.html", context | {"legend": _legend(chapter), "limits": LIMITS})
    if not request.FILES:
        # An upload has been counted already.
        count_dear(request)
    context |= _previewed(request, chapter)
    consent = request.POST.get("apply")
    if consent == context["mark"]:
        bring_in(gm, shelf, chapter, context["preview"])
        return done(render_to_string("campaigns/books/imported.html", context), used=["text"])
    shown = render_to_string("campaigns/books/preview.html", context)
    return trouble(request, OUTDATED, 409, shown) if consent else done(shown)


def _saved(sheet: Spreadsheet, suffix: str, title: str) -> HttpResponse:
    if suffix not in spreadsheets.TYPES:
        raise Http404
    if suffix == "xlsx":
        content = spreadsheets.xlsx_bytes(str(sheet.title), sheet.rows)
    else:
        # Where a comma is the decimal point, Excel cuts a CSV at semicolons.
        content = spreadsheets.csv_bytes(sheet.rows, ";" if get_language() == "ru" else ",")
    return download(content, spreadsheets.TYPES[suffix], f"{sheet.title} {title}", suffix)


@signed_in
@require_safe
def template(request: HttpRequest, campaign_id: str, kind: str, suffix: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    chapter = _shelf(gm, kind).open(gm)
    return _saved(Spreadsheet(chapter.title, chapter.table(chapter.examples())), suffix, str(phrase("template")))


@signed_in
@require_safe
@dear
def spreadsheet(request: HttpRequest, campaign_id: str, kind: str, suffix: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    if export := exports.get((member.campaign.game, kind)):
        sheet = export(member, ids.as_sent(request.GET.get("of", "")))
    else:
        chapter = _shelf(member, kind).open(member)
        sheet = Spreadsheet(chapter.title, chapter.table(chapter.entries.values()))
    return _saved(sheet, suffix, sheet.owner or member.campaign.name)
