"""A form with one list for each clause of the orders' sentence."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import pgettext_lazy

from campaigns.forms import worded
from campaigns.models import Game
from campaigns.responses import cleaned
from combat.la_rochelle.rules.standing_orders import BLOCKS, FIRSTS, MISSES
from combat.old_world.rules.standing_orders import DEFENCES, FATES, FORTUNES
from combat.rules.standing_orders import CONDUCTS, WHEN, BareOrders
from common.phrases import Name


def _clause(label: Any, clauses: Mapping[Any, Name]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=worded(clauses))


class OrdersForm(forms.Form):
    conduct = _clause(pgettext_lazy("orders", "On a turn"), CONDUCTS)
    when = _clause(pgettext_lazy("orders", "When these orders act"), WHEN)

    def __init__(self, orders: BareOrders, data: QueryDict | None = None) -> None:
        super().__init__(data, initial=asdict(orders), auto_id="orders_%s")
        self._before = orders

    @property
    def orders(self) -> BareOrders:
        return replace(self._before, **cleaned(self))


class LaRochelleForm(OrdersForm):
    block = _clause(pgettext_lazy("orders", "When hit"), BLOCKS)
    first = _clause(pgettext_lazy("orders", "Of several blows"), FIRSTS)
    miss = _clause(pgettext_lazy("orders", "When missed"), MISSES)
    field_order = ("when", "block", "first", "miss")


class OldWorldForm(OrdersForm):
    defence = _clause(pgettext_lazy("orders", "When hit"), DEFENCES)
    fortune = _clause(pgettext_lazy("orders", "Fortune"), FORTUNES)
    fate = _clause(pgettext_lazy("orders", "Fate"), FATES)
    field_order = ("when", "defence", "fortune", "fate")


FORMS: dict[str, type[OrdersForm]] = {Game.LA_ROCHELLE: LaRochelleForm, Game.OLD_WORLD: OldWorldForm}
