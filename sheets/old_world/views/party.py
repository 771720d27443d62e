from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import member_of, require_game, require_gm, signed_in
from campaigns.models import Game, Member
from campaigns.responses import cleaned, htmx_ok, idempotent
from common.phrases import phrase
from sheets.downtime.forms import ticked
from sheets.old_world.forms.playing import AwardForm, CallForm
from sheets.old_world.services import advancement, calls, harm
from sheets.old_world.views.playing import modifier_of


def seat_of(request: HttpRequest, campaign_id: str) -> Member:
    return require_game(member_of(request, campaign_id), Game.OLD_WORLD)


@signed_in
@require_POST
def award(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_gm(seat_of(request, campaign_id))
    with idempotent(request):
        advancement.award(gm, ticked(request.POST), **cleaned(AwardForm(request.POST)))
    return htmx_ok(text=phrase("Awarded."), used=["amount", "reason"])


@signed_in
@require_POST
def call(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_gm(seat_of(request, campaign_id))
    values = cleaned(CallForm(request.POST))
    manner = {name: values[name] for name in ("reason", "against", "secret")}
    with idempotent(request):
        calls.call(gm, ticked(request.POST), values["test"], modifier_of(values), **manner)
    text = (
        phrase("Rolled in secret. The results are in your log.") if values["secret"] else phrase("The test is called.")
    )
    return htmx_ok(text=text, used=["reason"])


@signed_in
@require_POST
def close_call(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_gm(seat_of(request, campaign_id))
    (calls.cancel if "cancel" in request.POST else calls.roll_the_rest)(gm, request.POST.get("call", ""))
    return htmx_ok()


@signed_in
@require_POST
def new_day(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_gm(seat_of(request, campaign_id))
    with idempotent(request):
        harm.new_day(gm)
    return htmx_ok(text=phrase("A new day: everybody’s Fortune is back."))
