"""Importing a catalogue, and downloading one, a ledger or a template."""

from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import hooks
from campaigns.access import gm_of, member_of, signed_in
from campaigns.accounts.throttle import count_expensive, expensive
from campaigns.imports import files
from campaigns.imports.importers import OUTDATED, Importer, Spreadsheet, import_rows, mark_of
from campaigns.models import Member
from campaigns.responses import error_response, htmx_ok
from common import ids
from common.errors import Refusal
from common.phrases import joined, phrase
from common.tables import headings
from common.tables.files import MAX_DEPTH, MAX_UNPACKED_MEGABYTES
from common.tables.preview import Preview, Problem
from common.tables.schemas import CatalogueSchema
from common.web import downloads
from common.web.downloads import download

LIMITS = phrase(
    "At most {size} MB, {rows} rows and {columns} columns. A workbook unpacks to at most {unpacked} MB, "
    "and JSON nests {depth} deep.",
    size=files.MAX_MEGABYTES,
    rows=headings.MAX_ROWS,
    columns=headings.MAX_COLUMNS,
    unpacked=MAX_UNPACKED_MEGABYTES,
    depth=MAX_DEPTH,
)


def _importer(member: Member, kind: str) -> Importer:
    if (importer := hooks.importers(member.campaign.game).get(kind)) is None:
        raise Http404
    return importer


def _legend(schema: CatalogueSchema[Any]) -> list[tuple[object, object]]:
    """Lists the columns with their hints. Columns that share a hint share a line."""
    shown = [each for each in schema.columns[1:] if each.exported or each.hint]
    return [(joined((each.label for each in its), " · "), hint) for hint, its in groupby(shown, lambda each: each.hint)]


def _previewed(request: HttpRequest, schema: CatalogueSchema[Any]) -> dict[str, Any]:
    upload, accepted = request.FILES.get("file"), set(request.POST.getlist("accept"))
    source = upload.read(files.MAX_BYTES + 1) if upload else request.POST.get("text", "")
    if not upload and not source.strip():
        raise Refusal(phrase("Choose a file, or paste some text."))
    try:
        preview = files.preview_of(schema, source, accepted.__contains__)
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
    importer = _importer(gm, kind)
    schema = importer.schema(gm)
    context: dict[str, Any] = {"member": gm, "schema": schema, "importer": importer}
    if request.method != "POST":
        return render(request, "campaigns/imports/import.html", context | {"legend": _legend(schema), "limits": LIMITS})
    if not request.FILES:
        # An upload has been counted already.
        count_expensive(request)
    context |= _previewed(request, schema)
    consent = request.POST.get("apply")
    if consent == context["mark"]:
        import_rows(gm, importer, schema, context["preview"])
        return htmx_ok(render_to_string("campaigns/imports/imported.html", context), used=["text"])
    shown = render_to_string("campaigns/imports/preview.html", context)
    return error_response(request, OUTDATED, 409, shown) if consent else htmx_ok(shown)


def _saved(sheet: Spreadsheet, suffix: str, title: str) -> HttpResponse:
    if suffix not in downloads.TYPES:
        raise Http404
    if suffix == "xlsx":
        content = downloads.xlsx_bytes(str(sheet.title), sheet.rows)
    else:
        # Where a comma is the decimal point, Excel cuts a CSV at semicolons.
        content = downloads.csv_bytes(sheet.rows, ";" if get_language() == "ru" else ",")
    return download(content, downloads.TYPES[suffix], f"{sheet.title} {title}", suffix)


@signed_in
@require_safe
def template(request: HttpRequest, campaign_id: str, kind: str, suffix: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    schema = _importer(gm, kind).schema(gm)
    return _saved(Spreadsheet(schema.title, schema.table(schema.examples())), suffix, str(phrase("template")))


@signed_in
@require_safe
@expensive
def spreadsheet(request: HttpRequest, campaign_id: str, kind: str, suffix: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    if export := hooks.merged(lambda each: each.exporters(member.campaign.game)).get(kind):
        sheet = export(member, ids.as_sent(request.GET.get("of", "")))
    else:
        schema = _importer(member, kind).schema(member)
        sheet = Spreadsheet(schema.title, schema.table(schema.entries.values()))
    return _saved(sheet, suffix, sheet.owner or member.campaign.name)
