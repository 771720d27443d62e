"""The forms that add, move, edit and repair things."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line, worded
from campaigns.limits import MAX_FIGURE
from economy.forms.money import Amount, MoneyForm, how_many, pennies, written
from economy.rules.armour import LOCATIONS, Location
from economy.rules.goods import CRAFTS, MAX_NAME, MAX_WEIGHT, Goods, Holds
from economy.rules.kit import Kit
from economy.rules.things import MAX_NOTE, Measures, Thing


class PicksForm(MoneyForm):
    """The fields that are sent with the ticked things."""

    count = how_many(required=False, max_value=MAX_FIGURE)
    to = Line(max_length=MAX_NAME, required=False)
    place = Line(label=_("Where"), max_length=MAX_NAME, required=False)


class ListedThingForm(MoneyForm):
    count = how_many(initial=1)
    craft = forms.ChoiceField(label=_("Craftsmanship"), choices=worded(CRAFTS), initial="common")


class OwnThingForm(MoneyForm):
    name = Line(label=_("What it is called"), max_length=MAX_NAME)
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
    note = Line(label=_("Note"), max_length=MAX_NOTE, required=False)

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

    name = Line(label=_("Its own name"), max_length=MAX_NAME, required=False)
    note = Line(label=_("Note"), max_length=MAX_NOTE, required=False)
    weight = forms.IntegerField(label=_("Weight of one"), min_value=0, max_value=MAX_WEIGHT)
    full = forms.BooleanField(label=_("It is filled"), required=False)
    value = Amount(label=_("Worth of one, if not the list’s"), required=False, zero=True)
    size = forms.IntegerField(label=_("Holds, if not the usual"), min_value=0, max_value=MAX_WEIGHT, required=False)

    def __init__(self, data: Any, kit: Kit, thing: Thing, *, gm: bool) -> None:
        goods, coinage, weighed = kit.goods(thing), kit.measures.coinage, bool(kit.measures.load_rules)
        self.thing = thing
        initial = vars(thing) | {"weight": goods.weight, "value": written(thing.value, coinage)}
        super().__init__(data, coinage, initial=initial)
        shown: dict[str, object] = {"weight": thing.own and weighed, "full": goods.full_weight is not None}
        shown |= {"value": gm, "size": gm and goods.holds and weighed}
        self.drop(*(name for name, wanted in shown.items() if not wanted))
        for location, label in LOCATIONS.items() if gm else ():
            if points := sum(layer.points for layer in goods.armour if location in layer.covers):
                self.fields[location] = forms.IntegerField(
                    label=_("Points lost: %(where)s") % {"where": label},
                    min_value=0,
                    max_value=points,
                    initial=min(points, thing.damage.count(location)),
                )
        # A field that he left alone must not undo what somebody else has done to it meanwhile.
        for field in self.fields.values():
            field.show_hidden_initial = True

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
