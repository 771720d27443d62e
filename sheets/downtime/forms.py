from collections.abc import Iterable, Mapping
from typing import Any, get_args

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line
from campaigns.limits import MAX_FIGURE
from common.errors import Refusal
from common.phrases import phrase
from sheets.la_rochelle.rules.recovery import PARTS
from sheets.models import Character
from sheets.old_world.rules.rolls import Sum
from sheets.old_world.rules.treatment import UNTESTED, WAYS, Healer
from sheets.rules.clock import UNITS, Regimen, Source

DOCTOR = "doctor"


def _one_of(keys: Iterable[str], label: Any = None) -> forms.ChoiceField:
    return forms.ChoiceField(label=label or _("Choice"), choices=[(key, key) for key in keys])


class AdvanceForm(forms.Form):
    count = forms.IntegerField(label=_("How long"), min_value=1, max_value=MAX_FIGURE)
    unit = _one_of(UNITS, _("How long"))


def regimens_in(data: Mapping[str, Any], ids: Iterable[str]) -> dict[str, Regimen]:
    """Of those for whom the form had a row."""

    def source(name: str) -> Source:
        for each in get_args(Source):
            if data.get(name, "given") == each:
                found: Source = each
                return found
        raise Refusal(phrase("That is not on offer. Pick another."))

    return {
        key: Regimen(
            active=f"active-{key}" in data,
            food=source(f"food-{key}"),
            water=source(f"water-{key}"),
            lucky=f"lucky-{key}" in data,
        )
        for key in ids
        if f"row-{key}" in data
    }


class WoundForm(forms.Form):
    part = _one_of(PARTS)


class TreatmentForm(forms.Form):
    way = _one_of(WAYS)
    healer = Line(label=_("Who treats"), max_length=20)
    lucky = forms.BooleanField(required=False)
    target = forms.IntegerField(label=_("The doctor’s skill"), min_value=1, max_value=200, required=False)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        target = values.pop("target", None)
        if values.get("healer") == DOCTOR:
            if target is None and values.get("way") not in UNTESTED:
                raise forms.ValidationError(_("Give the target that the doctor rolls under."))
            values["healer"] = Healer("", Sum(target or 0), Sum(target or 0))
        return values


class StatusForm(forms.Form):
    status = forms.TypedChoiceField(label=_("Choice"), choices=Character.Status.choices, coerce=Character.Status)


class HeirForm(forms.Form):
    name = Line(label=_("Name"), max_length=60)
    experience = forms.BooleanField(required=False)
    kit = forms.BooleanField(required=False)
