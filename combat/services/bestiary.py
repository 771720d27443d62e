from typing import Any

from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.services.writing import writing
from combat.models import Foe
from combat.rules.foe_schema import MAX_FOES
from common.errors import Refusal
from common.phrases import phrase
from economy.la_rochelle.weapons import weapon_list_of
from sheets.la_rochelle.rules.profile import Profile, check_kit
from sheets.models import PROFILE


def keep(gm: Member, name: str, stored: dict[str, Any], foe: Foe | None = None) -> Foe:
    with writing(require_gm(gm)) as campaign:
        if foe is None and campaign.foes.count() >= MAX_FOES:
            raise Refusal(phrase("A bestiary holds at most {limit} foes.", limit=MAX_FOES), "limits")
        foe = foe or Foe(campaign=campaign)
        foe.name, foe.stored = name, stored
        foe.save()
        return foe


def save_foe(gm: Member, name: str, profile: Profile, foe: Foe | None = None) -> Foe:
    """La Rochelle's."""
    with writing(require_gm(gm)) as campaign:
        check_kit(profile, weapon_list_of(campaign.pk).weapons)
        return keep(gm, name, PROFILE.dump(profile), foe)


def retire(gm: Member, foe: Foe, *, retired: bool) -> None:
    with writing(require_gm(gm)) as campaign:
        campaign.foes.filter(pk=foe.pk).update(retired=retired)
