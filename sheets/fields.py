"""The fields of a sheet that are edited in place. A `Field` drives a figure's editor, print and forum copy."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms import LineField
from campaigns.models import Member
from common.errors import Refusal
from common.phrases import Text, joined, phrase
from sheets.models import Character

MAX_TEXT = 20_000

# What a game's fields read from: the result of its `sheet_of`.
S = TypeVar("S")


def mark_of(text: str) -> str:
    """Hashes a value. An editor sends the hash back, which shows whether somebody else has changed it since."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def as_text(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else "" if value is None else str(value)


@dataclass(frozen=True)
class Field(ABC, Generic[S]):
    """A subclass says how the value is read and saved. It is a choice if it has `choices`, a number if it has
    `bounds`, and otherwise text."""

    name: str
    label: Text
    _: KW_ONLY
    # The part of the sheet's template that shows its editor.
    section: str
    # For print and the forum, if it differs.
    short_label: Text = ""
    # False where the layout has a place of its own for the figure, or leaves it out.
    in_print: bool = True
    in_post: bool = True
    gm_only: bool = False
    # While the character is in a fight, only a GM changes it.
    locked_in_fight: bool = True
    # It is not on every sheet: see `applies`.
    optional: bool = False
    is_long: bool = False
    step: float | None = None

    @abstractmethod
    def value(self, sheet: S) -> object: ...

    @abstractmethod
    def save(self, member: Member, sheet: S, value: Any) -> None:
        """Puts a cleaned value into the character's row, or refuses. The caller saves the row."""

    def applies(self, sheet: S) -> bool:
        return True

    def choices(self, sheet: S) -> list[tuple[str, Text]]:
        return []

    def bounds(self, sheet: S) -> tuple[int, int] | None:
        return None

    def shown(self, sheet: S) -> Text:
        text = as_text(self.value(sheet))
        return dict(self.choices(sheet)).get(text, text)

    def in_brief(self, sheet: S) -> Text:
        """Returns the value for print and the forum. A post leaves an empty one out."""
        return self.shown(sheet)

    def form_field(self, sheet: S) -> forms.Field:
        if choices := self.choices(sheet):
            return forms.ChoiceField(choices=choices, required="" not in dict(choices))
        if (bounds := self.bounds(sheet)) and self.step:
            return forms.FloatField(min_value=bounds[0], max_value=bounds[1], step_size=self.step)
        if bounds:
            return forms.IntegerField(min_value=bounds[0], max_value=bounds[1])
        return forms.CharField(max_length=MAX_TEXT, required=False) if self.is_long else LineField(max_length=60)

    def clean(self, sheet: S, typed: str) -> Any:
        try:
            return self.form_field(sheet).clean(typed.replace("\r\n", "\n"))
        except ValidationError as error:
            raise Refusal(joined([self.label, " ".join(error.messages)], ": ")) from None


Fields = Mapping[str, Field[S]]


def by_name(*fields: Field[S]) -> Fields[S]:
    return {each.name: each for each in fields}


class Column(Field[Character]):
    """A text that every game keeps in the character's own row."""

    def value(self, sheet: Character) -> object:
        return getattr(sheet, self.name)

    def save(self, member: Member, sheet: Character, value: Any) -> None:
        setattr(sheet, self.name, value)


COLUMNS = by_name(
    Column("name", phrase("Name"), section="name", locked_in_fight=False),
    Column("biography", phrase("Biography"), section="story", locked_in_fight=False, is_long=True),
    Column("notes", phrase("Private notes"), section="story", locked_in_fight=False, is_long=True),
)


@dataclass(frozen=True)
class Editor:
    """One field of one character, as `sheets/editor.html` shows it."""

    field: Field[Any]
    character: Character
    sheet: Any
    editable: bool = True

    @property
    def text(self) -> str:
        """The value as its input holds it."""
        return as_text(self.field.value(self.sheet))

    @property
    def mark(self) -> str:
        return mark_of(self.text)

    @property
    def shown(self) -> Text:
        return self.field.shown(self.sheet)

    @property
    def choices(self) -> list[tuple[str, Text]]:
        return self.field.choices(self.sheet)

    @property
    def bounds(self) -> tuple[int, int] | None:
        return self.field.bounds(self.sheet)


def printed_fields(fields: Fields[S], sheet: S | None) -> list[tuple[Text, Text]]:
    """Returns labels and values for a printed sheet. With no `sheet` the values are blank."""
    listed = (each for each in fields.values() if each.in_print)
    return [
        (each.short_label or each.label, each.in_brief(sheet) if sheet and each.applies(sheet) else "")
        for each in listed
    ]


def posted_fields(fields: Fields[S], sheet: S) -> list[tuple[Text, Text]]:
    """Returns labels and values for a forum post."""
    listed = (each for each in fields.values() if each.in_post and each.applies(sheet))
    return [(each.short_label or each.label, text) for each in listed if (text := str(each.in_brief(sheet)))]
