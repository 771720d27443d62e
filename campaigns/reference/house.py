"""A house rule as the reference shows it, in the words of the form that sets it."""

from dataclasses import dataclass

from django import forms

from campaigns.forms import HouseRulesForm, OldWorldRulesForm
from campaigns.models import Campaign, Game
from campaigns.rules.house_rules import HouseRules
from campaigns.rules.old_world_rules import OldWorldRules
from campaigns.rules.phrases import phrase


@dataclass(frozen=True)
class Setting:
    """`usual` and `in_fight` are empty unless they differ from the value."""

    label: str
    value: str
    usual: str = ""
    in_fight: str = ""


def rules_of(game: str, campaign: Campaign | None = None) -> HouseRules | OldWorldRules:
    if game == Game.OLD_WORLD:
        return campaign.old_world_rules if campaign else OldWorldRules()
    return campaign.house_rules if campaign else HouseRules()


def _worded(field: forms.Field, value: object) -> str:
    if isinstance(value, bool):
        return str(phrase("yes") if value else phrase("no"))
    return str(dict(getattr(field, "choices", ())).get(value, value))


def setting(name: str, game: str, rules: object, fight_rules: object = None) -> Setting:
    field = (OldWorldRulesForm if game == Game.OLD_WORLD else HouseRulesForm).base_fields[name]
    value = getattr(rules, name)
    others = (getattr(rules_of(game), name), getattr(fight_rules, name, value))
    return Setting(
        str(field.label), _worded(field, value), *("" if each == value else _worded(field, each) for each in others)
    )
