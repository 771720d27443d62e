"""The fields of an Old World sheet that are edited in place."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms

from common.errors import Refusal
from common.phrases import Text, phrase
from sheets.la_rochelle import fields
from sheets.la_rochelle.fields import TEXTS, mark_of, read_field, text_field
from sheets.models import Character
from sheets.old_world.rules import characteristics
from sheets.old_world.rules.adventurer import MAX_XP, Adventurer
from sheets.old_world.rules.characteristics import CHARACTERISTICS, Characteristic
from sheets.old_world.rules.copying import spent_on_paper
from sheets.old_world.rules.ordeals import with_body
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.wounds import MAX_POINTS

MAX_STARTING = 100
STARTING: dict[str, Characteristic] = {f"starting_{key}": key for key in CHARACTERISTICS}
GMS_ONLY = ("fate", "dead", *STARTING)
FIGURES = ("wounds", "fortune", "insanity", "spent_on_paper", *GMS_ONLY)
EDITABLE = (*TEXTS, "disorders", *FIGURES)

LABELS: dict[str, Text] = {
    **{name: fields.LABELS[name] for name in TEXTS},
    **{name: phrase("{name} at the start", name=characteristics.LABELS[key]) for name, key in STARTING.items()},
    "disorders": phrase("Disorders"),
    "wounds": phrase("Wounds left"),
    "fortune": phrase("Fortune"),
    "fate": phrase("Fate"),
    "insanity": phrase("Insanity Points"),
    "spent_on_paper": phrase("XP spent before being typed in"),
    "dead": phrase("Alive or dead"),
}


@dataclass(frozen=True)
class HeroField:
    """One who is still being made has no profile, and only his texts to edit."""

    name: str
    character: Character
    profile: Profile | None

    @property
    def label(self) -> Text:
        return LABELS[self.name]

    @property
    def is_long(self) -> bool:
        return self.name in ("biography", "notes", "disorders")

    @property
    def text(self) -> str:
        if self.profile is None or self.name in TEXTS:
            return str(getattr(self.character, self.name))
        hero = self.profile.hero
        if self.name in STARTING:
            return str(self.profile.starting(STARTING[self.name]).total)
        if self.name == "disorders":
            return hero.disorders
        if self.name == "spent_on_paper":
            return str(spent_on_paper(hero, self.profile.book))
        return str(self.profile.wounds_left if self.name == "wounds" else int(getattr(hero.body, self.name)))

    @property
    def shown(self) -> object:
        return dict(self.choices).get(self.text, self.text)

    @property
    def mark(self) -> str:
        return mark_of(self.text)

    @property
    def choices(self) -> list[tuple[str, Text]]:
        return [("0", phrase("Alive")), ("1", phrase("Dead"))] if self.name == "dead" else []

    @property
    def bounds(self) -> tuple[int, int] | None:
        if self.profile is None or self.name not in FIGURES or self.choices:
            return None
        if self.name == "wounds":
            return 0, self.profile.value("wounds")
        if self.name == "spent_on_paper":
            return 0, MAX_XP
        return 0, MAX_STARTING if self.name in STARTING else MAX_POINTS

    def read(self, typed: str) -> Any:
        field = text_field(self.name)
        if self.choices:
            field = forms.TypedChoiceField(choices=self.choices, coerce=int)
        elif self.bounds:
            field = forms.IntegerField(min_value=self.bounds[0], max_value=self.bounds[1])
        return read_field(field, self.label, typed)


def amended(profile: Profile, name: str, value: Any) -> Adventurer:
    hero, body = profile.hero, profile.hero.body
    if key := STARTING.get(name):
        change = value - profile.starting(key).total
        return replace(hero, starting=hero.starting | {key: hero.starting[key] + change})
    if name in ("disorders", "spent_on_paper"):
        return replace(hero, **{name: value})
    if name == "wounds":
        if (lost := profile.value("wounds") - value) < body.locked:
            raise Refusal(phrase("Only food and water will bring those Wounds back."), "hunger")
        return with_body(profile, replace(body, lost=lost))
    if name == "dead":
        return with_body(profile, replace(body, dead=bool(value), doomed=False))
    return with_body(profile, replace(body, **{name: value}))
