"""Arranging a kit, and the dialogs of its things."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import signed_in
from campaigns.models import Member
from campaigns.responses import cleaned, htmx_ok, idempotent
from common.errors import Refusal
from common.phrases import joined, phrase
from economy.access import own_inventory_for
from economy.forms.things import OwnThingForm, PicksForm, ThingForm
from economy.games import game_of, measures_of
from economy.pages import picked
from economy.pages.things import warnings_of
from economy.rules.kit import Kit
from economy.services import things
from economy.views.responses import dialog, dialog_or_deed, entered, once_with_rolls, posted


def _picks(request: HttpRequest, inventory_id: str) -> tuple[tuple[Member, str, list[str]], dict[str, Any]]:
    """Returns the first arguments of every service on picked things, and the cleaned fields of the bar."""
    member, _inventory = own_inventory_for(request, inventory_id)
    return (member, inventory_id, request.POST.getlist("pick")), cleaned(PicksForm(request.POST))


def own_kit(request: HttpRequest, inventory_id: str) -> tuple[Member, Kit]:
    member, inventory = own_inventory_for(request, inventory_id)
    return member, inventory.kit(measures_of(member.campaign))


@signed_in
@require_safe
def picked_things(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, inventory = own_inventory_for(request, inventory_id)
    kit = inventory.kit(measures_of(member.campaign))
    picks = picked.still_there(kit, request.GET.getlist("pick"))
    context = picked.choices(member, inventory, kit, picks) if picks else {}
    return render(request, "economy/inventory/picked.html", context | {"member": member, "inventory": inventory})


@signed_in
@require_POST
def move(request: HttpRequest, inventory_id: str) -> HttpResponse:
    picks, values = _picks(request, inventory_id)
    if not (values["to"] or values["place"]):
        raise Refusal(phrase("Pick where it goes, or name the place where it is left."))
    with idempotent(request):
        if values["to"]:
            kit = things.move(*picks, values["to"], values["count"], overrule="overrule" in request.POST)
        else:
            kit = things.leave(*picks, values["place"], values["count"])
    outer = kit.by_id.get(values["to"])
    overfull = [kit.label(each) for each in (outer, *kit.around(outer)) if kit.is_overfull(each)] if outer else []
    return htmx_ok(text=phrase("Overfull: {things}.", things=joined(overfull)) if overfull else "")


@signed_in
@require_POST
def hand_over(request: HttpRequest, inventory_id: str) -> HttpResponse:
    picks, values = _picks(request, inventory_id)
    taker, _colon, into = values["to"].partition(":")
    with idempotent(request):
        return entered(things.hand_over(*picks, taker, values["count"], into))


@signed_in
@require_POST
def discard(request: HttpRequest, inventory_id: str) -> HttpResponse:
    picks, values = _picks(request, inventory_id)
    with idempotent(request):
        return entered(things.discard(*picks, values["count"]))


@signed_in
@require_POST
def split_stack(request: HttpRequest, inventory_id: str) -> HttpResponse:
    picks, values = _picks(request, inventory_id)
    with idempotent(request):
        things.split(*picks, values["count"])
    return htmx_ok()


@signed_in
@require_POST
def merge_stacks(request: HttpRequest, inventory_id: str) -> HttpResponse:
    picks, _values = _picks(request, inventory_id)
    with idempotent(request):
        things.merge(*picks)
    return htmx_ok()


@signed_in
@require_POST
def pack(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, _inventory = own_inventory_for(request, inventory_id)
    with idempotent(request):
        kit = things.pack(member, inventory_id)
    left = joined(map(kit.measures.counted, kit.loose))
    return htmx_ok(text=phrase("No room for: {things}.", things=left) if left else phrase("Everything is packed."))


@signed_in
@require_POST
def drop_pack(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, _inventory = own_inventory_for(request, inventory_id)
    with idempotent(request):
        things.drop_pack(member, inventory_id)
    return htmx_ok(text=phrase("The pack is on the ground."))


@signed_in
@require_POST
def take_up(request: HttpRequest, inventory_id: str) -> HttpResponse:
    (member, *_rest), values = _picks(request, inventory_id)
    with idempotent(request):
        kit = things.take_up(member, inventory_id, values["to"])
    return htmx_ok(text=joined(warnings_of(kit), " "))


@signed_in
@dialog_or_deed
def add_thing(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, kit = own_kit(request, inventory_id)
    form = OwnThingForm(posted(request), kit.measures, gm=member.is_gm)
    if not form.is_bound:
        context = {"goods_search": game_of(member.campaign).goods_search_html(inventory_id)}
        return dialog(request, form, _("Add a thing"), _("Add it"), template="economy/dialogs/add.html", **context)
    thing = form.thing(cleaned(form))
    with once_with_rolls(request, member, form):
        return entered(things.add(member, inventory_id, thing))


@signed_in
@dialog_or_deed
def describe_thing(request: HttpRequest, inventory_id: str, thing_id: str) -> HttpResponse:
    member, kit = own_kit(request, inventory_id)
    thing = kit.item(thing_id)
    form = ThingForm(posted(request), kit, thing, gm=member.is_gm)
    if not form.is_bound:
        return dialog(request, form, kit.measures.kind_label(thing), _("Save"), lead=kit.goods(thing).traits)
    changes = form.changes(cleaned(form))
    with once_with_rolls(request, member, form):
        things.describe(member, inventory_id, thing_id, **changes)
    return htmx_ok()
