from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line
from campaigns.limits import ANY_FIGURE
from common import ids
from sheets.la_rochelle.rules.stats import STATS

MAX_AWARD = 200


class CharacterForm(forms.Form):
    name = Line(label=_("Name"), max_length=60)


class StatForm(forms.Form):
    stat = forms.TypedChoiceField(label=_("Stat"), choices=[(key, key) for key in STATS], coerce=STATS.__getitem__)


class RaiseForm(StatForm):
    seen = forms.IntegerField(label=_("Stat"), **ANY_FIGURE)


class AwardForm(forms.Form):
    amount = forms.IntegerField(label=_("Points"), min_value=-MAX_AWARD, max_value=MAX_AWARD)
    reason = Line(label=_("Reason"), max_length=200)

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount == 0:
            raise forms.ValidationError(_("An award of 0 changes nothing."))
        return amount


def ticked(data: QueryDict) -> list[str]:
    """The ids of the characters whom a form names."""
    return [ids.as_sent(each) for each in data.getlist("who")]
