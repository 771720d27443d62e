"""The views that only a La Rochelle encounter has, with their addresses under it."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import signed_in
from campaigns.responses import cleaned, htmx_ok, idempotent
from combat.access import encounter_to_run
from combat.la_rochelle.forms.fighters import UnitForm
from combat.la_rochelle.pages.choices import EASINGS
from combat.la_rochelle.rules.commands import FormUnit, SplitUnit
from combat.la_rochelle.rules.fight import Unit
from combat.la_rochelle.rules.game import ENGINE
from combat.la_rochelle.services.fights import ease_answer
from combat.services.playing import play
from combat.views.panel import as_seen
from common.ids import new_id


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def unit(request: HttpRequest, encounter_id: str, unit_id: str = "") -> HttpResponse:
    """Forms a unit, or splits the one that is named."""
    gm, encounter = encounter_to_run(request, encounter_id)
    fight = encounter.fight_in(ENGINE)
    old = next((each for each in fight.units if each.id == unit_id), None)
    if unit_id and old is None:
        raise Http404
    among = fight.ranks_of(old) if old else [each for each in fight.seen if each.fighting]
    if request.method != "POST":
        return render(request, "combat/la_rochelle/dialogs/unit.html", {"form": UnitForm(among=among), "old": old})
    form = UnitForm(request.POST, among=among)
    new = Unit(id=new_id(), name=cleaned(form)["name"], members=form.ranks)
    split = SplitUnit(do="split_unit", unit=unit_id, members=new.members, id=new.id, name=new.name)
    with idempotent(request):
        play(gm, encounter, split if old else FormUnit(do="form_unit", unit=new))
    return htmx_ok()


@signed_in
@require_POST
def ease(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    combination = next((each for each in EASINGS if str(each) == request.POST.get("combination")), 0)
    return as_seen(request, gm, encounter, partial(ease_answer, gm, encounter, combination))


urlpatterns = [
    path("ease/", ease, name="ease"),
    path("units/new/", unit, name="form_unit"),
    path("units/<slug:unit_id>/split/", unit, name="split_unit"),
]
