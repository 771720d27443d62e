"""The fields of a La Rochelle sheet. docs/design/recipes.md says how to add one."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.models import Member
from common.errors import Refusal
from common.phrases import Text, joined, phrase
from economy.la_rochelle.rules.weapons import ARMOUR, BARDING, SHIELD, SHIELD_STRENGTH
from economy.la_rochelle.weapons import WeaponList, weapon_list_of
from sheets import news
from sheets.fields import Field, as_text, by_name
from sheets.la_rochelle.rules.news import Amended
from sheets.la_rochelle.rules.profile import HORSE_HEALTH, MAX_NUMBER, Horse, Profile, check_kit
from sheets.la_rochelle.rules.stats import LABELS
from sheets.models import Character

WEAPONS = ("weapon", "off_hand", "spare")
HORSES = {"": phrase("No horse"), **{str(armour): label for armour, label in BARDING.items()}, "0": phrase("Unbarded")}


@dataclass(frozen=True)
class Sheet:
    """A character's profile, with his campaign's weapons."""

    character: Character
    profile: Profile
    weapon_list: WeaponList

    @classmethod
    def of(cls, character: Character) -> "Sheet":
        return cls(character, character.sheet, weapon_list_of(character.campaign_id))


class Attribute(Field[Sheet]):
    """The attribute of `Profile` that has the field's name. Print and the forum leave out a nought."""

    def value(self, sheet: Sheet) -> object:
        return getattr(sheet.profile, self.name)

    def changed(self, profile: Profile, value: Any) -> Profile:
        return replace(profile, **{self.name: value})

    def save(self, member: Member, sheet: Sheet, value: Any) -> None:
        sheet.character.sheet = self.changed(sheet.profile, value)

    def in_brief(self, sheet: Sheet) -> Text:
        return self.shown(sheet) if self.optional or self.value(sheet) else ""


class Weapon(Attribute):
    def choices(self, sheet: Sheet) -> list[tuple[str, Text]]:
        return sheet.weapon_list.choices(self.name, as_text(self.value(sheet)))

    def save(self, member: Member, sheet: Sheet, value: Any) -> None:
        super().save(member, sheet, value or None)
        check_kit(sheet.character.sheet, sheet.weapon_list.weapons)


class Armour(Attribute):
    def choices(self, sheet: Sheet) -> list[tuple[str, Text]]:
        return [(str(armour), joined([label, f"({armour})"], " ")) for armour, label in ARMOUR.items()]

    def changed(self, profile: Profile, value: Any) -> Profile:
        return replace(profile, armour=int(value))


class Barding(Attribute):
    """Whether he has a horse, and its armour."""

    def value(self, sheet: Sheet) -> object:
        return str(horse.armour) if (horse := sheet.profile.horse) else ""

    def choices(self, sheet: Sheet) -> list[tuple[str, Text]]:
        return list(HORSES.items())

    def changed(self, profile: Profile, value: Any) -> Profile:
        return replace(profile, horse=replace(profile.horse or Horse(), armour=int(value)) if value else None)


@dataclass(frozen=True, kw_only=True)
class Number(Attribute):
    """A change goes into the log, unless a fight is there to tell of it."""

    section: str = "wounds"
    least: int = 0
    most: int = MAX_NUMBER

    def bounds(self, sheet: Sheet) -> tuple[int, int]:
        return self.least, self.most

    def save(self, member: Member, sheet: Sheet, value: Any) -> None:
        super().save(member, sheet, value)
        if not sheet.character.encounter_id:
            old = float(as_text(self.value(sheet)))
            news.log_sheet_event(member, Amended("amended", sheet.character.name, self.name, old, float(value)))


class Health(Number):
    def bounds(self, sheet: Sheet) -> tuple[int, int]:
        return -MAX_NUMBER, sheet.profile.max_health


class Shield(Number):
    def applies(self, sheet: Sheet) -> bool:
        return sheet.profile.off_hand == SHIELD


class HorseHealth(Number):
    def applies(self, sheet: Sheet) -> bool:
        return sheet.profile.horse is not None

    def value(self, sheet: Sheet) -> object:
        return sheet.profile.horse and sheet.profile.horse.health

    def clean(self, sheet: Sheet, typed: str) -> Any:
        value = super().clean(sheet, typed)
        if not self.applies(sheet):
            raise Refusal(phrase("{name} has no horse.", name=sheet.character.name), "horses")
        return value

    def changed(self, profile: Profile, value: Any) -> Profile:
        return replace(profile, horse=replace(profile.horse or Horse(), health=value))


FIELDS = by_name(
    Weapon("weapon", LABELS["weapon"], section="kit", in_print=False),
    Weapon("off_hand", LABELS["off_hand"], section="kit", in_print=False),
    Shield("shield", LABELS["shield"], most=SHIELD_STRENGTH, step=0.5, optional=True, in_print=False),
    Weapon("spare", LABELS["spare"], section="kit", in_print=False),
    Armour("armour", LABELS["armour"], section="kit", in_print=False),
    Barding("horse", LABELS["horse"], section="kit", in_print=False),
    HorseHealth(
        "horse_health", LABELS["horse_health"], least=-MAX_NUMBER, most=HORSE_HEALTH, optional=True, in_print=False
    ),
    Health("health", phrase("Current Health"), in_print=False, in_post=False),
    Number("weapon_arm_wounds", LABELS["weapon_arm_wounds"]),
    Number("off_arm_wounds", LABELS["off_arm_wounds"]),
    Number("leg_wounds", LABELS["leg_wounds"]),
)
