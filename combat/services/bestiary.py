from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.services.writing import writing
from combat.games import game_of
from combat.models import Foe
from combat.rules.foe_schema import MAX_FOES
from common.errors import Refusal
from common.phrases import phrase


def save_foe(gm: Member, name: str, profile: object, foe: Foe | None = None) -> Foe:
    with writing(require_gm(gm)) as campaign:
        stored = game_of(campaign).bestiary.to_stored(campaign.pk, profile)
        if foe is None and campaign.foes.count() >= MAX_FOES:
            raise Refusal(phrase("A bestiary holds at most {limit} foes.", limit=MAX_FOES), "limits")
        foe = foe or Foe(campaign=campaign)
        foe.name, foe.stored = name, stored
        foe.save()
        return foe


def retire(gm: Member, foe: Foe, *, retired: bool) -> None:
    with writing(require_gm(gm)) as campaign:
        campaign.foes.filter(pk=foe.pk).update(retired=retired)
