from dataclasses import dataclass
from typing import Any

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.log import Log
from combat.aftermath.spoils import characters_of, recovered, spoils_of
from combat.models import Encounter
from sheets.downtime.pages.care import cards, reader


@dataclass(frozen=True)
class AftermathFeed:
    campaign_id: str
    member_id: str
    encounter_id: str

    def frame(self) -> Frame:
        member = reader(self.member_id)
        encounter = get_object_or_404(Encounter.objects.select_related("campaign"), pk=self.encounter_id)
        context: dict[str, Any] = {"encounter": encounter, "member": member}
        if encounter.stage == "over":
            ids = characters_of(encounter)
            party = member.campaign.characters.in_the_party().filter(pk__in=ids).briefly()
            context |= {
                "cards": cards(member, ids),
                "recovered": recovered(encounter),
                "spoils": spoils_of(encounter) if member.leads else [],
                "living": [each for each in party if not each.is_dead] if member.leads else [],
            }
        return {
            "aftermath": render_to_string("combat/aftermath/aftermath.html", context),
            "log": Log(self.campaign_id, member.is_gm).latest(12),
        }
