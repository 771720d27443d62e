from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_of, member_of, require_game, require_gm, signed_in
from campaigns.live.opening import open_stream
from campaigns.models import Game, Member
from campaigns.replies import cleaned, done, once
from campaigns.rules.dice_box import read_modifier
from campaigns.rules.phrases import phrase
from sheets.downtime.forms import AdvanceForm, regimens_in
from sheets.downtime.pages import survival
from sheets.downtime.pages.party import PartyFeed
from sheets.downtime.services import clock, party
from sheets.forms import AwardForm, StatForm, ticked
from sheets.rules.clock import UNITS
from sheets.rules.la_rochelle.rolls import MAX_MODIFIER


@signed_in
@require_safe
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    return render(request, "sheets/downtime/party_page.html", {"member": member, "frame": PartyFeed.of(member).frame()})


@signed_in
@require_safe
def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    return open_stream(request, PartyFeed.of(member), member)


@signed_in
@require_safe
def odds(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """For the advance and the regimens that the GM has filled in, and has yet to send."""
    campaign, form = gm_of(request, campaign_id).campaign, AdvanceForm(request.GET)
    regimens = regimens_in(request.GET, campaign.characters.values_list("pk", flat=True))
    minutes = form.cleaned_data["count"] * UNITS[form.cleaned_data["unit"]] if form.is_valid() else 0
    context = {"campaign_id": campaign_id} | survival.in_an_advance(campaign, minutes, regimens)
    return render(request, "sheets/downtime/ahead.html", context)


@signed_in
@require_POST
def wind(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, data = gm_of(request, campaign_id), request.POST
    version, action = data.get("clock"), data.get("do", "")
    regimens = regimens_in(data, gm.campaign.characters.values_list("pk", flat=True))
    with once(request):
        if action == "undo":
            clock.undo(gm, version=version)
        elif action == "stay":
            clock.stay(gm, version=version)
        elif action == "go_on":
            clock.go_on(gm, regimens, version=version)
        else:
            values = cleaned(AdvanceForm({"count": 1, "unit": action} if action in UNITS else data))
            clock.advance(gm, values["count"] * UNITS[values["unit"]], regimens, version=version)
    return done()


def _gm_at_la_rochelle(request: HttpRequest, campaign_id: str) -> Member:
    return require_gm(require_game(member_of(request, campaign_id), Game.LA_ROCHELLE))


@signed_in
@require_POST
def award_points(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = _gm_at_la_rochelle(request, campaign_id)
    with once(request):
        party.award_points(gm, ticked(request.POST), **cleaned(AwardForm(request.POST)))
    return done(text=phrase("Awarded."), used=["amount", "reason"])


@signed_in
@require_POST
def roll_for_all(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = _gm_at_la_rochelle(request, campaign_id)
    stat, modifier = (
        cleaned(StatForm(request.POST))["stat"],
        read_modifier(request.POST.get("modifier", ""), MAX_MODIFIER),
    )
    with once(request):
        party.roll_for_all(gm, ticked(request.POST), stat, modifier, secret="secret" in request.POST)
    return done(text=phrase("Rolled. The results are in the log."))
