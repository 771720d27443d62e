"""The GM's forms for shops and goods. Goods have a form for each part: a weapon's blow, a layer of armour."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import LineField, worded
from campaigns.limits import ANY_FIGURE, MAX_FIGURE
from campaigns.responses import cleaned
from common.errors import Refusal
from common.phrases import phrase
from economy.forms import Amount, MoneyForm, how_many, pennies, ticks, written
from economy.rules import weapons
from economy.rules.goods import (
    CRAFTS,
    LOCATIONS,
    MATERIALS,
    MAX_LOT,
    MAX_NAME,
    MAX_POINTS,
    MAX_WEIGHT,
    SECTIONS,
    UNITS,
    Catalogue,
    Goods,
    Holds,
    Layer,
    Mount,
)
from economy.rules.shops import MAX_BASKET, MAX_PERCENT, TRADES
from economy.rules.weapons import Blow, Shot, Weapon


def _number(label: Any, low: int, high: int, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=high, required=required)


def _tick(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class GoodsForm(MoneyForm):
    name = LineField(label=_("What it is called"), max_length=MAX_NAME)
    section = forms.ChoiceField(
        label=_("Section"), choices=worded({key: name for key, name in SECTIONS.items() if key != "services"})
    )
    weight = _number(_("Weight of one"), 0, MAX_WEIGHT)
    price = Amount(label=_("Price"), required=False, zero=True)
    price_to = Amount(label=_("Other end of its range"), required=False, zero=True)
    lot = _number(_("The price is for so many"), 1, MAX_LOT)
    full_weight = _number(_("Weight when full"), 0, MAX_WEIGHT, required=False)
    wearable = _tick(_("Can be worn or slung"))
    apart = _tick(_("Goes by itself, as an animal or a cart does"))
    offered = _tick(_("In the price list that players see"))
    in_every_shop = forms.BooleanField(
        label=_("Every shop with its section sells it"),
        required=False,
        help_text=_("Otherwise, or if it is hidden from the price list, it is sold only where you stock it."),
    )


class PartForm(MoneyForm):
    title: Any


class HoldsForm(PartForm):
    title = _("As a container")
    amount = _number(_("Holds"), 0, MAX_WEIGHT, required=False)
    unit = forms.ChoiceField(label=_("Counted in"), choices=worded(UNITS))


class MountForm(PartForm):
    title = _("As a mount")
    strength = _number(_("Strength"), 1, 100)
    movement = _number(_("Movement"), 1, 20)


class ArmForm(PartForm):
    title = _("As a weapon")
    group = forms.ChoiceField(label=_("Weapon group"), choices=worded(weapons.GROUPS))
    hands = forms.TypedChoiceField(label=_("Hands that it takes"), choices=[(1, "1"), (2, "2")], coerce=int)


class BlowForm(PartForm):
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
    thrown = _tick(_("The weapon itself is thrown"))
    field_order = ["damage", "short", "long", "reload", "magazine", "refill"]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("long") and values["long"] < values.get("short", 0):
            raise forms.ValidationError(_("The long range cannot be less than the short one."))
        return values


class LayerForm(PartForm):
    title = _("A layer of armour")
    material = forms.ChoiceField(label=_("Made of"), choices=worded(MATERIALS))
    points = _number(_("Armour points"), 1, MAX_POINTS)
    covers = ticks(_("Covers"), LOCATIONS, required=True)


# What a part starts as when the GM adds it.
NEW_PARTS: dict[type[PartForm], Any] = {
    BlowForm: Blow(damage=0, adds_sb=True),
    ShotForm: Shot(damage=3, short=24, long=48),
    ArmForm: Weapon(),
    LayerForm: Layer(material="leather", covers=("body",), points=1),
    HoldsForm: Holds(amount=250),
    MountForm: Mount(strength=30, movement=6),
}


class PartTicksForm(MoneyForm):
    """A tick for each part that the goods may have, under that part's prefix."""

    prefix = "has"


