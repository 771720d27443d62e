"""The forms of shops."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line, worded
from campaigns.limits import ANY_FIGURE, MAX_FIGURE
from economy.forms.money import Amount, MoneyForm, how_many, ticks
from economy.old_world.rules.shops import MAX_BASKET, MAX_PERCENT, TRADES
from economy.rules.goods import CRAFTS, MAX_NAME, SECTIONS

# A basket's lots, each with its ware, count and price.
MAX_SEAL = MAX_BASKET * 100


class NewShopForm(forms.Form):
    name = Line(label=_("Name of the shop"), max_length=MAX_NAME)
    trade = forms.ChoiceField(label=_("It starts as"), choices=worded({key: each[0] for key, each in TRADES.items()}))


class ShopForm(forms.Form):
    name = Line(label=_("Name of the shop"), max_length=MAX_NAME)
    description = Line(label=_("A line about it"), max_length=300, required=False)
    sells_at = forms.IntegerField(label=_("Selling price, per cent of the list"), min_value=1, max_value=MAX_PERCENT)
    buys_at = forms.IntegerField(label=_("Buying price, per cent of the list"), min_value=0, max_value=MAX_PERCENT)
    sections = ticks(_("Always in stock"), SECTIONS)
    crafts = ticks(_("In these makes"), CRAFTS, required=True)


class ShelfForm(MoneyForm):
    craft = forms.ChoiceField(label=_("Craftsmanship"), choices=worded(CRAFTS))
    price = Amount(label=_("Price"), required=False, zero=True, help_text=_("Empty: by the list."))
    count = how_many(label=_("In stock"), min_value=0, required=False, help_text=_("Empty: no end of it."))


class BasketForm(forms.Form):
    ware = Line(max_length=100)
    count = how_many(min_value=0, required=False)


class DealForm(MoneyForm):
    """A purchase or a sale. `seal` and `seen` are the basket and the offer as the page showed them."""

    agreed = Amount(label=_("Agreed price"), required=False, zero=True)
    seal = forms.CharField(max_length=MAX_SEAL, required=False)
    seen = forms.IntegerField(required=False, **ANY_FIGURE)
    count = how_many(required=False, max_value=MAX_FIGURE)
