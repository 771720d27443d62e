"""A campaign's weapons: the catalogue with the GM's changes."""

from collections.abc import Container
from dataclasses import dataclass

from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.services.writing import writing
from common.errors import Refusal
from common.ids import new_id
from common.phrases import Text, phrase
from common.web.languages import is_same_name
from economy.la_rochelle.rules.weapons import CATALOGUE, FISTS, MAX_WEAPONS, SHIELD, Weapon
from economy.models import WEAPON, CampaignWeapon

Choices = list[tuple[str, Text]]


@dataclass(frozen=True)
class WeaponList:
    weapons: dict[str, Weapon]
    withdrawn: frozenset[str] = frozenset()

    def only(self, keys: Container[object]) -> dict[str, Weapon]:
        """Returns the weapons with these keys, for a fight to copy."""
        return {key: weapon for key, weapon in self.weapons.items() if key in keys}

    def choices(self, field: str, held: str | None = None) -> Choices:
        """Lists the choices for `weapon`, `off_hand` or `spare`. The `held` one is listed even if it is withdrawn."""
        keys = [key for key in self.weapons if key == held or key not in self.withdrawn]
        if field == "off_hand":
            keys = [key for key in keys if key == held or not (self.weapons[key].both_hands or key == FISTS)]
        listed: Choices = [(key, self.weapons[key].label) for key in keys]
        nothing: Choices = [] if field == "weapon" else [("", phrase("Nothing"))]
        return nothing + ([(SHIELD, phrase("Shield"))] if field == "off_hand" else []) + listed


def weapon_list_of(campaign_id: str) -> WeaponList:
    own = CampaignWeapon.objects.filter(campaign=campaign_id).order_by("id")
    weapons = {**CATALOGUE, **{row.key: row.weapon for row in own}}
    return WeaponList(weapons, frozenset(row.key for row in own if not row.offered))


def save_weapon(gm: Member, weapon: Weapon, key: str | None = None, *, offered: bool = True) -> str:
    with writing(require_gm(gm)) as campaign:
        listed = weapon_list_of(campaign.pk).weapons
        others = [other for its_key, other in listed.items() if its_key != key]
        if len(others) >= MAX_WEAPONS:
            raise Refusal(phrase("A campaign has at most {limit} weapons.", limit=MAX_WEAPONS), "limits")
        renamed = key not in listed or listed[key].name != weapon.name
        if renamed and any(is_same_name(other.label, weapon.label) for other in others):
            raise Refusal(phrase("There is already a weapon named “{name}”.", name=weapon.label))
        values = {"stored": WEAPON.dump(weapon), "offered": offered}
        return CampaignWeapon.objects.update_or_create(values, campaign=campaign, key=key or new_id())[0].key
