"""What Old World's fights and sheets wait for, and what a skip does to each."""

import pytest

from sheets.downtime import services
from sheets.models import Character
from sheets.old_world.rules.effects import Effect
from sheets.old_world.services import advancement, harm, rolls
from sheets.old_world.stored import roll_of
from tests.support.notices import awaited, told
from tests.support.old_world import fixtures
from tests.support.old_world.characters import award, equip_for, made, set_body, sheet_of
from tests.support.people import accepted, queries, words

campaign, greta, scene, melee = fixtures.campaign, fixtures.greta, fixtures.scene, fixtures.melee


@pytest.fixture
def skip(gm, campaign):
    def skip(kind):
        gm.do("skip_wait", campaign, campaign.waits.get(kind=kind, player__isnull=False))

    return skip


def test_initiative_is_awaited_of_everybody_at_once_and_a_skip_rolls_it(scene, greta, campaign, skip):
    scene.bring(greta)
    scene.add("Goblin", count=2)
    scene.order("start", surprised="players")
    assert awaited(campaign) == [("Goblin 1, Goblin 2", "initiative", ""), ("Greta", "initiative", "player")]
    skip("initiative")
    assert scene["Greta"].initiative > 30
    skip("surprise")
    assert not scene["Greta"].must_notice


def test_a_skip_lets_a_failed_roll_stand_and_then_ends_the_turn(melee, campaign, player, skip):
    melee.act(player, "attack", by="Greta", target="Orc", die=99)
    assert awaited(campaign) == [("Greta", "reroll", "player")]
    skip("reroll")
    assert (melee["Greta"].fortune, awaited(campaign)) == (3, [("Greta", "turn", "player")])
    skip("turn")
    assert awaited(campaign) == [("Orc", "turn", "")]


def test_a_skipped_defence_takes_the_hit(melee, campaign, gm, skip):
    melee.afresh("Orc")
    melee.act(gm, "attack", by="Orc", target="Greta", die=11)
    assert awaited(campaign) == [("Greta", "defend", "player")]
    skip("defend")
    last = melee.encounter.steps.filter(kind="command").latest("id")
    assert last.commands["value"][0]["do"] == "take"
    assert "defend" not in [kind for _who, kind, _player in awaited(campaign)]


def test_a_round_that_ends_waits_for_one_who_delayed(melee, campaign, player, skip):
    melee.act(player, "delay", by="Greta")
    melee.order("end_turn", by="Orc")
    assert awaited(campaign) == [("Greta", "delay", "player")]
    skip("delay")
    assert melee.fight.round == 2


def test_fate_in_a_fight_is_asked_once_and_a_skip_never_kills(melee, greta, campaign, skip):
    melee.order("kill", fighter="Greta")
    assert awaited(campaign) == [("Greta", "fate", "player")]
    skip("fate")
    assert (sheet_of(greta).body.dead, sheet_of(greta).body.fate) == (False, 2)


def test_a_hidden_foe_changes_nothing_that_a_player_is_told(post, melee, campaign, player):
    before = told(player, melee, campaign)
    post.after(hours=1)
    melee.add("Lurker", hidden=True, at=(9, 9), fate=1)
    melee.order("kill", fighter="Lurker")
    assert told(player, melee, campaign) == before


def test_a_called_test_is_awaited_until_it_is_rolled_or_called_off(gm, player, other_player, greta, campaign, skip):
    otto = made(other_player, "Otto")
    rolls.call(gm.member, [greta.pk, otto.pk], "perception", secret=True)
    assert awaited(campaign) == []
    rolls.call(gm.member, [greta.pk, otto.pk], "perception")
    link = player.page("home").select_one("#waiting-for-you .wait")
    assert (link.a["href"], "A test to roll: Perception" in words(link)) == (greta.get_absolute_url(), True)
    other_player.do("answer_call", otto, which=otto.tests.get().pk)
    skip("test")
    assert (roll_of(greta.tests.get()) is not None, awaited(campaign)) == (True, [])
    rolls.call(gm.member, [greta.pk], "wp")
    rolls.cancel(gm.member, greta.tests.get(stored__isnull=True).call_id)
    assert awaited(campaign) == []


def test_one_at_deaths_door_is_asked_only_about_fate(gm, greta, campaign, skip):
    rolls.call(gm.member, [greta.pk], "wp")
    harm.face_death(gm.member, greta, "Poison")
    assert awaited(campaign) == [("Greta", "doom", "player")]
    skip("doom")
    assert (sheet_of(greta).body.fate, awaited(campaign)) == (2, [("Greta", "test", "player")])


def test_ordeals_are_awaited_and_a_skip_rolls_them(gm, greta, campaign, skip):
    set_body(greta, insanity=5, effects=(Effect("at_risk", location="left_arm", part="hand"),))
    harm.add_insanity(gm.member, greta, "A daemon")
    assert awaited(campaign) == [("Greta", "limb", "player"), ("Greta", "sanity", "player")]
    skip("limb")
    skip("sanity")
    assert (sheet_of(greta).sanity_due, sheet_of(greta).body.has("at_risk"), awaited(campaign)) == (False, False, [])


def test_a_career_request_waits_for_the_gm(gm, player, greta, campaign):
    award(gm, greta, 200)
    equip_for(gm, greta, "hunter")
    advancement.plan(player.member, greta, "hunter", jump=True)
    assert awaited(campaign) == []
    advancement.ask(player.member, greta, "hunter")
    row = gm.page("home").select_one("#waiting-for-you .wait")
    assert words(row).startswith("Greta A request for a new career: Hunter")
    assert row.a["href"] == greta.get_absolute_url() + "career/"
    advancement.approve(gm.member, greta, "hunter", 200)
    assert awaited(campaign) == []


def test_a_clock_that_has_stopped_waits_for_the_gm_alone(gm, player, greta, campaign):
    set_body(greta, effects=(Effect("bleeding"),))
    services.advance(gm.member, 60)
    assert ["clock has stopped" in each.reads("by_post", campaign) for each in (gm, player)] == [True, False]
    services.stay(gm.member)
    assert awaited(campaign) == []


def test_a_retired_character_is_not_awaited(gm, greta, campaign):
    rolls.call(gm.member, [greta.pk], "wp")
    Character.objects.update(status=Character.Status.RETIRED)
    accepted(gm.post("campaign_post", campaign, formula="d10"))
    assert awaited(campaign) == []


def test_a_write_asks_no_more_of_the_database_when_more_tests_are_called(gm, player, campaign):
    def count(size):
        rolls.call(gm.member, [made(player, f"Hero {size} {each}").pk for each in range(size)], "perception")
        return queries(lambda: gm.post("campaign_post", campaign, formula="d10"))

    assert count(1) == count(4)
