"""The foes that a GM can pick from: his own, then the starter set."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from campaigns.rules.phrases import Text, joined, phrase
from combat.models import Foe
from combat.rules.la_rochelle.foes import STARTER_FOES
from economy.armoury import Rack
from economy.rules.la_rochelle.armour import ARMOUR
from sheets.rules.la_rochelle.changes import LABELS
from sheets.rules.la_rochelle.kit import kit_summary
from sheets.rules.la_rochelle.profile import Profile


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


def _entry(key: str, name: str, profile: Profile, rack: Rack, own: Foe | None = None) -> Entry:
    armour = ARMOUR[profile.armour] if profile.armour else ""
    kit = joined([kit_summary(profile, rack.weapons), armour, phrase("Horse") if profile.horse else ""])
    figures = (joined([LABELS[stat], getattr(profile, stat)], " ") for stat in ("health", "melee", "shooting"))
    return Entry(key, name, profile, kit, own, joined(figures, " · "))


def entries(campaign_id: str, rack: Rack) -> dict[str, Entry]:
    """La Rochelle's."""
    found = [_entry(foe.pk, foe.name, foe.profile, rack, foe) for foe in own_foes(campaign_id)]
    found += [_entry(key, gettext(foe.name), foe.profile, rack) for key, foe in STARTER_FOES.items()]
    return {entry.key: entry for entry in found}