class GoodsEditor:
    """The forms for one entry of the price list. The GM's `own` goods, except services, can gain and lose parts."""

    def __init__(self, data: Any, old: Goods, catalogue: Catalogue, *, own: bool = False, **initial: Any) -> None:
        self.old, self.own = old, own and not old.is_service
        prices = {"price": written(old.price), "price_to": written(old.price_to)}
        self.main = GoodsForm(data, initial=asdict(old) | prices | {"name": str(old.label)} | initial)
        if not self.own:
            self.main.drop("apart")
        if old.is_service or (old.apart and not self.own):
            self.main.drop("weight", "full_weight", "wearable", *["section"] * old.is_service)
        elif old.full_weight is None:
            self.main.drop("full_weight")
        self.has, self.parts, self._starts = PartTicksForm(data), dict[str, MoneyForm](), dict[str, Any]()
        for prefix, (kind, part) in self._parts_of(old).items():
            if not (part or self.own):
                continue
            start = self._starts[prefix] = part or NEW_PARTS[kind]
            self.parts[prefix] = kind(data, prefix=prefix, initial=asdict(start), use_required_attribute=False)
            if self.own and kind is not ArmForm:
                self.has.fields[prefix] = forms.BooleanField(label=kind.title, required=False, initial=bool(part))
        if shot := self.parts.get("missile"):
            used = self._starts["missile"].ammunition
            stock = {key: each for key, each in catalogue.items() if each.section == "ammunition" or key in used}
            shot.offer("ammunition", ((key, goods.label) for key, goods in stock.items()))

    @staticmethod
    def _parts_of(goods: Goods) -> dict[str, tuple[type[PartForm], Any]]:
        """Returns the form class and the value of each possible part. The value is None if the goods lack it."""
        weapon = goods.weapon
        blows = weapon.melee if weapon and weapon.melee else [None]
        return {
            **{f"melee{number}": (BlowForm, blow) for number, blow in enumerate(blows)},
            "missile": (ShotForm, weapon and weapon.missile),
            "weapon": (ArmForm, weapon),
            **{f"layer{number}": (LayerForm, layer) for number, layer in enumerate([*goods.armour, None])},
            "holds": (HoldsForm, goods.holds),
            "mount": (MountForm, goods.mount),
        }

    @property
    def forms(self) -> list[MoneyForm]:
        return [self.main, self.has, *self.parts.values()]

    @property
    def ticked_parts(self) -> list[tuple[MoneyForm, Any]]:
        """Returns each part's form, and its checkbox if it has one."""
        return [(form, self.has[prefix] if prefix in self.has.fields else None) for prefix, form in self.parts.items()]

    def _edited(self, prefix: str) -> Any:
        if prefix not in self.parts or not cleaned(self.has).get(prefix, True):
            return None
        values = cleaned(self.parts[prefix]).items()
        changes = {name: tuple(each) if isinstance(each, list) else each for name, each in values}
        return replace(self._starts[prefix], **changes)

    def _all_edited(self, start: str) -> tuple[Any, ...]:
        return tuple(filter(None, (self._edited(prefix) for prefix in self.parts if prefix.startswith(start))))

    def result(self) -> tuple[Goods, dict[str, bool]]:
        """Returns the edited goods, and where they are on sale."""
        old, values = self.old, cleaned(self.main)
        on_sale = {name: values.pop(name) for name in ("offered", "in_every_shop")}
        values |= {name: pennies(values[name]) for name in ("price", "price_to")}
        if values["name"] == str(old.label):
            # He saw the catalogue's name in his language and left it, so others still see it in theirs.
            values["name"] = old.name
        melee, missile = self._all_edited("melee"), self._edited("missile")
        weapon = replace(self._edited("weapon"), melee=melee, missile=missile) if melee or missile else None
        armour, holds, mount = self._all_edited("layer"), self._edited("holds"), self._edited("mount")
        goods = replace(old, **values, holds=holds, mount=mount, weapon=weapon, armour=armour)
        if (mount or goods.apart) and (weapon or armour or goods.wearable):
            raise Refusal(phrase("An animal or a cart cannot be a weapon or armour, or be worn."))
        return replace(goods, apart=goods.apart or bool(mount)), on_sale


# A basket's lots, each with its ware, count and price.
MAX_SEAL = MAX_BASKET * 100


class NewShopForm(forms.Form):
    name = LineField(label=_("Name of the shop"), max_length=MAX_NAME)
    trade = forms.ChoiceField(label=_("It starts as"), choices=worded({key: each[0] for key, each in TRADES.items()}))


class ShopForm(forms.Form):
    name = LineField(label=_("Name of the shop"), max_length=MAX_NAME)
    description = LineField(label=_("A line about it"), max_length=300, required=False)
    sells_at = forms.IntegerField(label=_("Selling price, per cent of the list"), min_value=1, max_value=MAX_PERCENT)
    buys_at = forms.IntegerField(label=_("Buying price, per cent of the list"), min_value=0, max_value=MAX_PERCENT)
    sections = ticks(_("Always in stock"), SECTIONS)
    crafts = ticks(_("In these makes"), CRAFTS, required=True)


class ShelfForm(MoneyForm):
    craft = forms.ChoiceField(label=_("Craftsmanship"), choices=worded(CRAFTS))
    price = Amount(label=_("Price"), required=False, zero=True, help_text=_("Empty: by the list."))
    count = how_many(label=_("In stock"), min_value=0, required=False, help_text=_("Empty: no end of it."))


class BasketForm(forms.Form):
    ware = LineField(max_length=100)
    count = how_many(min_value=0, required=False)


class DealForm(MoneyForm):
    """A purchase or a sale. `seal` and `seen` are the basket and the offer as the page showed them."""

    agreed = Amount(label=_("Agreed price"), required=False, zero=True)
    seal = forms.CharField(max_length=MAX_SEAL, required=False)
    seen = forms.IntegerField(required=False, **ANY_FIGURE)
    count = how_many(required=False, max_value=MAX_FIGURE)
