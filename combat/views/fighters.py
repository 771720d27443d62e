"""The GM's dialogs about fighters and units."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import signed_in
from campaigns.ids import new_id
from campaigns.replies import cleaned, done, once
from campaigns.rules.phrases import phrase
from combat import bestiary
from combat.access import encounter_to_run
from combat.buttons import as_value
from combat.forms.fighters import BestiaryForm, CharactersForm, ConditionForm, OverrideForm, QuickFoeForm, UnitForm
from combat.models import Encounter
from combat.pages.cards import card_of, condition_text
from combat.pages.choices import EASINGS
from combat.pages.offers import offer
from combat.rules.la_rochelle.commands import (
    AddCondition,
    AnyCommand,
    FormUnit,
    Grant,
    LiftCondition,
    Override,
    Plain,
    PlainOrder,
    SplitUnit,
)
from combat.rules.la_rochelle.fight import Unit
from combat.rules.la_rochelle.fighter import Fighter
from combat.rules.la_rochelle.narration import combination_text
from combat.services import mustering
from combat.services.bestiary import save_foe
from combat.services.playing import play
from economy.armoury import Rack, rack_of
from sheets.models import Character

BAND = ("side", "count", "hidden", "as_unit")


def _characters_form(encounter: Encounter, data: QueryDict | None = None) -> CharactersForm:
    inside = [fighter.id for fighter in encounter.fight.fighters]
    outside = Character.objects.filter(campaign=encounter.campaign_id).exclude(pk__in=inside).order_by("created")
    return CharactersForm(
        data, fight=encounter.fight, outside=list(outside.values_list("pk", "name")), auto_id="own_%s"
    )


@signed_in
@require_safe
def add(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    fight, rack = encounter.fight, rack_of(gm.campaign_id)
    context = {
        "encounter": encounter,
        "characters": _characters_form(encounter),
        "listed": BestiaryForm(fight=fight, entries=bestiary.entries(gm.campaign_id, rack), auto_id="listed_%s"),
        "quick": QuickFoeForm(fight=fight, rack=rack, auto_id="quick_%s"),
    }
    return render(request, "combat/dialogs/add.html", context)


@signed_in
@require_POST
def add_characters(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    with once(request):
        values = cleaned(_characters_form(encounter, request.POST))
        mustering.add_characters(gm, encounter, values["characters"], values["side"])
    return done()


@signed_in
@require_POST
def add_listed_foes(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    entries = bestiary.entries(gm.campaign_id, rack_of(gm.campaign_id))
    values = cleaned(BestiaryForm(request.POST, fight=encounter.fight, entries=entries))
    foe = entries[values["foe"]]
    with once(request):
        mustering.add_foes(gm, encounter, foe.name, foe.profile, **{name: values[name] for name in BAND})
    return done()


@signed_in
@require_POST
def add_quick_foes(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    form = QuickFoeForm(request.POST, fight=encounter.fight, rack=rack_of(gm.campaign_id))
    values = cleaned(form)
    with once(request):
        mustering.add_foes(gm, encounter, values["name"], form.profile, **{name: values[name] for name in BAND})
        if values["keep"]:
            save_foe(gm, values["name"], form.profile)
    return done()


def _fighter(encounter: Encounter, fighter_id: str) -> Fighter:
    fighter = encounter.fight.find(fighter_id)
    if fighter is None:
        raise Http404
    return fighter


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def fighter(request: HttpRequest, encounter_id: str, fighter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    rack = rack_of(gm.campaign_id)
    if request.method != "POST":
        return render(request, "combat/dialogs/fighter.html", _about(encounter, _fighter(encounter, fighter_id), rack))
    with once(request):
        encounter.refresh_from_db()
        form = OverrideForm(request.POST, fight=encounter.fight, fighter=_fighter(encounter, fighter_id), rack=rack)
        held = set(cleaned(form).values())
        weapons = rack.only(held - set(encounter.fight.weapons))
        play(gm, encounter, Override(do="override", fighter=fighter_id, set=form.changes, weapons=weapons))
    return done()


def _about(encounter: Encounter, who: Fighter, rack: Rack) -> dict[str, Any]:
    fight = encounter.fight
    orders: list[tuple[Any, AnyCommand]] = [
        (phrase("Reveal him"), PlainOrder(do="reveal", fighter=who.id)),
        (phrase("Reveal his whole band"), PlainOrder(do="reveal_band", fighter=who.id)),
        (phrase("The horse bolts"), PlainOrder(do="bolt", fighter=who.id)),
        (phrase("The horse calms down"), PlainOrder(do="calm", fighter=who.id)),
        (phrase("Flee"), Plain(do="flee", by=who.id)),
        (phrase("Surrender"), Plain(do="surrender", by=who.id)),
        (phrase("Remove from the fight"), PlainOrder(do="remove", fighter=who.id)),
    ]
    if not Character.objects.filter(pk=who.id).exists():
        orders.insert(0, (phrase("Hide him"), PlainOrder(do="hide", fighter=who.id)))
    grants = [
        offer(fight, combination_text(ease), Grant(do="grant", fighter=who.id, combination=ease)) for ease in EASINGS
    ]
    return {
        "encounter": encounter,
        "card": card_of(fight, who),
        "orders": [each for label, command in orders if not (each := offer(fight, label, command)).why_not],
        "grants": [each for each in grants if not each.why_not],
        "conditions": [
            (condition_text(each), as_value(LiftCondition(do="lift_condition", fighter=who.id, name=each.name)))
            for each in who.conditions
        ],
        "override": OverrideForm(fight=fight, fighter=who, rack=rack),
        "condition": ConditionForm(auto_id="condition_%s"),
    }


@signed_in
@require_POST
def add_condition(request: HttpRequest, encounter_id: str, fighter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    form = ConditionForm(request.POST)
    cleaned(form)
    with once(request):
        condition = form.condition(encounter.round)
        play(gm, encounter, AddCondition(do="add_condition", fighter=fighter_id, condition=condition))
    return done()


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def unit(request: HttpRequest, encounter_id: str, unit_id: str = "") -> HttpResponse:
    """Forms a unit, or splits the one that is named."""
    gm, encounter = encounter_to_run(request, encounter_id)
    fight = encounter.fight
    old = next((each for each in fight.units if each.id == unit_id), None)
    if unit_id and old is None:
        raise Http404
    among = fight.ranks_of(old) if old else [each for each in fight.seen if each.fighting]
    if request.method != "POST":
        return render(request, "combat/dialogs/unit.html", {"form": UnitForm(among=among), "old": old})
    form = UnitForm(request.POST, among=among)
    new = Unit(id=new_id(), name=cleaned(form)["name"], members=form.ranks)
    split = SplitUnit(do="split_unit", unit=unit_id, members=new.members, id=new.id, name=new.name)
    with once(request):
        play(gm, encounter, split if old else FormUnit(do="form_unit", unit=new))
    return done()
