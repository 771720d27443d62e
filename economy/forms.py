"""The forms that move coins, and that add, move, edit and repair things."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import LineField, worded
from campaigns.limits import MAX_FIGURE
from campaigns.services.rolls import SecureDice
from common.errors import Refusal
from economy.models import Inventory
from economy.rules.goods import CRAFTS, LOCATIONS, MAX_NAME, MAX_WEIGHT, Goods, Holds, Location
from economy.rules.kit import MAX_COUNT, MAX_NOTE, MOUNT_WOUNDS, Kit, Measures, Thing
from economy.rules.ledger import MAX_REASON
from economy.rules.money import CROWNS, Coinage, Coins, Roll, roll_amount

EXAMPLE = Coins(3, 4, 5)


class Amount(LineField):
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


def reason() -> LineField:
    return LineField(label=_("What for"), max_length=MAX_REASON, required=False)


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


class PicksForm(MoneyForm):
    """The fields that are sent with the ticked things."""

    count = how_many(required=False, max_value=MAX_FIGURE)
    to = LineField(max_length=MAX_NAME, required=False)
    place = LineField(label=_("Where"), max_length=MAX_NAME, required=False)


class ListedThingForm(MoneyForm):
    count = how_many(initial=1)
    craft = forms.ChoiceField(label=_("Craftsmanship"), choices=worded(CRAFTS), initial="common")


class OwnThingForm(MoneyForm):
    name = LineField(label=_("What it is called"), max_length=MAX_NAME)
    count = how_many(initial=1)
    weight = forms.IntegerField(label=_("Weight of one"), min_value=0, max_value=MAX_WEIGHT, required=False)
    value = Amount(label=_("Worth of one"), required=False)
    nature = forms.ChoiceField(
        label=_("What it is"),
        choices=[
            ("plain", _("A plain thing")),
            ("wearable", _("Something to wear")),
            ("container", _("A container")),
            ("sheet", _("A letter or a map")),
            ("apart", _("An animal or a cart")),
        ],
    )
    size = forms.IntegerField(label=_("Holds, if a container"), min_value=1, max_value=MAX_WEIGHT, required=False)
    note = LineField(label=_("Note"), max_length=MAX_NOTE, required=False)

    def __init__(self, data: Any, measures: Measures, *, gm: bool) -> None:
        super().__init__(data, measures.coinage, auto_id="own-%s")
        self.drop(*(() if measures.load_rules else ("weight", "size")), *(() if gm else ("value",)))

    @staticmethod
    def thing(values: dict[str, Any]) -> Thing:
        nature = values["nature"]
        goods = Goods(
            name=values["name"],
            weight=values.get("weight") or 0,
            wearable=nature in ("wearable", "container"),
            sheet=nature == "sheet",
            apart=nature == "apart",
            holds=Holds(amount=values.get("size")) if nature in ("container", "apart") else None,
        )
        return Thing(own=goods, count=values["count"], value=pennies(values.get("value")), note=values["note"])


class ThingForm(MoneyForm):
    """Edits one thing. It shows only the fields that the thing has and the member may set."""

    name = LineField(label=_("Its own name"), max_length=MAX_NAME, required=False)
    note = LineField(label=_("Note"), max_length=MAX_NOTE, required=False)
    weight = forms.IntegerField(label=_("Weight of one"), min_value=0, max_value=MAX_WEIGHT)
    full = forms.BooleanField(label=_("It is filled"), required=False)
    value = Amount(label=_("Worth of one, if not the list’s"), required=False, zero=True)
    size = forms.IntegerField(label=_("Holds, if not the usual"), min_value=0, max_value=MAX_WEIGHT, required=False)
    wounds_lost = forms.IntegerField(label=_("Wounds lost by the mount"), min_value=0, max_value=MOUNT_WOUNDS)

    def __init__(self, data: Any, kit: Kit, thing: Thing, *, gm: bool) -> None:
        goods, coinage, weighed = kit.goods(thing), kit.measures.coinage, bool(kit.measures.load_rules)
        self.thing = thing
        initial = vars(thing) | {"weight": goods.weight, "value": written(thing.value, coinage)}
        super().__init__(data, coinage, initial=initial)
        shown: dict[str, object] = {"weight": thing.own and weighed, "full": goods.full_weight is not None}
        shown |= {"value": gm, "size": gm and goods.holds and weighed, "wounds_lost": gm and goods.mount}
        self.drop(*(name for name, wanted in shown.items() if not wanted))
        for location, label in LOCATIONS.items() if gm else ():
            if points := sum(layer.points for layer in goods.armour if location in layer.covers):
                self.fields[location] = forms.IntegerField(
                    label=_("Points lost: %(where)s") % {"where": label},
                    min_value=0,
                    max_value=points,
                    initial=min(points, thing.damage.count(location)),
                )

    def changes(self, values: dict[str, Any]) -> dict[str, Any]:
        changes = {name: values[name] for name in self.changed_data}
        if "value" in changes:
            changes["value"] = pennies(changes["value"])
        if "weight" in changes and self.thing.own:
            changes["own"] = replace(self.thing.own, weight=changes.pop("weight"))
        if LOCATIONS.keys() & changes.keys():
            lost: dict[Location, int] = {each: changes.pop(each, self.thing.damage.count(each)) for each in LOCATIONS}
            changes["damage"] = tuple(sorted(each for each, points in lost.items() for _point in range(points)))
        return changes


class RepairForm(MoneyForm):
    cost = Amount(label=_("What it costs"), required=False, zero=True, help_text=_("Leave it empty if it is free."))
