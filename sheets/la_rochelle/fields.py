"""The fields of a sheet that are edited in place."""

import hashlib
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Protocol

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms import Line
from common.errors import Refusal
from common.phrases import Phrase, Text, joined, phrase
from economy.la_rochelle.rules.weapons import ARMOUR, BARDING, SHIELD_STRENGTH
from economy.la_rochelle.weapons import WeaponList
from sheets.la_rochelle.rules.changes import LABELS as PROFILE_LABELS
from sheets.la_rochelle.rules.profile import HORSE_HEALTH, MAX_NUMBER, Horse, Profile
from sheets.models import Character

MAX_TEXT = 20_000
TEXTS = ("name", "biography", "notes")
WEAPONS = ("weapon", "off_hand", "spare")
HURTS = ("health", "shield", "weapon_arm_wounds", "off_arm_wounds", "leg_wounds", "horse_health")
EDITABLE = (*TEXTS, *WEAPONS, "armour", "horse", *HURTS)

LABELS = PROFILE_LABELS | {
    "biography": phrase("Biography"),
    "notes": phrase("Private notes"),
    "health": phrase("Current Health"),
}
HORSES = {"": phrase("No horse"), **{str(armour): label for armour, label in BARDING.items()}, "0": phrase("Unbarded")}


def mark_of(text: str) -> str:
    """Sent back with an edit, to tell whether somebody else got there first."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def text_field(name: str) -> forms.Field:
    return Line(max_length=60) if name == "name" else forms.CharField(max_length=MAX_TEXT, required=False)


def read_field(field: forms.Field, label: object, typed: str) -> Any:
    try:
        return field.clean(typed.replace("\r\n", "\n"))
    except ValidationError as error:
        raise Refusal(joined([label, " ".join(error.messages)], ": ")) from None


class Editable(Protocol):
    """One field of either game's sheet, as `sheets/editor.html` shows it."""

    @property
    def name(self) -> str: ...

    @property
    def character(self) -> Character: ...

    @property
    def label(self) -> Text: ...

    @property
    def text(self) -> str:
        """The value as its input holds it."""

    @property
    def shown(self) -> object: ...

    @property
    def mark(self) -> str: ...

    @property
    def is_long(self) -> bool: ...

    @property
    def choices(self) -> list[tuple[str, Text]]: ...

    @property
    def bounds(self) -> tuple[int, int] | None: ...


@dataclass(frozen=True)
class SheetField:
    """La Rochelle's."""

    name: str
    character: Character
    profile: Profile
    rack: WeaponList

    @property
    def label(self) -> Phrase:
        return LABELS[self.name]

    @property
    def is_long(self) -> bool:
        return self.name in ("biography", "notes")

    @property
    def text(self) -> str:
        horse = self.profile.horse
        if self.name in ("horse", "horse_health"):
            return str(horse.armour if self.name == "horse" else horse.health) if horse else ""
        value = getattr(self.character if self.name in TEXTS else self.profile, self.name)
        return f"{value:g}" if isinstance(value, float) else "" if value is None else str(value)

    @property
    def shown(self) -> object:
        return dict(self.choices).get(self.text, self.text)

    @property
    def mark(self) -> str:
        return mark_of(self.text)

    @property
    def choices(self) -> list[tuple[str, Text]]:
        if self.name in WEAPONS:
            return self.rack.choices(self.name, self.text)
        if self.name == "armour":
            return [(str(armour), joined([label, f"({armour})"], " ")) for armour, label in ARMOUR.items()]
        return list(HORSES.items()) if self.name == "horse" else []

    @property
    def bounds(self) -> tuple[int, int] | None:
        if self.name not in HURTS:
            return None
        most = {"health": self.profile.max_health, "horse_health": HORSE_HEALTH, "shield": SHIELD_STRENGTH}
        return -MAX_NUMBER if self.name.endswith("health") else 0, most.get(self.name, MAX_NUMBER)

    def _form_field(self) -> forms.Field:
        if self.choices:
            return forms.ChoiceField(choices=self.choices, required="" not in dict(self.choices))
        if self.bounds and self.name == "shield":
            return forms.FloatField(min_value=0, max_value=self.bounds[1], step_size=0.5)
        if self.bounds:
            return forms.IntegerField(min_value=self.bounds[0], max_value=self.bounds[1])
        return text_field(self.name)

    def edited(self, typed: str) -> "SheetField":
        """This field on an unsaved copy of the sheet."""
        value = read_field(self._form_field(), self.label, typed)
        character = copy(self.character)
        if self.name in TEXTS:
            setattr(character, self.name, value)
        else:
            character.profile = replace(self.profile, **self._changes(value))
        return replace(self, character=character, profile=character.profile)

    def _changes(self, value: Any) -> dict[str, Any]:
        horse = self.profile.horse
        if self.name == "horse":
            return {"horse": replace(horse or Horse(), armour=int(value)) if value else None}
        if self.name == "horse_health":
            if horse is None:
                raise Refusal(phrase("{name} has no horse.", name=self.character.name), "horses")
            return {"horse": replace(horse, health=value)}
        return {self.name: int(value) if self.name == "armour" else None if value == "" else value}
