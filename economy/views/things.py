"""Arranging a kit: the dialogs of its things, and the bar of actions for ticked ones."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns import editing
from campaigns.access import signed_in
from campaigns.models import Member
from campaigns.responses import cleaned, htmx_ok, idempotent
from common.errors import Refusal
from common.phrases import Text, joined, phrase
from economy.access import in_play, own_inventory_for
from economy.forms import OwnThingForm, PicksForm, ThingForm
from economy.games import game_of, measures_of
from economy.models import Inventory
from economy.pages.inventory import warnings_of
from economy.rules.item_placement import merged
from economy.rules.kit import MAX_THINGS, Kit, Thing
from economy.rules.picking import destinations, party_loads
from economy.services import things
from economy.services.money import log_rolls
from economy.views.inventory import dialog, dialog_or_deed, entered, once_with_rolls, posted


def still_there(kit: Kit, marks: Sequence[str]) -> list[Thing]:
    """Returns the things that the marks name, and skips those that have moved or gone since the page was drawn."""
    wanted = set(marks[:MAX_THINGS])
    return [thing for thing in kit.things if thing.mark in wanted and not thing.is_place]


def summary(kit: Kit, things: Sequence[Thing]) -> dict[str, object]:
    single = things[0] if len(things) == 1 else None
    title: Text = kit.label(single) if single else phrase("Picked: {count}", count=len(things))
    return {"things": things, "single": single, "title": title}


def _merges(kit: Kit, things: Sequence[Thing]) -> bool:
    with suppress(Refusal):
        return bool(merged(kit, things))
    return False


def choices(member: Member, inventory: Inventory, kit: Kit, things: Sequence[Thing]) -> dict[str, object]:
    others = list(in_play(member.campaign_id).exclude(pk=inventory.pk))
    pot = next((row for row in others if row.party), None)
    loadable = pot and not any(kit.goods(thing).apart for thing in things)
    return summary(kit, things) | {
        "destinations": destinations(kit, things),
        "pot": pot,
        "party_loads": party_loads(pot.kit(kit.measures)) if pot and loadable else [],
        "others": others,
        "merges": _merges(kit, things),
    }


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
    picks = still_there(kit, request.GET.getlist("pick"))
    context = choices(member, inventory, kit, picks) if picks else {}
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
    if request.method != "POST":
        form = ThingForm(None, kit, thing := kit.item(thing_id), gm=member.is_gm)
        title, traits = kit.measures.kind_label(thing), kit.goods(thing).traits
        return dialog(request, form, title, _("Save"), lead=traits, template="economy/dialogs/thing.html")
    with editing.editing(request, member):
        member, kit = own_kit(request, inventory_id)
        form_with = partial(ThingForm, kit=kit, thing=kit.item(thing_id), gm=member.is_gm)
        form = form_with(editing.merged(request, form_with(None)))
        changes = form.changes(cleaned(form))
        log_rolls(member, form.rolls)
        things.describe(member, inventory_id, thing_id, **changes)
    return htmx_ok()
