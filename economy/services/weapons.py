from campaigns.access import require_gm
from campaigns.ids import new_id
from campaigns.models import Member
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from campaigns.searching import is_same_name
from campaigns.services.writing import writing
from economy.armoury import rack_of
from economy.models import WEAPON, CampaignWeapon
from economy.rules.la_rochelle.weapons import MAX_WEAPONS as MAX_WEAPONS
from economy.rules.la_rochelle.weapons import Weapon


def save_weapon(gm: Member, weapon: Weapon, key: str | None = None, *, offered: bool = True) -> str:
    with writing(require_gm(gm)) as campaign:
        rack = rack_of(campaign.pk).weapons
        others = [other for its_key, other in rack.items() if its_key != key]
        if len(others) >= MAX_WEAPONS:
            raise Refusal(phrase("A campaign has at most {limit} weapons.", limit=MAX_WEAPONS), "limits")
        renamed = key not in rack or rack[key].name != weapon.name
        if renamed and any(is_same_name(other.label, weapon.label) for other in others):
            raise Refusal(phrase("There is already a weapon named “{name}”.", name=weapon.label))
        values = {"stored": WEAPON.dump(weapon), "offered": offered}
        return CampaignWeapon.objects.update_or_create(values, campaign=campaign, key=key or new_id())[0].key
