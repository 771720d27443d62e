"""What the Old World forms share: lists that are read in either language, and fields that name their own fault."""

from collections.abc import Callable
from typing import Any

from django import forms

from common.errors import Refusal
from common.phrases import Text

MAX_LIST = 6000


class Listing(forms.CharField):
    """Text that `read` makes sense of, or refuses."""

    def __init__(self, label: Text, read: Callable[[str], Any], help_text: Text = "") -> None:
        widget = forms.Textarea({"rows": 3, "spellcheck": "false"})
        super().__init__(label=str(label), help_text=str(help_text), required=False, max_length=MAX_LIST, widget=widget)
        self._read = read

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}

    def clean(self, value: Any) -> Any:
        try:
            return self._read(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal.reason)) from None


def number(label: Text, least: int, most: int, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=str(label), min_value=least, max_value=most, required=required)


def one_of(label: Text, options: list[tuple[Any, Any]], *, required: bool = True) -> forms.ChoiceField:
    listed = [(key, str(text)) for key, text in options]
    return forms.ChoiceField(label=str(label), choices=listed if required else [("", "—"), *listed], required=required)


class Grouped(forms.Form):
    """A long form, laid out under headings."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._groups: list[tuple[Text, str, list[str]]] = []

    def group(self, heading: Text, layout: str, fields: dict[str, forms.Field]) -> None:
        self.fields.update(fields)
        self._groups.append((heading, layout, list(fields)))

    @property
    def groups(self) -> list[tuple[Text, str, list[forms.BoundField]]]:
        return [(heading, layout, [self[name] for name in names]) for heading, layout, names in self._groups]
