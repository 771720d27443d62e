"""The forms with which the GM adds fighters."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line
from combat.bestiary import Entry
from combat.forms.fields import SideForm, set_choices
from combat.rules.setup import PLAYERS


class ProfileForm(forms.Form):
    """The base of each game's form for a foe."""

    name = Line(label=_("Name"), max_length=50)

    @property
    def profile(self) -> object:
        raise NotImplementedError


class CountForm(SideForm):
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=999_999, initial=1)
    hidden = forms.BooleanField(label=_("Hidden from the players"), required=False)

    field_order = ["foe", "count"]


class KeepForm(forms.Form):
    keep = forms.BooleanField(label=_("Keep in the bestiary"), required=False)


class ListedForm(CountForm):
    foe = forms.ChoiceField(label=_("Foe"))

    def __init__(self, *args: Any, entries: dict[str, Entry], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.entries = entries
        offered = [each for each in entries.values() if not (each.own and each.own.retired)]
        set_choices(self, "foe", [(each.key, f"{each.name} · {each.kit}") for each in offered])


class CharactersForm(SideForm):
    characters = forms.MultipleChoiceField(label=_("Characters"), widget=forms.CheckboxSelectMultiple)

    field_order = ["characters"]

    def __init__(self, *args: Any, outside: list[tuple[str, str]], **kwargs: Any) -> None:
        super().__init__(*args, initial={"side": PLAYERS, "characters": [key for key, _name in outside]}, **kwargs)
        set_choices(self, "characters", outside)
