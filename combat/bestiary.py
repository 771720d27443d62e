"""The foes that a GM can pick from: his own, then the starter set."""

from dataclasses import dataclass

from django.utils.translation import gettext

from campaigns.rules.phrases import Text, joined, phrase
from combat.models import Foe
from combat.rules.la_rochelle.foes import STARTER_FOES
from economy.armoury import Rack
from economy.rules.la_rochelle.armour import ARMOUR
from sheets.rules.la_rochelle.kit import kit_summary
from sheets.rules.la_rochelle.profile import Profile


@dataclass(frozen=True)
class Entry:
    key: str
    name: str
    profile: Profile
    kit: Text
    own: Foe | None = None


def _kit(profile: Profile, rack: Rack) -> Text:
    armour = ARMOUR[profile.armour] if profile.armour else ""
    return joined([kit_summary(profile, rack.weapons), armour, phrase("Horse") if profile.horse else ""])


def entries(campaign_id: str, rack: Rack) -> dict[str, Entry]:
    own = [(foe, foe.profile) for foe in Foe.objects.filter(campaign=campaign_id).order_by("retired", "name")]
    found = [Entry(foe.pk, foe.name, profile, _kit(profile, rack), foe) for foe, profile in own]
    found += [Entry(key, gettext(foe.name), foe.profile, _kit(foe.profile, rack)) for key, foe in STARTER_FOES.items()]
    return {entry.key: entry for entry in found}
