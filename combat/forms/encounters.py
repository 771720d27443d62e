"""The GM's forms about an encounter and its map."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line
from combat.forms.fields import CellsField
from combat.protocols import SomeCommand
from combat.rules.battlefield import BRUSHES, MAX_SIZE, MIN_SIZE
from combat.rules.games import AnyEngine, Engine


class SizeForm(forms.Form):
    width = forms.IntegerField(label=_("Width in cells"), min_value=MIN_SIZE, max_value=MAX_SIZE, initial=14)
    height = forms.IntegerField(label=_("Height in cells"), min_value=MIN_SIZE, max_value=MAX_SIZE, initial=10)
    mapless = forms.BooleanField(label=_("Play with no map"), required=False)


class NameForm(forms.Form):
    name = Line(label=_("Name of the encounter"), max_length=80)
    unseen = forms.BooleanField(label=_("Keep it from the players until it starts"), required=False, initial=True)


class NewEncounterForm(SizeForm, NameForm):
    field_order = ["name", "width", "height"]


class DescriptionForm(NameForm):
    shelved = forms.BooleanField(label=_("Put it away with the earlier encounters"), required=False)


def fresh_weapons_field() -> forms.BooleanField:
    return forms.BooleanField(label=_("Take the campaign’s weapons as they are now"), required=False)


class PictureForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"),
        help_text=_("PNG, JPEG, WebP or GIF, up to 8 MB. It is stretched to the map, and only members see it."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )


class StrokeForm(forms.Form):
    """One use of a map tool: moving a fighter, placing a label or painting cells."""

    tool = forms.ChoiceField(label=_("Tool"), choices=[(tool, tool) for tool in ("move", "label", *BRUSHES)])
    cells = CellsField(label=_("Cell"))
    fighter = forms.CharField(max_length=60, required=False)
    text = Line(label=_("Label"), max_length=40, required=False)

    def __init__(self, *args: Any, engine: AnyEngine, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.engine: Engine[Any, SomeCommand, Any] = engine

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("tool") == "label" and self.cleaned_data.get("text") == "":
            raise forms.ValidationError(_("Type the label first, then tap where it goes."))
        if self.cleaned_data.get("tool") == "move" and self.cleaned_data.get("fighter") == "":
            raise forms.ValidationError(_("Tap a fighter first, then where he goes."))
        return self.cleaned_data

    @property
    def command(self) -> SomeCommand:
        values, book = self.cleaned_data, self.engine
        if values["tool"] == "move":
            return book.order("place", fighter=values["fighter"], to=values["cells"][-1])
        if values["tool"] == "label":
            return book.order("label", label={"at": values["cells"][-1], "text": values["text"]})
        return book.order("paint", brush=values["tool"], cells=values["cells"])
