from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_of, signed_in
from campaigns.editing import editing, merged
from campaigns.portraits.views import edit_portrait
from campaigns.responses import cleaned, htmx_ok, redirect_to
from combat.forms import LootForm
from combat.games import game_of
from combat.pages import foe_preview
from combat.services import bestiary
from combat.services.bestiary import updating_prepared_fights
from common.phrases import phrase
from common.web.languages import folded


@signed_in
@require_safe
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    game = game_of(gm.campaign)
    entries = sorted(game.bestiary.entries(campaign_id).values(), key=lambda each: folded(each.name))
    context = {"member": gm, "entries": entries}
    return render(request, game.ui.template("bestiary.html"), context)


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, campaign_id: str, key: str = "") -> HttpResponse:
    """Edits or adds a foe. Saving a starter foe makes a copy that belongs to the campaign."""
    gm = gm_of(request, campaign_id)
    game = game_of(gm.campaign)
    with editing(request, gm):
        entry = game.bestiary.entries(campaign_id).get(key)
        if key and entry is None:
            raise Http404
        stored = game.bestiary.foe_form(campaign_id, entry)
        loot = LootForm(initial={"loot": entry.own.loot if entry and entry.own else ""})
        if request.method != "POST":
            context = {"member": gm, "entry": entry, "form": stored, "loot": loot, "forms": [stored, loot]}
            return render(request, game.ui.template("foe.html"), context)
        form = game.bestiary.foe_form(campaign_id, entry, data := merged(request, stored, loot))
        with updating_prepared_fights(gm):
            foe = bestiary.save_foe(gm, cleaned(form)["name"], form.profile, entry.own if entry else None)
            bestiary.set_loot(gm, foe, cleaned(LootForm(data))["loot"])
    return redirect_to(request, reverse("bestiary", args=[campaign_id]))


@signed_in
@require_safe
def preview(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Shows the stat block of the listed `foe`, or else of a form's fields. `editing` names the foe in that form."""
    foes = game_of(gm_of(request, campaign_id).campaign).bestiary
    key = request.GET.get("foe") or request.GET.get("editing", "")
    entry = foes.entries(campaign_id).get(key) if key else None
    if key and entry is None:
        raise Http404
    if entry and "foe" in request.GET:
        context = {"id": "listed-preview", "name": entry.name, "stats": foes.stat_block(campaign_id, entry.profile)}
    else:
        context = {"id": "foe-preview", **foe_preview.of_form(foes, campaign_id, entry, request.GET)}
    return render(request, "combat/stat_block.html", context)


@signed_in
@require_POST
def retire(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    foe, retired = get_object_or_404(gm.campaign.foes, pk=key), request.POST.get("retired") == "yes"
    bestiary.retire(gm, foe, retired=retired)
    foe.refresh_from_db()
    # The page stays, since its form may hold changes.
    text = phrase("It is no longer offered.") if retired else phrase("It is offered again.")
    return htmx_ok(render_to_string("combat/foe_retire.html", {"foe": foe}), text=text)


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def portrait(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return edit_portrait(request, gm, get_object_or_404(gm.campaign.foes, pk=key))
