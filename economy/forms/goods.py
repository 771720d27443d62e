"""The GM's editor of goods. It has a form for each part that the goods have: a weapon's blow, a layer of armour."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line, worded
from campaigns.replies import cleaned
from economy.forms.fields import Amount, MoneyForm, pennies, ticks, written
from economy.rules.goods import MAX_LOT, MAX_NAME, MAX_WEIGHT, SECTIONS, UNITS, Catalogue, Goods
from economy.rules.old_world import weapons
from economy.rules.old_world.armour import LOCATIONS, MATERIALS, MAX_POINTS


def _number(label: Any, low: int, high: int, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=high, required=required)


def _tick(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class GoodsForm(MoneyForm):
    title = ""
    name = Line(label=_("What it is called"), max_length=MAX_NAME)
    section = forms.ChoiceField(
        label=_("Section"), choices=worded({key: name for key, name in SECTIONS.items() if key != "services"})
    )
    weight = _number(_("Weight of one"), 0, MAX_WEIGHT)
    price = Amount(label=_("Price"), required=False, zero=True)
    price_to = Amount(label=_("Other end of its range"), required=False, zero=True)
    lot = _number(_("The price is for so many"), 1, MAX_LOT)
    full_weight = _number(_("Weight when full"), 0, MAX_WEIGHT, required=False)
    wearable = _tick(_("Can be worn or slung"))
    offered = _tick(_("In the price list that players see"))


class HoldsForm(MoneyForm):
    title = _("As a container")
    amount = _number(_("Holds"), 0, MAX_WEIGHT, required=False)
    unit = forms.ChoiceField(label=_("Counted in"), choices=worded(UNITS))


class MountForm(MoneyForm):
    title = _("As a mount")
    strength = _number(_("Strength"), 1, 100)
    movement = _number(_("Movement"), 1, 20)


class ArmForm(MoneyForm):
    title = _("As a weapon")
    group = forms.ChoiceField(label=_("Weapon group"), choices=worded(weapons.GROUPS))
    hands = forms.TypedChoiceField(label=_("Hands that it takes"), choices=[(1, "1"), (2, "2")], coerce=int)


class BlowForm(MoneyForm):
    title = _("In melee")
    damage = _number(_("Damage"), -weapons.MAX_DAMAGE, weapons.MAX_DAMAGE, required=False)
    adds_sb = _tick(_("Added to the Strength Bonus"))
    qualities = ticks(_("Qualities"), weapons.QUALITIES)


class ShotForm(BlowForm):
    title = _("Shot or thrown")
    short = _number(_("Short range, yards"), 1, weapons.MAX_RANGE)
    long = _number(_("Long range, yards"), 1, weapons.MAX_RANGE, required=False)
    reload = _number(_("Half actions to reload"), 0, weapons.MAX_RELOAD)
    magazine = _number(_("Shots in its magazine"), 1, weapons.MAX_MAGAZINE)
    refill = _number(_("Half actions to refill it"), 0, weapons.MAX_RELOAD)
    ammunition = ticks(_("Each shot uses"))
    field_order = ["damage", "short", "long", "reload", "magazine", "refill"]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("long") and values["long"] < values.get("short", 0):
            raise forms.ValidationError(_("The long range cannot be less than the short one."))
        return values


class LayerForm(MoneyForm):
    title = _("A layer of armour")
    material = forms.ChoiceField(label=_("Made of"), choices=worded(MATERIALS))
    points = _number(_("Armour points"), 1, MAX_POINTS)
    covers = ticks(_("Covers"), LOCATIONS, required=True)


class GoodsEditor:
    def __init__(self, data: Any, old: Goods, catalogue: Catalogue, **initial: Any) -> None:
        self.data, self.old = data, old
        prices = {"price": written(old.price), "price_to": written(old.price_to)}
        self.main = GoodsForm(data, initial=asdict(old) | prices | {"name": str(old.label)} | initial)
        if old.is_service or old.apart:
            self.main.drop("weight", "full_weight", "wearable", *["section"] * old.is_service)
        elif old.full_weight is None:
            self.main.drop("full_weight")
        self.parts: dict[str, MoneyForm] = {}
        for prefix, (kind, part) in self._parts_of(old).items():
            self.parts[prefix] = kind(data, prefix=prefix, initial=asdict(part))
        if shot := self.parts.get("missile"):
            used = old.weapon.missile.ammunition if old.weapon and old.weapon.missile else ()
            stock = {key: each for key, each in catalogue.items() if each.section == "ammunition" or key in used}
            shot.offer("ammunition", ((key, goods.label) for key, goods in stock.items()))

    @staticmethod
    def _parts_of(goods: Goods) -> dict[str, tuple[type[MoneyForm], Any]]:
        weapon = goods.weapon
        parts: dict[str, tuple[type[MoneyForm], Any]] = {
            "holds": (HoldsForm, goods.holds),
            "mount": (MountForm, goods.mount),
            "weapon": (ArmForm, weapon),
            **{f"melee{number}": (BlowForm, blow) for number, blow in enumerate(weapon.melee if weapon else ())},
            "missile": (ShotForm, weapon and weapon.missile),
            **{f"layer{number}": (LayerForm, layer) for number, layer in enumerate(goods.armour)},
        }
        return {prefix: each for prefix, each in parts.items() if each[1]}

    @property
    def forms(self) -> list[MoneyForm]:
        return [self.main, *self.parts.values()]

    def _edited(self, prefix: str, part: Any) -> Any:
        if not part:
            return None
        values = cleaned(self.parts[prefix])
        return replace(part, **{name: tuple(each) if isinstance(each, list) else each for name, each in values.items()})

    def result(self) -> tuple[Goods, bool]:
        """The goods, and whether they are offered."""
        old, values = self.old, cleaned(self.main)
        offered = values.pop("offered")
        values |= {name: pennies(values[name]) for name in ("price", "price_to")}
        if values["name"] == str(old.label):
            # He saw the catalogue's name in his language and left it, so others still see it in theirs.
            values["name"] = old.name
        weapon = self._edited("weapon", old.weapon)
        if weapon:
            melee = tuple(self._edited(f"melee{number}", blow) for number, blow in enumerate(weapon.melee))
            weapon = replace(weapon, melee=melee, missile=self._edited("missile", weapon.missile))
        armour = tuple(self._edited(f"layer{number}", layer) for number, layer in enumerate(old.armour))
        holds, mount = self._edited("holds", old.holds), self._edited("mount", old.mount)
        return replace(old, **values, holds=holds, mount=mount, weapon=weapon, armour=armour), offered
