"""Reads the La Rochelle decision panel's one form."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line
from campaigns.responses import cleaned
from combat.buttons import from_value
from combat.forms.fields import CellsField
from combat.forms.given import modifier_so_far, picks_in, read_given
from combat.la_rochelle.pages.selection import Selection
from combat.la_rochelle.rules.attacks import TICKS
from combat.la_rochelle.rules.commands import (
    MAX_DEED,
    AnyCommand,
    EndTurn,
    Lunge,
    Shoot,
    SomethingElse,
    Step,
    Strike,
    Tested,
)
from combat.la_rochelle.rules.options import Circumstances
from common.dice_box import read_modifier
from sheets.la_rochelle.rules.rolls import MAX_MODIFIER
from sheets.la_rochelle.rules.stats import STATS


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


def read_commands(data: QueryDict) -> tuple[AnyCommand, ...]:
    """The pressed button, with the fields as they are now: they may be newer than the button."""
    if data.get("command") == "something_else":
        values = cleaned(SomethingElseForm(data))
        commands: tuple[AnyCommand, ...] = (SomethingElse(do="something_else", by=values.pop("actor"), **values),)
    else:
        commands = from_value(data.get("command", ""))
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
