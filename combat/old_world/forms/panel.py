"""Reads the Old World decision panel's one form."""

from dataclasses import replace
from typing import Any, get_args

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.forms import LineField
from campaigns.responses import cleaned
from combat.forms import CellsField
from combat.old_world.pages.offers import Selection
from combat.old_world.rules import commands as do
from combat.old_world.rules.commands import MAX_DEED, AnyCommand, Pace
from combat.old_world.rules.fighter import MAX_ATTACKS
from combat.old_world.rules.game import ENGINE
from combat.old_world.rules.labels import TICKS
from combat.old_world.rules.options import Circumstances, Magic
from combat.panel_input import UNKNOWN, commands_in, modifier_so_far, picks_in
from combat.rules.battlefield import Cell
from combat.rules.commands import AddLabel, Resize
from common.dice import read_modifier
from common.errors import Refusal
from sheets.old_world.rules.casting import MAX_DICE
from sheets.old_world.rules.effects import LOCATIONS
from sheets.old_world.rules.rolls import MAX_MODIFIER

# Their forms check people's words, make the ids, and look up the campaign's sheets and weapons.
WITH_OWN_FORMS = (do.AddCondition, AddLabel, do.ChangeRules, do.Join, do.Override, Resize, do.UseSkill)


class DeedForm(forms.Form):
    actor = forms.CharField(label=_("Fighter"), max_length=60)


class HandsForm(DeedForm):
    weapon = forms.CharField(label=_("Weapon"), max_length=250, required=False, empty_value=None)
    off_hand = forms.CharField(label=_("Off hand"), max_length=250, required=False, empty_value=None)


class SkillForm(DeedForm):
    deed = LineField(label=_("Something else"), max_length=MAX_DEED, required=False)
    test = forms.CharField(label=_("Test"), max_length=200, required=False, empty_value=None)
    halves = forms.IntegerField(label=_("It takes"), min_value=0, max_value=2)


class JumpDownForm(DeedForm):
    yards = forms.IntegerField(label=_("Yards"), min_value=1, max_value=1000)


def _cell(data: QueryDict, name: str) -> Cell | None:
    form = forms.Form(data)
    form.fields[name] = CellsField(label=_("Cell"), required=False)
    return next(iter(cleaned(form)[name]), None)


def _circumstances(data: QueryDict, modifier: int) -> Circumstances:
    return Circumstances(
        modifier=modifier,
        ticks=tuple(tick for tick in TICKS if tick in data.getlist("tick")),
        location=next((each for each in LOCATIONS if each == data.get("location")), None),
    )


def _magic(data: QueryDict) -> Magic:
    return Magic(
        on=data.get("spell_on", ""),
        count=next((count for count in range(1, MAX_DICE + 1) if str(count) == data.get("count")), None),
        ingredient="ingredient" in data,
        dark="dark" in data,
    )


def read_selection(data: QueryDict, *, gm: bool) -> Selection:
    modifier = modifier_so_far(data, MAX_MODIFIER) if gm else 0
    return Selection(
        **picks_in(data),
        pace=next((pace for pace in get_args(Pace) if pace == data.get("pace")), "move"),
        given=_circumstances(data, modifier),
        magic=_magic(data),
    )


def _pressed(data: QueryDict) -> tuple[AnyCommand, ...]:
    value = data.get("command", "")
    if value == "use_skill":
        values = cleaned(SkillForm(data))
        return (do.UseSkill(do="use_skill", by=values.pop("actor"), **values),)
    if value == "ready":
        values = cleaned(HandsForm(data))
        return (do.Ready(do="ready", by=values.pop("actor"), **values),)
    if value == "jump_down":
        values = cleaned(JumpDownForm(data))
        return (do.JumpDown(do="jump_down", by=values["actor"], yards=values["yards"], to=_cell(data, "land_on")),)
    commands = commands_in(value, ENGINE)
    match commands:
        case (
            do.Plain(do="aim") | do.Reload() | do.Move(do="move") | do.PlainTest(do="channel"),
            do.Strike() | do.Cast(),
        ):
            return commands
        case (command,) if not isinstance(command, WITH_OWN_FORMS):
            return commands
    raise Refusal(UNKNOWN)


def read_commands(data: QueryDict) -> tuple[AnyCommand, ...]:
    """Returns the pressed button's commands, updated from the fields, which may be newer than the button."""
    *lead_up, last = _pressed(data)
    given = _circumstances(data, read_modifier(data.get("modifier", ""), MAX_MODIFIER))
    return (*lead_up, replace(last, **_from_fields(last, data, given)))


def _from_fields(command: AnyCommand, data: QueryDict, given: Circumstances) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if isinstance(command, do.Tested):
        fields["modifier"] = given.modifier
    if isinstance(command, do.Strike):
        fields |= {"ticks": given.ticks, "location": given.location}
        later = [each for each in data.getlist("blow_on")[: MAX_ATTACKS - 1] if command.do == "swift_attack"]
        if command.target and any(later):
            blows = [each[:60] or command.target for each in later[: len(later) - command.lightning_parry]]
            fields["targets"] = (command.target, *blows)
    if isinstance(command, do.Cast) and (magic := _magic(data)).count:
        fields |= {"count": magic.count, "ingredient": magic.ingredient, "dark": magic.dark}
    if isinstance(command, do.Move) and command.to is None:
        fields["to"] = _cell(data, "cell")
    if isinstance(command, do.Manoeuvre):
        fields["to"] = _cell(data, "push_to") or command.to
    return fields
