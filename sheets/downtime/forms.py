from collections.abc import Iterable, Mapping
from typing import Any, get_args

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.forms import LineField
from campaigns.limits import MAX_FIGURE
from common.errors import Refusal
from common.ids import as_sent
from common.phrases import phrase
from sheets.models import Character
from sheets.rules.clock import UNITS, Regimen, Source


class AdvanceForm(forms.Form):
    count = forms.IntegerField(label=_("How long"), min_value=1, max_value=MAX_FIGURE)
    unit = forms.ChoiceField(label=_("How long"), choices=[(key, key) for key in UNITS])


def regimens_in(data: Mapping[str, Any], ids: Iterable[str]) -> dict[str, Regimen]:
    """Reads the regimens of those for whom the form had a row."""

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


class StatusForm(forms.Form):
    status = forms.TypedChoiceField(label=_("Choice"), choices=Character.Status.choices, coerce=Character.Status)


class HeirForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60)
    experience = forms.BooleanField(required=False)
    kit = forms.BooleanField(required=False)


def ticked(data: QueryDict) -> list[str]:
    """The ids of the characters whom a form names."""
    return [as_sent(each) for each in data.getlist("who")]


class BaseAwardForm(forms.Form):
    """A game adds `amount`, with its own label and limits."""

    field_order = ["amount"]
    reason = LineField(label=_("Reason"), max_length=200)

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount == 0:
            raise forms.ValidationError(_("An award of 0 changes nothing."))
        return amount
