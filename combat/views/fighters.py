"""The GM's dialogs about fighters and units."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import signed_in
from campaigns.responses import cleaned, htmx_ok, idempotent
from campaigns.services.writing import writing
from combat.access import encounter_to_run
from combat.engines import LA_ROCHELLE, OLD_WORLD
from combat.forms.setup import CharactersForm
from combat.la_rochelle.forms.fighters import UnitForm
from combat.la_rochelle.rules.commands import FormUnit, SplitUnit
from combat.la_rochelle.rules.fight import Unit
from combat.models import Encounter
from combat.old_world.forms.rulings import RULINGS
from combat.services import setup
from combat.services.given import Given
from combat.services.playing import play
from combat.ui import DESKS
from common.ids import new_id
from sheets.models import Character

BAND = ("side", "count", "hidden", "as_unit")


def _characters_form(encounter: Encounter, data: QueryDict | None = None) -> CharactersForm:
    inside = [fighter.id for fighter in encounter.fight.fighters]
    party = Character.objects.filter(campaign=encounter.campaign_id).in_the_party()
    outside = party.exclude(pk__in=inside).order_by("created")
    return CharactersForm(
        data, fight=encounter.fight, outside=list(outside.values_list("pk", "name")), auto_id="own_%s"
    )


@signed_in
@require_safe
def add(request: HttpRequest, encounter_id: str) -> HttpResponse:
    _gm, encounter = encounter_to_run(request, encounter_id)
    desk = DESKS[encounter.game]
    context = {
        "encounter": encounter,
        "characters": _characters_form(encounter),
        "listed": desk.listed_form(encounter),
        "quick": desk.quick_form(encounter),
    }
    return render(request, f"{desk.TEMPLATES}/dialogs/add.html", context)


@signed_in
@require_POST
def add_characters(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    with idempotent(request):
        values = cleaned(_characters_form(encounter, request.POST))
        setup.add_characters(gm, encounter, values["characters"], values["side"])
    return htmx_ok()


def _band(values: dict[str, Any]) -> dict[str, Any]:
    return {name: values[name] for name in BAND if name in values}


@signed_in
@require_POST
def add_listed_foes(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    form = DESKS[encounter.game].listed_form(encounter, request.POST)
    values = cleaned(form)
    foe = form.entries[values["foe"]]
    with idempotent(request):
        setup.add_foes(gm, encounter, foe.name, foe.profile, **_band(values))
    return htmx_ok()


@signed_in
@require_POST
def add_quick_foes(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    desk = DESKS[encounter.game]
    form = desk.quick_form(encounter, request.POST)
    values = cleaned(form)
    with idempotent(request):
        setup.add_foes(gm, encounter, values["name"], form.profile, **_band(values))
        if values["keep"]:
            desk.save_foe(gm, values["name"], form.profile)
    return htmx_ok()


def _check_present(encounter: Encounter, fighter_id: str) -> None:
    if encounter.fight.find(fighter_id) is None:
        raise Http404


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def fighter(request: HttpRequest, encounter_id: str, fighter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    desk = DESKS[encounter.game]
    if request.method != "POST":
        _check_present(encounter, fighter_id)
        return render(request, f"{desk.TEMPLATES}/dialogs/fighter.html", desk.about(encounter, fighter_id))
    with idempotent(request), writing(gm):
        encounter.refresh_from_db()
        _check_present(encounter, fighter_id)
        play(gm, encounter, desk.override(encounter, fighter_id, request.POST))
    return htmx_ok()


@signed_in
@require_POST
def add_condition(request: HttpRequest, encounter_id: str, fighter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    command = DESKS[encounter.game].condition(encounter, fighter_id, request.POST)
    with idempotent(request):
        play(gm, encounter, command)
    return htmx_ok()


@signed_in
@require_POST
def ruling(request: HttpRequest, encounter_id: str, fighter_id: str, kind: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    fight = encounter.fight_in(OLD_WORLD)
    if kind not in RULINGS:
        raise Http404
    form = RULINGS[kind](request.POST)
    given = Given(typed=cleaned(form).get("die", ""))
    with idempotent(request):
        play(gm, encounter, form.command(fighter_id, fight.round), given=given)
    return htmx_ok()


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def unit(request: HttpRequest, encounter_id: str, unit_id: str = "") -> HttpResponse:
    """Forms a unit, or splits the one that is named."""
    gm, encounter = encounter_to_run(request, encounter_id)
    fight = encounter.fight_in(LA_ROCHELLE)
    old = next((each for each in fight.units if each.id == unit_id), None)
    if unit_id and old is None:
        raise Http404
    among = fight.ranks_of(old) if old else [each for each in fight.seen if each.fighting]
    if request.method != "POST":
        return render(request, "combat/dialogs/unit.html", {"form": UnitForm(among=among), "old": old})
    form = UnitForm(request.POST, among=among)
    new = Unit(id=new_id(), name=cleaned(form)["name"], members=form.ranks)
    split = SplitUnit(do="split_unit", unit=unit_id, members=new.members, id=new.id, name=new.name)
    with idempotent(request):
        play(gm, encounter, split if old else FormUnit(do="form_unit", unit=new))
    return htmx_ok()
