from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import member_of, require_game, require_gm, signed_in
from campaigns.live.opening import open_stream
from campaigns.models import Game, Member
from campaigns.replies import cleaned, done, once
from campaigns.rules.phrases import phrase
from sheets.old_world.forms.playing import AwardForm, CallForm
from sheets.old_world.pages.party import PartyFeed
from sheets.old_world.services import advancement, calls, perils
from sheets.old_world.views.playing import modifier_of
from sheets.services.characters import MAX_CHARACTERS


def seat_of(request: HttpRequest, campaign_id: str) -> Member:
    return require_game(member_of(request, campaign_id), Game.OLD_WORLD)


def _ticked(request: HttpRequest) -> list[str]:
    return [each[:20].replace("\x00", "") for each in request.POST.getlist("who")[: MAX_CHARACTERS + 1]]


@signed_in
@require_safe
def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = seat_of(request, campaign_id)
    return render(
        request, "sheets/old_world/party_page.html", {"member": member, "frame": PartyFeed.of(member).frame()}
    )


@signed_in
@require_safe
def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = seat_of(request, campaign_id)
    return open_stream(request, PartyFeed.of(member), member)


@signed_in
@require_POST
def award(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_gm(seat_of(request, campaign_id))
    with once(request):
        advancement.award(gm, _ticked(request), **cleaned(AwardForm(request.POST)))
    return done(text=phrase("Awarded."), used=["amount", "reason"])


@signed_in
@require_POST
def call(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_gm(seat_of(request, campaign_id))
    values = cleaned(CallForm(request.POST))
    manner = {name: values[name] for name in ("reason", "against", "secret")}
    with once(request):
        calls.call(gm, _ticked(request), values["test"], modifier_of(values), **manner)
    text = (
        phrase("Rolled in secret. The results are in your log.") if values["secret"] else phrase("The test is called.")
    )
    return done(text=text, used=["reason"])


@signed_in
@require_POST
def close_call(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_gm(seat_of(request, campaign_id))
    (calls.cancel if "cancel" in request.POST else calls.roll_the_rest)(gm, request.POST.get("call", ""))
    return done()


@signed_in
@require_POST
def new_day(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_gm(seat_of(request, campaign_id))
    with once(request):
        perils.new_day(gm)
    return done(text=phrase("A new day: everybody’s Fortune is back."))
