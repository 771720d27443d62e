from django import forms
from django.utils.translation import gettext_lazy as _

from economy.forms.fields import Amount, MoneyForm, how_many, reason, ticks


class SumForm(MoneyForm):
    amount = Amount(label=_("Amount"))
    reason = reason()


class GiftForm(SumForm):
    taker_id = forms.ChoiceField(label=_("To whom"))
    field_order = ["amount", "taker_id"]


class ExchangeForm(MoneyForm):
    amount = Amount(label=_("These coins"))
    into = forms.ChoiceField(label=_("Change into"))


class SplitForm(MoneyForm):
    amount = Amount(label=_("Amount"), required=False, help_text=_("Leave it empty to split all that is in the pot."))
    found = forms.BooleanField(label=_("It was just found, and is not in the pot yet"), required=False)
    among = ticks(_("Among"))
    change = forms.BooleanField(label=_("Break coins so that it comes out even"), required=False, initial=True)
    reason = reason()


class RoundForm(MoneyForm):
    kind = forms.ChoiceField(
        label=_("What is due"), choices=[("upkeep", _("Upkeep: each pays")), ("wages", _("Wages: each is paid"))]
    )
    amount = Amount(label=_("Amount for each"))
    times = how_many(label=_("Times: days, weeks or nights"), initial=1, max_value=1000)
    among = ticks(_("Who"))
    from_the_pot = forms.BooleanField(label=_("The party’s pot pays"), required=False)
    reason = reason()
