from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_of, signed_in
from campaigns.editing import editing, merged
from campaigns.responses import cleaned, redirect_to
from combat.services import bestiary
from combat.services.prepared_foes import updating_prepared_fights
from combat.ui import DESKS


@signed_in
@require_safe
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    desk = DESKS[gm.campaign.game]
    return render(request, f"{desk.TEMPLATES}/bestiary.html", {"member": gm, "entries": desk.entries(campaign_id)})


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, campaign_id: str, key: str = "") -> HttpResponse:
    """Saving a starter foe makes a copy of the campaign's own."""
    gm = gm_of(request, campaign_id)
    desk = DESKS[gm.campaign.game]
    with editing(request, gm):
        entry = desk.entries(campaign_id).get(key)
        if key and entry is None:
            raise Http404
        stored = desk.foe_form(campaign_id, entry)
        if request.method != "POST":
            return render(request, f"{desk.TEMPLATES}/foe.html", {"member": gm, "entry": entry, "form": stored})
        form = desk.foe_form(campaign_id, entry, merged(request, stored))
        with updating_prepared_fights(gm, desk.entries):
            desk.save_foe(gm, cleaned(form)["name"], form.profile, entry.own if entry else None)
    return redirect_to(request, reverse("bestiary", args=[campaign_id]))


@signed_in
@require_POST
def retire(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    bestiary.retire(gm, get_object_or_404(gm.campaign.foes, pk=key), retired=request.POST.get("retired") == "yes")
    return redirect_to(request, reverse("bestiary", args=[campaign_id]))
