from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import require_game, signed_in
from campaigns.live.streaming import open_stream
from campaigns.models import Game, Member
from campaigns.responses import cleaned, idempotent
from sheets.access import sheet_for
from sheets.downtime.forms import TreatmentForm, WoundForm
from sheets.downtime.pages.care import CareFeed
from sheets.downtime.services import care
from sheets.models import Character
from sheets.responses import told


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


@signed_in
@require_POST
def tend(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    require_game(member, Game.LA_ROCHELLE)
    part = cleaned(WoundForm(request.POST))["part"]
    with idempotent(request):
        if "doctor" in request.POST:
            return told(care.send_doctor(member, character, part))
        return told(care.roll_closing(member, character, part, typed=request.POST.get("die", "")))


@signed_in
@require_POST
def treat(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    require_game(member, Game.OLD_WORLD)
    values = cleaned(TreatmentForm(request.POST))
    with idempotent(request):
        return told(care.treat(member, character, **values, typed=request.POST.get("die", "")))
