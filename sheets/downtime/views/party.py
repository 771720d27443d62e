from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_of, member_of, signed_in
from campaigns.live.streaming import open_stream
from campaigns.responses import cleaned, htmx_ok, idempotent
from sheets.downtime.forms import AdvanceForm, regimens_in
from sheets.downtime.pages.party import PartyFeed, chances_in_advance
from sheets.downtime.services import clock
from sheets.rules.clock import UNITS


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
    """Shows the chances of death for the advance and regimens that the GM has filled in but not sent."""
    campaign, form = gm_of(request, campaign_id).campaign, AdvanceForm(request.GET)
    regimens = regimens_in(request.GET, campaign.characters.values_list("pk", flat=True))
    minutes = form.cleaned_data["count"] * UNITS[form.cleaned_data["unit"]] if form.is_valid() else 0
    context = {"campaign_id": campaign_id} | chances_in_advance(campaign, minutes, regimens)
    return render(request, "sheets/downtime/ahead.html", context)


@signed_in
@require_POST
def wind(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, data = gm_of(request, campaign_id), request.POST
    version, action = data.get("clock"), data.get("do", "")
    regimens = regimens_in(data, gm.campaign.characters.values_list("pk", flat=True))
    with idempotent(request):
        if action == "undo":
            clock.undo(gm, version=version)
        elif action == "stay":
            clock.stay(gm, version=version)
        elif action == "go_on":
            clock.go_on(gm, regimens, version=version)
        else:
            values = cleaned(AdvanceForm({"count": 1, "unit": action} if action in UNITS else data))
            clock.advance(gm, values["count"] * UNITS[values["unit"]], regimens, version=version)
    return htmx_ok()
