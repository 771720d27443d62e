"""Fields and widgets that the fights' forms share."""

import re
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line
from combat.protocols import SomeFight
from combat.rules.battlefield import MAX_SIZE
from combat.rules.grid import Cell
from combat.rules.setup import FOES, PLAYERS, side_label
from common.errors import Refusal
from common.phrases import phrase


class LongSelect(forms.Select):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or ()
        options = ((key, " selected" * (str(key) in chosen), label) for key, label in self.choices)
        listed = format_html_join("", '<option value="{}"{}>{}</option>', options)
        return format_html(
            '<select name="{}"{}>{}</select>', name, flatatt(self.build_attrs(self.attrs, attrs)), listed
        )


class ManyTicks(forms.CheckboxSelectMultiple):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or ()
        ticks = ((name, key, " checked" * (str(key) in chosen), label) for key, label in self.choices)
        row = '<div><label><input type="checkbox" name="{}" value="{}"{}> {}</label></div>'
        return format_html("<div>{}</div>", format_html_join("", row, ticks))


class CellsField(forms.Field):
    """Cells as the map sends them: `3,4 3,5`."""

    def to_python(self, value: Any) -> tuple[Cell, ...]:
        found = [re.fullmatch(r"([0-9]{1,3}),([0-9]{1,3})", word) for word in (value or "").split()]
        if not all(found) or len(found) > MAX_SIZE**2:
            raise forms.ValidationError(_("That is not a cell of the map."))
        return tuple(dict.fromkeys((int(match[1]), int(match[2])) for match in found if match))


def side_choices(fight: SomeFight) -> list[tuple[str, str]]:
    return [(side, str(side_label(side))) for side in dict.fromkeys((PLAYERS, FOES, *fight.sides))]


class SideForm(forms.Form):
    """Asks for one of the fight's sides, or the name of a new one."""

    side = forms.ChoiceField(label=_("Side"), initial=FOES)
    new_side = Line(label=_("Or a new side"), max_length=40, required=False)

    def __init__(self, *args: Any, fight: SomeFight, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sides = side_choices(fight)
        set_choices(self, "side", self.sides)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if name := values.pop("new_side", ""):
            values["side"] = next((side for side, label in self.sides if label.casefold() == name.casefold()), name)
        return values


def set_choices(form: forms.Form, name: str, choices: Any) -> None:
    field = form.fields[name]
    if isinstance(field, forms.ChoiceField):
        field.choices = choices


def remember_shown(form: forms.Form) -> None:
    """Makes each field send back the value that it showed, so that only the GM's edits are applied."""
    for field in form.fields.values():
        field.show_hidden_initial = True


def _is_outdated(form: forms.Form, name: str) -> bool:
    field = form.fields[name]
    shown = field.hidden_widget().value_from_datadict(form.data, form.files, form.add_initial_prefix(name))
    try:
        return field.has_changed(field.to_python(shown), form.initial[name])
    except forms.ValidationError:
        return True


def changes_in(form: forms.Form) -> dict[str, Any]:
    """Returns the edited values. Refuses if the fight has changed one of those fields since the form was opened."""
    changed = {name: form.cleaned_data[name] for name in form.changed_data}
    for name in changed:
        if _is_outdated(form, name) and changed[name] != form.initial[name]:
            label = form.fields[name].label
            raise Refusal(phrase("{field} has changed since you opened this. Open it again.", field=label), "stale")
    if not changed:
        raise Refusal(phrase("Nothing was changed."))
    return changed
