"""A character's file, out and in."""

import hashlib

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.access import player_of, signed_in
from campaigns.accounts.throttle import expensive
from campaigns.archive.problems import InvalidFile
from campaigns.archive.views import PICK_A_FILE, not_imported
from campaigns.models import Member, Role
from campaigns.responses import htmx_ok, idempotent, redirect_to
from common.errors import Refusal
from common.web.downloads import download
from sheets.access import sheet_for
from sheets.character_files import importing
from sheets.character_files.exporting import file_of
from sheets.character_files.format import MAX_MEGABYTES


@signed_in
@require_safe
@expensive
def export(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    return download(file_of(member, character).text, "application/json", character.name, "json", "character")


def _preview(member: Member, raw: bytes, digest: str) -> str:
    players = member.campaign.members.exclude(role=Role.SPECTATOR).select_related("user").order_by("user__folded_name")
    context = {"member": member, "newcomer": importing.preview(member, raw), "digest": digest, "players": players}
    return render_to_string("sheets/character_files/preview.html", context)


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The page sends the file again with the yes. One that is not the previewed file gets a preview of its own."""
    member = player_of(request, campaign_id)
    if request.method != "POST":
        return render(request, "sheets/character_files/import.html", {"member": member, "megabytes": MAX_MEGABYTES})
    if "file" not in request.FILES:
        raise Refusal(PICK_A_FILE)
    raw = request.FILES["file"].read(MAX_MEGABYTES * 2**20 + 1)  # type: ignore[union-attr]
    try:
        if request.POST.get("previewed") != (digest := hashlib.sha256(raw).hexdigest()):
            return htmx_ok(_preview(member, raw, digest))
        with idempotent(request):
            newcomer = importing.bring_in(member, raw, request.POST.get("player", ""))
    except InvalidFile as unfit:
        return not_imported(request, unfit)
    return redirect_to(request, newcomer.character.get_absolute_url())
