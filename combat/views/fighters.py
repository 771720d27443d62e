"""The GM's dialogs for adding and editing fighters."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import signed_in
from campaigns.responses import cleaned, htmx_ok, idempotent
from campaigns.services.writing import writing
from combat.access import encounter_to_run
from combat.forms.setup import CharactersForm, ListedForm
from combat.games import game_of
from combat.models import Encounter
from combat.services import bestiary, setup
from combat.services.playing import play
from sheets.models import Character


def _characters_form(encounter: Encounter, data: QueryDict | None = None) -> CharactersForm:
    inside = [fighter.id for fighter in encounter.fight.fighters]
    party = Character.objects.filter(campaign=encounter.campaign_id).in_the_party()
    outside = party.exclude(pk__in=inside).order_by("created")
    return CharactersForm(
        data, fight=encounter.fight, outside=list(outside.values_list("pk", "name")), auto_id="own_%s"
    )


def _listed_form(encounter: Encounter, data: QueryDict | None = None) -> ListedForm:
    game = game_of(encounter)
    entries = game.bestiary.entries(encounter.campaign_id)
    return game.ui.listed_form(data, fight=encounter.fight, entries=entries, auto_id="listed_%s")


@signed_in
@require_safe
def add(request: HttpRequest, encounter_id: str) -> HttpResponse:
    _gm, encounter = encounter_to_run(request, encounter_id)
    ui = game_of(encounter).ui
    context = {
        "encounter": encounter,
        "characters": _characters_form(encounter),
        "listed": _listed_form(encounter),
        "quick": ui.quick_form(encounter),
    }
    return render(request, ui.template("dialogs/add.html"), context)


@signed_in
@require_POST
def add_characters(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    with idempotent(request):
        values = cleaned(_characters_form(encounter, request.POST))
        setup.add_characters(gm, encounter, values["characters"], values["side"])
    return htmx_ok()


def _band(encounter: Encounter, values: dict[str, Any]) -> dict[str, Any]:
    return {name: values[name] for name in game_of(encounter).ui.band_fields}


@signed_in
@require_POST
def add_listed_foes(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    form = _listed_form(encounter, request.POST)
    values = cleaned(form)
    foe = form.entries[values["foe"]]
    with idempotent(request):
        setup.add_foes(gm, encounter, foe.name, foe.profile, **_band(encounter, values))
    return htmx_ok()


@signed_in
@require_POST
def add_quick_foes(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    ui = game_of(encounter).ui
    form = ui.quick_form(encounter, request.POST)
    values = cleaned(form)
    with idempotent(request):
        setup.add_foes(gm, encounter, values["name"], form.profile, **_band(encounter, values))
        if values["keep"]:
            bestiary.save_foe(gm, values["name"], form.profile)
    return htmx_ok()


def _check_present(encounter: Encounter, fighter_id: str) -> None:
    if encounter.fight.find(fighter_id) is None:
        raise Http404


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def fighter(request: HttpRequest, encounter_id: str, fighter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    ui = game_of(encounter).ui
    if request.method != "POST":
        _check_present(encounter, fighter_id)
        return render(request, ui.template("dialogs/fighter.html"), ui.fighter_dialog(encounter, fighter_id))
    with idempotent(request), writing(gm):
        encounter.refresh_from_db()
        _check_present(encounter, fighter_id)
        play(gm, encounter, ui.read_override(encounter, fighter_id, request.POST))
    return htmx_ok()


@signed_in
@require_POST
def add_condition(request: HttpRequest, encounter_id: str, fighter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    command = game_of(encounter).ui.read_condition(encounter, fighter_id, request.POST)
    with idempotent(request):
        play(gm, encounter, command)
    return htmx_ok()
