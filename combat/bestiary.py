"""The foes that a GM can pick from: his own, then the starter set."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from combat.la_rochelle.rules.foes import STARTER_FOES
from combat.models import Foe
from common.phrases import Text, joined, phrase
from economy.la_rochelle.rules.weapons import ARMOUR
from economy.la_rochelle.weapons import WeaponList
from sheets.la_rochelle.rules.changes import LABELS
from sheets.la_rochelle.rules.profile import Profile, kit_summary


@dataclass(frozen=True)
class Entry:
    key: str
    name: str
    profile: Any  # in its game's figures
    kit: Text
    own: Foe | None = None
    figures: Text = ""
    talents: Text = ""


def own_foes(campaign_id: str) -> list[Foe]:
    return list(Foe.objects.filter(campaign=campaign_id).order_by("retired", "name"))


def _entry(key: str, name: str, profile: Profile, rack: WeaponList, own: Foe | None = None) -> Entry:
    armour = ARMOUR[profile.armour] if profile.armour else ""
    kit = joined([kit_summary(profile, rack.weapons), armour, phrase("Horse") if profile.horse else ""])
    figures = (joined([LABELS[stat], getattr(profile, stat)], " ") for stat in ("health", "melee", "shooting"))
    return Entry(key, name, profile, kit, own, joined(figures, " · "))


def entries(campaign_id: str, rack: WeaponList) -> dict[str, Entry]:
    """La Rochelle's."""
    found = [_entry(foe.pk, foe.name, foe.profile, rack, foe) for foe in own_foes(campaign_id)]
    found += [_entry(key, gettext(foe.name), foe.profile, rack) for key, foe in STARTER_FOES.items()]
    return {entry.key: entry for entry in found}
