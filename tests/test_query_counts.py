"""No page and no command asks the database more often as a campaign grows."""

from campaigns.services import rolls
from sheets.la_rochelle import services
from tests.support.factories import CampaignFactory, CharacterFactory, FoeFactory, InvitationFactory, MemberFactory
from tests.support.la_rochelle.fights import Scene
from tests.support.people import queries


def grown(gm, player, gaston, size):
    campaign, scene = gm.member.campaign, Scene.new(gm)
    scene.bring(gaston, at=(8, 4))
    scene.add("Henri", weapon="sword")
    for number in range(size):
        MemberFactory(campaign=CampaignFactory(), user=player.user)
        scene.bring(CharacterFactory(campaign=campaign, owner=MemberFactory(campaign=campaign).user))
        scene.add("Guard", count=2, as_unit=True)
        CharacterFactory(campaign=campaign, owner=player.user)
        FoeFactory(campaign=campaign)
        InvitationFactory(campaign=campaign)
        gm.do("new_weapon", campaign, name=f"Gun {size} {number}", damage=1, kind="piercing", shield_factor=1)
        Scene.new(gm, unseen=False)
        services.award(gm.member, gaston, 1, "Valour")
        rolls.roll(player.member, "d10", encounter_id=scene.pk)
    return scene


def counts(gm, player, gaston, size):
    scene, campaign = grown(gm, player, gaston, size), gm.member.campaign
    found = {"start": queries(lambda: scene.attempt(gm, "start", side="foes"))}
    found["lunge"] = queries(lambda: scene.attempt(gm, "lunge", by="Henri", target="Gaston", form={"die": 1}))
    found["take"] = queries(lambda: scene.attempt(player, "take", by="Gaston"))
    pages = [("home",), ("encounters",), ("sheet", gaston), ("sheet_stream", gaston)]
    pages += [(name, campaign) for name in ("campaign", "campaign_stream", "campaign_log", "people", "weapons")]
    pages += [(name, scene) for name in ("encounter", "encounter_stream", "panel", "encounter_log", "readable_log")]
    for person, more in [(player, []), (gm, [("bestiary", campaign), ("add_fighters", scene), ("export", scene)])]:
        for page in pages + more:
            found[person.user.username, page[0]] = queries(lambda person=person, page=page: person.get(*page))
    for step in ("take", "lunge", "start"):
        found["undo", step] = queries(scene.undo)
    return found


def test_query_counts_do_not_grow_with_characters_fighters_or_history(gm, player, gaston):
    few = counts(gm, player, gaston, 1)
    assert counts(gm, player, gaston, 5) == few
    assert max(few.values()) < 60
