from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.limits import ANY_FIGURE
from sheets.downtime.forms import BaseAwardForm
from sheets.la_rochelle.rules.recovery import PARTS
from sheets.la_rochelle.rules.stats import STATS

MAX_AWARD = 200


class StatForm(forms.Form):
    stat = forms.TypedChoiceField(label=_("Stat"), choices=[(key, key) for key in STATS], coerce=STATS.__getitem__)


class RaiseForm(StatForm):
    seen = forms.IntegerField(label=_("Stat"), **ANY_FIGURE)


class WoundForm(forms.Form):
    part = forms.ChoiceField(label=_("Choice"), choices=[(key, key) for key in PARTS])


class AwardForm(BaseAwardForm):
    amount = forms.IntegerField(label=_("Points"), min_value=-MAX_AWARD, max_value=MAX_AWARD)
