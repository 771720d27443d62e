"""La Rochelle's forms and panels."""

from dataclasses import asdict, replace
from typing import Any

from django.http import QueryDict

from campaigns.la_rochelle.rules import FightRules
from campaigns.models import Member
from campaigns.responses import cleaned
from combat import bestiary
from combat.buttons import as_value
from combat.engines import LA_ROCHELLE
from combat.forms.encounters import RulesForm
from combat.la_rochelle.forms.fighters import (
    BestiaryForm,
    ConditionForm,
    FoeForm,
    OverrideForm,
    QuickFoeForm,
    values_of,
)
from combat.la_rochelle.forms.panel import read_commands as read_commands
from combat.la_rochelle.forms.panel import read_selection
from combat.la_rochelle.pages.cards import card_of, condition_text
from combat.la_rochelle.pages.choices import EASINGS, choices
from combat.la_rochelle.pages.offers import offer
from combat.la_rochelle.rules.commands import (
    AddCondition,
    AnyCommand,
    Grant,
    LiftCondition,
    Override,
    Plain,
    PlainOrder,
)
from combat.la_rochelle.rules.narration import combination_text
from combat.la_rochelle.rules.options import Circumstances
from combat.models import Encounter
from combat.rules.battlefield import BRUSHES as BRUSHES
from combat.services.bestiary import save_foe as save_foe
from common.phrases import phrase
from economy.la_rochelle.weapons import weapon_list_of
from sheets.models import Character

TEMPLATES = "combat"


def panel(member: Member, encounter: Encounter, data: QueryDict, *, rolled: bool = False) -> str:
    selection = read_selection(data, gm=member.is_gm)
    return choices(member, encounter, replace(selection, given=Circumstances(), ticks_for="") if rolled else selection)


def rules_form(encounter: Encounter, data: QueryDict | None = None) -> RulesForm:
    return RulesForm(data, initial=asdict(encounter.fight.settings))


def settings_from(values: dict[str, Any]) -> FightRules:
    return FightRules(**values)


def entries(campaign_id: str) -> dict[str, bestiary.Entry]:
    return bestiary.entries(campaign_id, weapon_list_of(campaign_id))


def foe_form(campaign_id: str, entry: bestiary.Entry | None, data: QueryDict | None = None) -> FoeForm:
    initial = values_of(entry.profile) | {"name": entry.name} if entry else {}
    return FoeForm(data, rack=weapon_list_of(campaign_id), initial=initial)


def listed_form(encounter: Encounter, data: QueryDict | None = None) -> BestiaryForm:
    return BestiaryForm(data, fight=encounter.fight, entries=entries(encounter.campaign_id), auto_id="listed_%s")


def quick_form(encounter: Encounter, data: QueryDict | None = None) -> QuickFoeForm:
    return QuickFoeForm(data, fight=encounter.fight, rack=weapon_list_of(encounter.campaign_id), auto_id="quick_%s")


def override(encounter: Encounter, fighter_id: str, data: QueryDict) -> Override:
    fight, rack = encounter.fight_in(LA_ROCHELLE), weapon_list_of(encounter.campaign_id)
    form = OverrideForm(data, fight=fight, fighter=fight.fighter(fighter_id), rack=rack)
    held = set(cleaned(form).values())
    return Override(do="override", fighter=fighter_id, set=form.changes, weapons=rack.only(held - set(fight.weapons)))


def condition(encounter: Encounter, fighter_id: str, data: QueryDict) -> AddCondition:
    form = ConditionForm(data)
    cleaned(form)
    return AddCondition(do="add_condition", fighter=fighter_id, condition=form.condition(encounter.round))


def about(encounter: Encounter, fighter_id: str) -> dict[str, Any]:
    fight, rack = encounter.fight_in(LA_ROCHELLE), weapon_list_of(encounter.campaign_id)
    who = fight.fighter(fighter_id)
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
