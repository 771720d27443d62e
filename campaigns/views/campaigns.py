"""The home page, and a campaign's settings."""

from dataclasses import asdict

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import hooks
from campaigns.access import gm_of, member_of, public, require_gm, signed_in, user_of
from campaigns.editing import editing, merged
from campaigns.forms import CampaignForm
from campaigns.games import game_of
from campaigns.models import Campaign
from campaigns.notifications.waiting import own_list
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from campaigns.services import campaigns


@signed_in
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    seats = user.memberships.select_related("campaign").order_by("-campaign__created")
    extensions = sorted(hooks.extensions(), key=lambda each: each.home_position)
    context = {
        "seats": [seat for seat in seats if not seat.campaign.archived],
        "archived": [seat for seat in seats if seat.campaign.archived],
        "waiting_list": own_list(user.pk),
        "sections": [each.home_section(user.pk) for each in extensions],
        "form": CampaignForm(),
    }
    return render(request, "campaigns/home.html", context)


@signed_in
@require_POST
def new_campaign(request: HttpRequest) -> HttpResponse:
    with idempotent(request):
        gm = campaigns.start_campaign(user_of(request), **cleaned(CampaignForm(request.POST)))
    return redirect_to(request, gm.campaign.get_absolute_url())


def _rules_form(campaign: Campaign) -> Form:
    return game_of(campaign).house_rules_form(initial={"name": campaign.name, **asdict(campaign.house_rules)})


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    if request.method != "POST":
        return render(request, "campaigns/house_rules.html", {"member": member, "form": _rules_form(member.campaign)})
    with editing(request, require_gm(member)):
        stored = _rules_form(member.campaign)
        values = cleaned(type(stored)(merged(request, stored)))
        rules = game_of(member.campaign).house_rules
        campaigns.set_house_rules(member, values.pop("name"), rules(**values))
    context = {"member": member, "form": _rules_form(member.campaign)}
    saved = render_to_string("campaigns/house_rules_form.html", context)
    return htmx_ok(saved, text=_("Saved. A fight that is under way keeps its own rules."))


@signed_in
@require_POST
def archive(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    campaigns.set_archived(gm, request.POST.get("archived") == "yes")
    return redirect_to(request, gm.campaign.get_absolute_url())


@public
@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return render(request, "keyboard.html")
