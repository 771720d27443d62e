"""The names of a profile's fields, and a change to one of them in words."""

from collections.abc import Mapping

from common.phrases import Phrase, Text, figure, joined, phrase
from economy.la_rochelle.rules.weapons import BARDING, SHIELD, weapon_label

LABELS = {
    "name": phrase("Name"),
    "health": phrase("Health"),
    "max_health": phrase("Full Health"),
    "melee": phrase("Melee"),
    "shooting": phrase("Shooting"),
    "riding": phrase("Riding"),
    "literacy": phrase("Literacy"),
    "piety": phrase("Piety"),
    "armour": phrase("Armour"),
    "weapon": phrase("Weapon"),
    "off_hand": phrase("Off hand"),
    "spare": phrase("Second weapon"),
    "shield": phrase("Shield strength"),
    "weapon_arm_wounds": phrase("Weapon arm wounds"),
    "off_arm_wounds": phrase("Off arm wounds"),
    "leg_wounds": phrase("Leg wounds"),
    "horse": phrase("Horse"),
    "horse_health": phrase("Horse’s Health"),
}


def change_text(field: str, old: object, new: object, labels: Mapping[str, Phrase] = LABELS) -> Text:
    """Weapons are given by name, and a horse as its fields."""
    return joined([labels[field], _value_text(field, old), "→", _value_text(field, new)], " ")


def _value_text(field: str, value: object) -> object:
    match value:
        case None:
            return "—"
        case bool():
            return phrase("yes") if value else phrase("no")
        case int() | float():
            return figure(value)
        case {"health": int(health), "armour": int(armour)}:
            return joined([BARDING[armour], f"({figure(health)})"], " ")
        case str() if field in ("weapon", "off_hand", "spare"):
            return phrase("Shield") if value == SHIELD else weapon_label(value)
    return value
