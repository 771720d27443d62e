from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_of, require_game, signed_in
from campaigns.models import Game
from campaigns.replies import cleaned, go_to, once
from combat.bestiary import entries
from combat.forms.fighters import FoeForm, values_of
from combat.services import bestiary
from economy.armoury import rack_of


@signed_in
@require_safe
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_game(gm_of(request, campaign_id), Game.LA_ROCHELLE)
    return render(
        request, "combat/bestiary.html", {"member": gm, "entries": entries(campaign_id, rack_of(campaign_id))}
    )


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, campaign_id: str, key: str = "") -> HttpResponse:
    """Saving a starter foe makes a copy of the campaign's own."""
    gm, rack = require_game(gm_of(request, campaign_id), Game.LA_ROCHELLE), rack_of(campaign_id)
    entry = entries(campaign_id, rack).get(key)
    if key and entry is None:
        raise Http404
    initial = values_of(entry.profile) | {"name": entry.name} if entry else {}
    if request.method != "POST":
        return render(
            request, "combat/foe.html", {"member": gm, "entry": entry, "form": FoeForm(rack=rack, initial=initial)}
        )
    form = FoeForm(request.POST, rack=rack, initial=initial)
    with once(request):
        bestiary.save_foe(gm, cleaned(form)["name"], form.profile, entry.own if entry else None)
    return go_to(request, reverse("bestiary", args=[campaign_id]))


@signed_in
@require_POST
def retire(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    gm = require_game(gm_of(request, campaign_id), Game.LA_ROCHELLE)
    bestiary.retire(gm, get_object_or_404(gm.campaign.foes, pk=key), retired=request.POST.get("retired") == "yes")
    return go_to(request, reverse("bestiary", args=[campaign_id]))
