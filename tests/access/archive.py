"""Characters and campaigns, out and in."""

from campaigns.models import Game, PendingImport
from common.ids import new_token
from tests.access.kinds import GMS, HOST, MEMBERS, PLAYERS, SIGNED_IN, Access, posted
from tests.support.factories import CampaignFactory, CharacterFactory

GAME = Game.LA_ROCHELLE
TABLE = {
    "export_page": Access(MEMBERS),
    "export_campaign": Access(MEMBERS),
    "export_character": Access(MEMBERS),
    # No file is sent.
    "import_character": Access(PLAYERS, "409 409 403 404 in"),
    "import_campaign": Access(SIGNED_IN, "409 409 409 409 in"),
    # It is the GM's own.
    "pending_import": Access("200 404 404 404 in", "200 404 404 404 in", {"place": ""}),
    "set_claim_link": posted(GMS),
    "give_whispers": posted(HOST),
    "claim": Access("200 200 200 200 200", "302 302 302 302 200"),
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
        "import_id": PendingImport.objects.create(
            campaign=CampaignFactory(archived=True), user=gm.user, summary=summary
        ).pk,
        "claim_id": claim.pk,
        "token": claim.token,
    }
