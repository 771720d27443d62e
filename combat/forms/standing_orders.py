"""A form with one list for each clause of the orders' sentence."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import pgettext_lazy

from campaigns.forms import worded
from campaigns.responses import cleaned
from combat.rules.standing_orders import CONDUCTS, WHEN, BareOrders
from common.phrases import Name


def clause_field(label: Any, clauses: Mapping[Any, Name]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=worded(clauses))


class OrdersForm(forms.Form):
    conduct = clause_field(pgettext_lazy("orders", "On a turn"), CONDUCTS)
    when = clause_field(pgettext_lazy("orders", "When these orders act"), WHEN)

    def __init__(self, orders: BareOrders, data: QueryDict | None = None) -> None:
        super().__init__(data, initial=asdict(orders), auto_id="orders_%s")
        self._before = orders

    @property
    def orders(self) -> BareOrders:
        return replace(self._before, **cleaned(self))
