from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import hooks
from campaigns.access import gm_of, member_of, require_gm, signed_in, user_of
from campaigns.forms import CampaignForm, HouseRulesForm, OldWorldRulesForm
from campaigns.replies import cleaned, done, go_to, once
from campaigns.services import campaigns
from campaigns.waiting import own_list


@signed_in
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    seats = user.memberships.select_related("campaign").order_by("-campaign__created")
    context = {
        "seats": [seat for seat in seats if not seat.campaign.archived],
        "archived": [seat for seat in seats if seat.campaign.archived],
        "waiting_list": own_list(user.pk),
        "sections": [section(user.pk) for section in hooks.home_sections],
        "form": CampaignForm(),
    }
    return render(request, "campaigns/home.html", context)


@signed_in
@require_POST
def new_campaign(request: HttpRequest) -> HttpResponse:
    with once(request):
        gm = campaigns.start_campaign(user_of(request), **cleaned(CampaignForm(request.POST)))
    return go_to(request, gm.campaign.get_absolute_url())


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    campaign = member.campaign
    rules = campaign.old_world_rules if campaign.is_old_world else campaign.house_rules
    form_class = OldWorldRulesForm if campaign.is_old_world else HouseRulesForm
    if request.method == "POST":
        require_gm(member)
        values = cleaned(form_class(request.POST))
        campaigns.set_house_rules(member, values.pop("name"), type(rules)(**values))
        return done(text=_("Saved. A fight that is under way keeps its own rules."))
    form = form_class(initial={"name": campaign.name, **asdict(rules)})
    return render(request, "campaigns/house_rules.html", {"member": member, "form": form})


@signed_in
@require_POST
def archive(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    campaigns.set_archived(gm, request.POST.get("archived") == "yes")
    return go_to(request, gm.campaign.get_absolute_url())
