from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import require_gm, signed_in
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from common.phrases import phrase
from sheets.old_world.book import compendium_of
from sheets.old_world.forms.playing import CareerForm, GainForm, GiftForm
from sheets.old_world.rules.advancement import step_label
from sheets.old_world.services import advancement, careers
from sheets.old_world.views.pages import own_hero_for


def _gain(request: HttpRequest) -> dict[str, Any]:
    """A button or an option says all of it in one value, such as `skill dodge-blow 2`."""
    return dict(zip(("kind", "what", "level"), request.POST.get("gain", "").split(" "), strict=False))


@signed_in
@require_POST
def buy(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    gain = cleaned(GainForm(_gain(request))).values()
    with idempotent(request):
        advancement.buy(member, character, *gain)
    label = step_label(compendium_of(member.campaign_id), *gain)
    return htmx_ok(text=phrase("Bought: {what}. XP left: {xp}.", what=label, xp=character.xp))


@signed_in
@require_POST
def take_back(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        advancement.take_back(member, character, *cleaned(GainForm(_gain(request))).values())
    return htmx_ok(text=phrase("Taken back. XP left: {xp}.", xp=character.xp))


@signed_in
@require_POST
def grant(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        advancement.grant(require_gm(member), character, *cleaned(GiftForm(_gain(request))).values())
    return htmx_ok(text=phrase("Saved."), used=["gain"])


@signed_in
@require_POST
def strike_out(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        advancement.strike_out(require_gm(member), character, *cleaned(GainForm(_gain(request))).values())
    return htmx_ok(text=phrase("Saved."), used=["gain"])


@signed_in
@require_POST
def plan(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    values = cleaned(CareerForm(request.POST))
    careers.plan(member, character, values["career"], jump=values["jump"])
    return redirect_to(request, reverse("career", args=[character.pk]))


@signed_in
@require_POST
def career_step(request: HttpRequest, character_id: str, service: Callable[..., None], field: str = "") -> HttpResponse:
    """Any step that names the career which its sender saw, and perhaps one more `field`."""
    member, character = own_hero_for(request, character_id)
    values = cleaned(CareerForm(request.POST))
    with idempotent(request):
        service(member, character, values["career"], *([values[field]] if field else []))
    return htmx_ok(text=phrase("Saved.") if field == "condition" else "", used=["condition"])


@signed_in
@require_POST
def waive(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    values = cleaned(CareerForm(request.POST))
    careers.waive(member, character, values["career"], values["line"] or 0, waived="again" not in request.POST)
    return htmx_ok()
