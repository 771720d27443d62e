"""A campaign's weapons: the catalogue with the GM's changes."""

from collections.abc import Container
from dataclasses import dataclass

from campaigns.rules.phrases import Text, phrase
from economy.models import CampaignWeapon
from economy.rules.la_rochelle.weapons import CATALOGUE, FISTS, SHIELD, Weapon

Choices = list[tuple[str, Text]]


@dataclass(frozen=True)
class Rack:
    weapons: dict[str, Weapon]
    withdrawn: frozenset[str] = frozenset()

    def only(self, keys: Container[object]) -> dict[str, Weapon]:
        """The weapons for a fight to copy."""
        return {key: weapon for key, weapon in self.weapons.items() if key in keys}

    def choices(self, field: str, held: str | None = None) -> Choices:
        """For `weapon`, `off_hand` or `spare`. What he holds is listed even if it is no longer offered."""
        keys = [key for key in self.weapons if key == held or key not in self.withdrawn]
        if field == "off_hand":
            keys = [key for key in keys if key == held or not (self.weapons[key].both_hands or key == FISTS)]
        listed: Choices = [(key, self.weapons[key].label) for key in keys]
        nothing: Choices = [] if field == "weapon" else [("", phrase("Nothing"))]
        return nothing + ([(SHIELD, phrase("Shield"))] if field == "off_hand" else []) + listed


def rack_of(campaign_id: str) -> Rack:
    own = CampaignWeapon.objects.filter(campaign=campaign_id).order_by("id")
    weapons = {**CATALOGUE, **{row.key: row.weapon for row in own}}
    return Rack(weapons, frozenset(row.key for row in own if not row.offered))
