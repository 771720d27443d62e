"""An NPC's record and their fighters stay in step through masks, undo and copies, in both games."""

import pytest

from adventures.npcs import fights
from adventures.npcs import services as npcs
from campaigns.models import Game
from combat.services import encounters
from common.errors import Refusal
from sheets.la_rochelle.rules.profile import Horse, Profile
from tests.adventures.helpers import write
from tests.support.adventure_files import file_of
from tests.support.archives import opened
from tests.support.factories import CampaignFactory
from tests.support.la_rochelle.fights import Scene
from tests.support.old_world.fights import Ambush
from tests.support.people import accepted, fresh


@pytest.fixture(params=[Game.LA_ROCHELLE, Game.OLD_WORLD])
def campaign(request, database):
    return CampaignFactory(game=request.param)


@pytest.fixture
def count(gm, campaign):
    return npcs.from_foe(gm.member, "bandit" if campaign.game == Game.OLD_WORLD else "duellist", "Count Zebra")


def prepared(gm, npc, name="A duel"):
    scene = (Ambush if npc.campaign.game == Game.OLD_WORLD else Scene).new(gm, name)
    scene.add("Ally", "players")
    fights.join(gm.member, npc, scene.encounter)
    return scene


def left(npc, scene=None):
    profile = scene.fight.find(npc.fighter_id) if scene else fights.profile_of(fresh(npc))
    return profile.wounds_left if npc.campaign.game == Game.OLD_WORLD else profile.health


def test_a_later_mask_covers_the_fights_title_and_outlasts_an_undo(gm, player, count):
    scene = prepared(gm, count, "Count Zebra at bay")
    scene.add("Servant")
    npcs.describe(gm.member, count, mask="a stranger")
    accepted(scene.undo())
    assert (scene.encounter.name, scene.labels) == ("a stranger at bay", ["Ally", "a stranger"])
    assert "Zebra" not in player.html("encounter", scene.start()) + player.html("encounter_log", scene)


def test_a_copy_of_an_old_fight_has_the_mask_and_the_wounds_of_today(gm, count):
    old = prepared(gm, count, "Count Zebra").start()
    old.order("end_fight")
    npcs.describe(gm.member, count, mask="a stranger")
    npcs.set_health(gm.member, count, 1)
    twin = type(old)(gm, encounters.copy(gm.member, old.encounter).pk).start()
    assert (twin.encounter.name, twin.labels) == ("a stranger (copy)", ["Ally", "a stranger"])
    assert (left(count), left(count, twin)) == (1, 1)


def test_wounds_reach_a_fighter_whom_the_gm_has_adjusted_and_outlast_an_undo(gm, count):
    scene, stat = prepared(gm, count), "ws" if count.campaign.game == Game.OLD_WORLD else "melee"
    scene.order("override", fighter="Count Zebra", set={stat: 9})
    scene.add("Servant")
    npcs.set_health(gm.member, count, 1)
    accepted(scene.undo())
    scene.start()
    assert (left(count), left(count, scene), getattr(scene["Count Zebra"], stat)) == (1, 1, 9)


def test_nobody_is_in_two_running_fights(gm, count):
    first, second = prepared(gm, count, "First"), prepared(gm, count)
    first.start()
    with pytest.raises(Refusal, match="still fighting in “First”"):
        second.start()


def test_a_new_fight_is_not_named_after_somebody_hidden(gm, count):
    assert fights.join(gm.member, count, None, hidden=True).name == "Encounter"


def test_an_exported_fight_has_the_mask_in_its_title_again(gm, count):
    npcs.describe(gm.member, count, mask="a stranger")
    npcs.disclose(gm.member, count, unmasked=True)
    prepared(gm, count, "Count Zebra at bay")
    files = opened(file_of(gm, write(gm, "Top", "[[fight: Count Zebra at bay]]")))
    assert [row["name"] for row in files["encounters.jsonl"]] == ["a stranger at bay"]


@pytest.mark.parametrize("campaign", [Game.LA_ROCHELLE], indirect=True)
def test_a_hurt_horse_and_a_broken_shield_go_into_the_next_fight_until_the_npc_is_healed(gm):
    knight = npcs.create(gm.member, "Knight", Profile(weapon="sword", off_hand="shield", horse=Horse(armour=1)))
    scene, later = prepared(gm, knight).start(), prepared(gm, knight)
    scene.order("override", fighter="Knight", set={"shield": 0, "horse": {"health": 2, "armour": 1}})
    scene.order("end_fight")
    assert (later["Knight"].horse, later["Knight"].shield) == (Horse(health=2, armour=1), 0)
    assert "Horse’s Health 2, Shield strength 0" in gm.reads("npc", knight.campaign, knight)
    npcs.set_health(gm.member, fresh(knight), 3)
    assert (later["Knight"].horse, later["Knight"].shield) == (Horse(armour=1), 10)
