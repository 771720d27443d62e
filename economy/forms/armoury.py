from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line, choices
from economy.rules.la_rochelle.weapons import KINDS, MAX_DAMAGE, SHIELD_FACTORS, contradiction


class WeaponForm(forms.Form):
    name = Line(label=_("What it is called"), max_length=60)
    damage = forms.IntegerField(label=_("Damage"), min_value=0, max_value=MAX_DAMAGE, initial=2)
    kind = forms.ChoiceField(label=_("Kind"), choices=choices(KINDS))
    shield_factor = forms.TypedChoiceField(
        label=_("Damage to shields"),
        choices=choices({str(factor): label for factor, label in SHIELD_FACTORS.items()}),
        coerce=float,
    )
    blocks = forms.BooleanField(label=_("Can block"), required=False)
    blocks_off_hand = forms.BooleanField(label=_("Blocks from the off hand too"), required=False)
    two_handed = forms.BooleanField(label=_("Two-handed"), required=False)
    long = forms.BooleanField(label=_("Long: reaches 2 cells"), required=False)
    missile = forms.BooleanField(label=_("Shoots"), required=False)
    reloads = forms.BooleanField(label=_("Takes a lunge to reload"), required=False)
    offered = forms.BooleanField(label=_("Offered on sheets"), required=False, initial=True)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if reason := contradiction(values):
            raise forms.ValidationError(str(reason))
        return values | {"blocks": values["blocks"] or values["blocks_off_hand"]}
