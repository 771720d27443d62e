"""The catalogue's pages, and giving, lifting and using effects."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_of, member_of, signed_in
from campaigns.editing import editing, merged
from campaigns.forms import LineField
from campaigns.log import story_of
from campaigns.models import Campaign
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from campaigns.roll_tables import roll_tables
from common.dice import read_modifier
from common.errors import Refusal
from common.phrases import joined, phrase
from economy.access import kits_of
from sheets.access import log_entry_response, own_sheet_for
from sheets.downtime.forms import ticked
from sheets.effects import acts, catalogue, pages, services, tables
from sheets.effects.catalogue import catalogue_of, effects_of
from sheets.effects.forms import EffectForm


def _choosing_tables(campaign: Campaign) -> dict[str, Any]:
    form, purposes = forms.Form(initial=tables.replaced(campaign), auto_id="table-%s"), effects_of(campaign.pk).tables
    choices = [("", phrase("As the rules have it")), *(roll_tables(campaign) if purposes else {}).items()]
    for key, label in purposes.items():
        form.fields[key] = forms.ChoiceField(label=str(label), choices=choices, required=False)
    return {"form": form, "has_tables": len(choices) > 1}


@signed_in
@require_safe
def index(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    if not member.is_gm:
        raise PermissionDenied
    own, game = catalogue_of(campaign_id), effects_of(campaign_id)
    context = {
        "member": member,
        "sorts": [
            (label, [(it, own.sentence(it), game.starter_set.get(it.key) != it, it.key in own.withdrawn) for it in its])
            for label, its in own.by_sort(own.entries.values())
        ],
        **_choosing_tables(member.campaign),
    }
    return render(request, "effects/index.html", context)


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, campaign_id: str, key: str = "") -> HttpResponse:
    gm = gm_of(request, campaign_id)
    with editing(request, gm):
        own, original = catalogue_of(campaign_id), effects_of(campaign_id).starter_set.get(key)
        if key and key not in own.entries:
            raise Http404
        form = EffectForm(own, key)
        if request.method == "POST":
            if original and "restore" in request.POST:
                catalogue.save(gm, original, key)
            else:
                offered = cleaned(posted := EffectForm(own, key, merged(request, form)))["offered"]
                key = catalogue.save(gm, posted.entry, key, offered=offered)
            return redirect_to(request, f"{reverse('effects', args=[campaign_id])}#effect-{key}")
    changed = original and original != form.old
    context = {"member": gm, "form": form, "key": key, "changed": changed, "help": effects_of(campaign_id).help}
    return render(request, "effects/edit.html", context)


@signed_in
@require_safe
def preview(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm_of(request, campaign_id)
    data, own = request.GET.copy(), catalogue_of(campaign_id)
    data["name"] = data.get("name", "").strip() or str(phrase("New effect"))
    form = EffectForm(own, request.GET.get("editing", ""), data)
    entry = form.entry if form.is_valid() else None
    return render(
        request, "effects/preview.html", {"form": form, "entry": entry, "sentence": entry and own.sentence(entry)}
    )


@signed_in
@require_POST
def choose_tables(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    with editing(request, gm):
        data = merged(request, stored := _choosing_tables(gm.campaign)["form"])
        tables.choose(gm, {purpose: data.get(purpose, "") for purpose in stored.fields})
    saved = render_to_string("effects/tables.html", {"member": gm, **_choosing_tables(gm.campaign)})
    return htmx_ok(saved, text=phrase("Saved."))


class NameForm(forms.Form):
    condition = LineField(label=pgettext_lazy("on a character", "Effect"), max_length=60)


@signed_in
@require_POST
def give(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Gives the catalogue's effect that is pressed or named. With a modifier, the name is only a label for that."""
    gm, who, secret = gm_of(request, campaign_id), ticked(request.POST), "secret" in request.POST
    key, typed = request.POST.get("effect", ""), request.POST.get("modifier", "").strip()
    with idempotent(request), acts.undoable(gm, who):
        if not key:
            name = cleaned(NameForm(request.POST))["condition"]
            if typed or not (entry := catalogue_of(campaign_id).named(name)):
                if secret:
                    raise Refusal(phrase("Only an effect from the catalogue can be secret."))
                modifier = read_modifier(typed, effects_of(campaign_id).vocabulary.largest)
                told = services.add_condition(gm, who, name, modifier)
                return htmx_ok(text=story_of(told).lines[0], used=["condition", "modifier"])
            key = entry.key
        entries = gm.campaign.log.filter(key__in=services.give(gm, key, who, secret=secret).get("told", ()))
        lines = [line for each in entries for line in story_of(each).lines]
    unchanged = phrase("Nothing has changed. They are dead or dying, or have it in secret already.")
    return htmx_ok(text=joined(lines[:4], " ") or unchanged, used=["condition", "modifier"])


@signed_in
@require_POST
def lift(request: HttpRequest, campaign_id: str, bearer_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    if act := request.POST.get("undo"):
        with idempotent(request):
            acts.undo(gm, bearer_id, act)
        return htmx_ok(text=phrase("Undone."))
    with idempotent(request), acts.undoable(gm, [bearer_id]):
        if secret := request.POST.get("reveal") or request.POST.get("drop"):
            return log_entry_response(services.settle_secret(gm, secret, reveal="reveal" in request.POST))
        return log_entry_response(services.lift(gm, bearer_id, request.POST.get("condition", "")))


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def use(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_sheet_for(request, character_id)
    if request.method == "POST":
        with idempotent(request), acts.undoable(member, [character.pk]):
            return log_entry_response(services.use(member, character, request.POST.get("thing", "")))
    kit = kits_of(member.campaign, [character.inventory_id])[character.inventory_id]
    usable = pages.usable(member, catalogue_of(member.campaign), kit)
    return render(request, "effects/use.html", {"bearer_id": character.pk, "usable": usable})
