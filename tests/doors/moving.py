"""Characters and campaigns, out and in."""

from campaigns.models import Game, PendingImport
from common.ids import new_token
from tests.doors.kinds import GMS, HOST, MEMBERS, PLAYERS, SIGNED_IN, Door, posted
from tests.support.factories import CampaignFactory, CharacterFactory

GAME = Game.LA_ROCHELLE
TABLE = {
    "take_away": Door(MEMBERS),
    "export_campaign": Door(MEMBERS),
    "export_character": Door(MEMBERS),
    # No file is sent.
    "import_character": Door(PLAYERS, "409 409 403 404 in"),
    "import_campaign": Door(SIGNED_IN, "409 409 409 409 in"),
    # It is the GM's own.
    "arrival": Door("200 404 404 404 in", "200 404 404 404 in", {"place": ""}),
    "set_claim_link": posted(GMS),
    "give_whispers": posted(HOST),
    "claim": Door("200 200 200 200 200", "302 302 302 302 200"),
}
MORE = {"import_character": {"player": "", "file": ""}}
ONLY = {}


def furnish(gm, owner, bystander):
    campaign = gm.member.campaign
    claim = campaign.claims.create(name="Old friend", role="player", token=new_token())
    summary = {"archived": False, "whole": True, "rows": {}, "exported_by": ""}
    return {
        "campaign_id": campaign.pk,
        "character_id": CharacterFactory(campaign=campaign, owner=owner.user).pk,
        "arrival_id": PendingImport.objects.create(
            campaign=CampaignFactory(archived=True), user=gm.user, summary=summary
        ).pk,
        "claim_id": claim.pk,
        "token": claim.token,
    }
