"""The field for an amount of money, and the forms that move coins."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.dice import SecureDice
from campaigns.forms import Line, worded
from common.errors import Refusal
from economy.models import Inventory
from economy.rules.amounts import Roll, roll_amount
from economy.rules.dealings import MAX_REASON
from economy.rules.money import CROWNS, Coinage, Coins
from economy.rules.things import MAX_COUNT

EXAMPLE = Coins(3, 4, 5)


class Amount(Line):
    """A sum of money, cleaned to `Coins` or None. Dice in it are rolled, and the view logs the form's `rolls`."""

    coinage = CROWNS
    rolls: Sequence[Roll] = ()

    def __init__(self, *, zero: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.zero = zero

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off", "autocapitalize": "none"}

    def clean(self, value: Any) -> Coins | None:
        typed = super().clean(value)
        if not typed:
            return None
        try:
            coins, self.rolls = roll_amount(typed, self.coinage, SecureDice(), zero=self.zero)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal.reason)) from refusal
        return coins


class MoneyForm(forms.Form):
    """A form whose amounts are read in the game's coins."""

    def __init__(self, data: Any = None, coinage: Coinage = CROWNS, **options: Any) -> None:
        super().__init__(data, **options)
        for field in self.fields.values():
            if isinstance(field, Amount):
                field.coinage = coinage
                if field.required:
                    field.widget.attrs |= {"placeholder": coinage.coins(EXAMPLE), "autofocus": True}

    @property
    def rolls(self) -> list[Roll]:
        return [roll for field in self.fields.values() if isinstance(field, Amount) for roll in field.rolls]

    def offer(self, name: str, choices: Iterable[tuple[str, object]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(key, str(label)) for key, label in choices]

    def offer_owners(self, name: str, owners: Iterable[Inventory]) -> None:
        self.offer(name, ((owner.pk, owner.label) for owner in owners))

    def drop(self, *names: str) -> None:
        for name in names:
            del self.fields[name]


def reason() -> Line:
    return Line(label=_("What for"), max_length=MAX_REASON, required=False)


def how_many(**options: Any) -> forms.IntegerField:
    usual: dict[str, Any] = {"label": _("How many"), "min_value": 1, "max_value": MAX_COUNT}
    return forms.IntegerField(**usual | options)


def ticks(label: Any, names: Mapping[Any, object] | None = None, *, required: bool = False) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label, choices=worded(names or {}), required=required, widget=forms.CheckboxSelectMultiple
    )


def pennies(amount: Coins | None) -> int | None:
    return None if amount is None else amount.pennies


def written(amount: int | None, coinage: Coinage = CROWNS) -> str:
    return "" if amount is None else str(coinage.amount(amount))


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
