"""Reads the La Rochelle decision panel's one form."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line
from campaigns.responses import cleaned
from combat.buttons import UNKNOWN, commands_in
from combat.forms.fields import CellsField
from combat.forms.given import modifier_so_far, picks_in, read_given
from combat.la_rochelle.pages.selection import Selection
from combat.la_rochelle.rules.attacks import TICKS
from combat.la_rochelle.rules.commands import (
    MAX_DEED,
    AddCondition,
    AnyCommand,
    ChangeRules,
    EndTurn,
    FormUnit,
    Join,
    Lunge,
    Override,
    Plain,
    Shoot,
    SomethingElse,
    SplitUnit,
    Step,
    Strike,
    Tested,
)
from combat.la_rochelle.rules.game import ENGINE
from combat.la_rochelle.rules.options import Circumstances
from combat.rules.commands import AddLabel, Resize
from common.dice_box import read_modifier
from common.errors import Refusal
from sheets.la_rochelle.rules.rolls import MAX_MODIFIER
from sheets.la_rochelle.rules.stats import STATS

# Their forms check the GM's words, make the ids, and look up the campaign's sheets and weapons.
WITH_OWN_FORMS = (AddCondition, AddLabel, ChangeRules, FormUnit, Join, Override, Resize, SomethingElse, SplitUnit)


class SomethingElseForm(forms.Form):
    actor = forms.CharField(label=_("Fighter"), max_length=60)
    deed = Line(label=_("Something else"), max_length=MAX_DEED)
    stat = forms.TypedChoiceField(
        label=_("Test"), choices=[(key, key) for key in STATS], required=False, empty_value=None
    )
    free = forms.BooleanField(required=False)


class CellForm(forms.Form):
    cell = CellsField(label=_("Cell"), required=False)


def _circumstances(data: QueryDict, modifier: int) -> Circumstances:
    ticked = data.getlist("tick")
    return Circumstances(
        modifier=modifier,
        behind="behind" in ticked,
        at_reach="at_reach" in ticked,
        distant="distant" in ticked,
        ticks=tuple(tick for tick in TICKS if tick in ticked) if data.get("ticks_for") else None,
    )


def read_selection(data: QueryDict, *, gm: bool) -> Selection:
    modifier = modifier_so_far(data, MAX_MODIFIER) if gm else 0
    return Selection(**picks_in(data), given=_circumstances(data, modifier))


def _pressed(value: str) -> tuple[AnyCommand, ...]:
    """Reads a button's value, and refuses what no button gives."""
    commands = commands_in(value, ENGINE)
    match commands:
        case (Step(), Strike() | Plain(do="unit_lunge")):
            return commands
        case (command,) if not isinstance(command, WITH_OWN_FORMS):
            return commands
    raise Refusal(UNKNOWN)


def read_commands(data: QueryDict) -> tuple[AnyCommand, ...]:
    """Returns the pressed button's commands, updated from the fields, which may be newer than the button."""
    if data.get("command") == "something_else":
        values = cleaned(SomethingElseForm(data))
        commands: tuple[AnyCommand, ...] = (SomethingElse(do="something_else", by=values.pop("actor"), **values),)
    else:
        commands = _pressed(data.get("command", ""))
    given = _circumstances(data, read_modifier(data.get("modifier", ""), MAX_MODIFIER))
    return tuple(replace(command, **_from_fields(command, data, given)) for command in commands)


def _from_fields(command: AnyCommand, data: QueryDict, given: Circumstances) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if isinstance(command, Tested):
        fields["modifier"] = given.modifier
    if isinstance(command, Strike):
        fields["behind"] = given.behind
    if isinstance(command, Lunge):
        fields["at_reach"] = given.at_reach
    if isinstance(command, Shoot):
        fields |= {"ticks": given.ticks, "distant": given.distant}
    if isinstance(command, EndTurn):
        fields["facing"] = read_given(data).facing
    if isinstance(command, Step) and command.to is None:
        fields["to"] = next(iter(cleaned(CellForm(data))["cell"]), None)
    return fields
