from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import signed_in
from campaigns.live.streaming import open_stream
from campaigns.models import Member
from sheets.access import sheet_for
from sheets.downtime.pages.care import CareFeed
from sheets.models import Character


def _feed(member: Member, character: Character) -> CareFeed:
    return CareFeed(member.campaign_id, member.pk, character.pk)


@signed_in
@require_safe
def page(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    context = {"member": member, "character": character, "frame": _feed(member, character).frame()}
    return render(request, "sheets/downtime/care.html", context)


@signed_in
@require_safe
def stream(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    return open_stream(request, _feed(member, character), member)
