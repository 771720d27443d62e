"""The forms, views and addresses that only La Rochelle's sheets have."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns.access import member_of, require_game, require_gm, signed_in
from campaigns.limits import ANY_FIGURE
from campaigns.log import story_of
from campaigns.models import Game, Member
from campaigns.responses import cleaned, htmx_ok, idempotent
from common.dice import read_modifier
from common.phrases import phrase
from sheets.access import log_entry_response, own_sheet_for, sheet_for
from sheets.downtime.forms import BaseAwardForm, ticked
from sheets.la_rochelle import services
from sheets.la_rochelle.rules.recovery import PARTS
from sheets.la_rochelle.rules.rolls import MAX_MODIFIER
from sheets.la_rochelle.rules.stats import STATS
from sheets.models import Character

MAX_AWARD = 200


class StatForm(forms.Form):
    stat = forms.TypedChoiceField(label=_("Stat"), choices=[(key, key) for key in STATS], coerce=STATS.__getitem__)


class RaiseForm(StatForm):
    seen = forms.IntegerField(label=_("Stat"), **ANY_FIGURE)


class WoundForm(forms.Form):
    part = forms.ChoiceField(label=_("Choice"), choices=[(key, key) for key in PARTS])


class AwardForm(BaseAwardForm):
    amount = forms.IntegerField(label=_("Points"), min_value=-MAX_AWARD, max_value=MAX_AWARD)


def _la_rochelle(found: tuple[Member, Character]) -> tuple[Member, Character]:
    require_game(found[0], Game.LA_ROCHELLE)
    return found


@signed_in
@require_POST
def raise_stat(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = _la_rochelle(own_sheet_for(request, character_id))
    with idempotent(request):
        services.raise_stat(member, character, **cleaned(RaiseForm(request.POST)))
    return htmx_ok()


@signed_in
@require_POST
def take_back(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = _la_rochelle(own_sheet_for(request, character_id))
    with idempotent(request):
        services.take_back(member, character, **cleaned(RaiseForm(request.POST)))
    return htmx_ok()


@signed_in
@require_POST
def award(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = _la_rochelle(sheet_for(request, character_id))
    with idempotent(request):
        services.award(require_gm(member), character, **cleaned(AwardForm(request.POST)))
    return htmx_ok(text=gettext("Awarded."), used=["amount", "reason"])


@signed_in
@require_POST
def roll(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = _la_rochelle(own_sheet_for(request, character_id))
    stat = cleaned(StatForm(request.POST))["stat"]
    modifier = read_modifier(request.POST.get("modifier", ""), MAX_MODIFIER)
    with idempotent(request):
        typed, secret = request.POST.get("die", ""), "secret" in request.POST
        entry = services.roll_stat(member, character, stat, modifier, typed=typed, secret=secret)
    return htmx_ok(text=story_of(entry).lines[0], used=["die"])


@signed_in
@require_POST
def tend(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = _la_rochelle(sheet_for(request, character_id))
    part = cleaned(WoundForm(request.POST))["part"]
    with idempotent(request):
        if "doctor" in request.POST:
            return log_entry_response(services.send_doctor(member, character, part))
        return log_entry_response(services.roll_closing(member, character, part, typed=request.POST.get("die", "")))


def _gm_at_la_rochelle(request: HttpRequest, campaign_id: str) -> Member:
    return require_gm(require_game(member_of(request, campaign_id), Game.LA_ROCHELLE))


@signed_in
@require_POST
def award_points(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = _gm_at_la_rochelle(request, campaign_id)
    with idempotent(request):
        services.award_points(gm, ticked(request.POST), **cleaned(AwardForm(request.POST)))
    return htmx_ok(text=phrase("Awarded."), used=["amount", "reason"])


@signed_in
@require_POST
def roll_for_all(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = _gm_at_la_rochelle(request, campaign_id)
    stat, modifier = (
        cleaned(StatForm(request.POST))["stat"],
        read_modifier(request.POST.get("modifier", ""), MAX_MODIFIER),
    )
    with idempotent(request):
        services.roll_for_all(gm, ticked(request.POST), stat, modifier, secret="secret" in request.POST)
    return htmx_ok(text=phrase("Rolled. The results are in the log."))


character = [
    path("raise/", raise_stat, name="raise_stat"),
    path("take-back/", take_back, name="take_back_raise"),
    path("award/", award, name="award"),
    path("roll/", roll, name="roll_stat"),
    path("care/tend/", tend, name="tend"),
]

urlpatterns = [
    path("characters/<slug:character_id>/", include(character)),
    path("campaigns/<slug:campaign_id>/party/points/", award_points, name="award_points"),
    path("campaigns/<slug:campaign_id>/party/roll/", roll_for_all, name="roll_for_all"),
]
