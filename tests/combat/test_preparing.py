"""Setting a fight up, reinforcing it and copying it."""

from combat.models import Encounter
from tests.support.factories import CharacterFactory
from tests.support.la_rochelle.fights import Scene
from tests.support.people import accepted, refusal, set_house_rules


def add(gm, scene, foe="pikeman", count=1, **more):
    return gm.post("add_listed_foes", scene, **{"foe": foe, "count": count, "side": "foes"} | more)


def test_a_prepared_encounter_is_unknown_to_the_players_until_it_starts(gm, player, campaign, gaston):
    before = player.stream("campaign_stream", campaign)
    gm.submit(gm.page("new_encounter", campaign).select_one("[name=width]").find_parent("form"), name="Night raid")
    raid = Scene(gm, campaign.encounters.get().pk)
    raid.bring(gaston)
    raid.add("Decoy")
    raid.order("remove", fighter="Decoy")
    raid.add("Henri")
    gm.do("encounter_post", raid, formula="d10", prose="How many decoys?")
    assert player.stream("campaign_stream", campaign) == before
    for page in ("encounter", "encounter_stream", "encounter_log", "readable_log", "panel"):
        assert player.get(page, raid).status_code == 404
    assert raid.undo(player).status_code == 404
    raid.start()
    assert "Night raid" in player.reads("home")
    assert "ecoy" not in player.html("readable_log", raid)


def test_an_encounter_can_be_set_up_in_the_open(gm, player, scene):
    gm.do("describe_encounter", scene, name="In the open")
    scene.add("Henri")
    assert "Henri joins" in scene.log(player)


def test_a_fight_takes_the_house_rules_as_they_are_when_it_starts(scene, campaign, gaston):
    scene.bring(gaston)
    scene.add("Henri")
    set_house_rules(campaign, behind="gm")
    scene.start()
    set_house_rules(campaign, behind="position")
    scene.order("end_turn", by="Gaston")
    assert scene.fight.settings.behind == "gm"
    assert scene.replayed() == scene.fight


def test_numbers_stay_unique_and_stable_through_removals(gm, scene):
    add(gm, scene, count=12)
    for label in ("Pikeman 2", "Pikeman 12"):
        scene.order("remove", fighter=label)
    add(gm, scene, count=2)
    assert scene.labels == [f"Pikeman {number}" for number in (1, *range(3, 12), 13, 14)]


def test_a_character_who_is_brought_back_is_not_numbered_but_his_namesake_is(scene, campaign, gaston):
    scene.bring(gaston)
    scene.order("remove", fighter="Gaston")
    scene.bring(gaston)
    assert scene.labels == ["Gaston"]
    scene.bring(CharacterFactory(campaign=campaign, name="Gaston"))
    assert len(set(scene.labels)) == 2


def test_a_double_click_adds_one_band(gm, scene):
    for _ in range(2):
        accepted(add(gm, scene, count=3, key="same"))
    assert len(scene.labels) == 3


def test_a_fight_holds_200_and_refuses_one_more_in_words(gm, player, gaston):
    scene = Scene.new(gm, width=60, height=60)
    scene.bring(gaston)
    assert "at most 200 fighters; this would make 201" in refusal(add(gm, scene, count=200))
    accepted(add(gm, scene, count=199))
    assert len(player.stream("encounter_stream", scene.start())["tokens"]["items"]) == 200
    assert "at most 200" in refusal(add(gm, scene))


def test_a_map_too_small_for_the_band_says_so(gm):
    assert "room for only 16" in refusal(add(gm, Scene.new(gm, width=4, height=4), count=17))


def test_reinforcements_on_a_third_side_get_their_turn(gm, player, duel):
    accepted(add(gm, duel, "brigand", new_side="Looters"))
    accepted(add(gm, duel, "peasant", new_side="LOOTERS"))
    for label in ("Gaston", "Margot", "Henri"):
        duel.order("end_turn", by=label)
    assert (duel.fight.sides, duel.fight.side_up) == (("players", "foes", "Looters"), "Looters")
    assert "Round 1 · Looters" in duel.log(player)
    assert duel.replayed() == duel.fight


def test_a_copy_is_the_opening_again_unseen_and_unshared_with_the_characters_as_they_are_now(gm, player, duel):
    gm.do("share", duel, on="yes")
    duel.wound("Gaston")
    duel.order("override", fighter="Henri", set={"health": 1})
    duel.order("end_fight")
    gm.do("copy_encounter", duel)
    twin = Scene(gm, Encounter.objects.get(name="A duel (copy)").pk)
    assert (twin.fight.stage, twin["Henri"].health, twin["Gaston"].health) == ("muster", 7, 3)
    assert (player.get("encounter", twin).status_code, twin.encounter.watch_token) == (404, "")
    assert twin.start("foes").replayed() == twin.fight


def test_a_fight_that_has_not_begun_has_no_file(gm, scene):
    assert "has not begun" in refusal(gm.get("export", scene))


def test_a_download_is_named_after_the_encounter_in_any_script(gm, duel):
    gm.do("describe_encounter", duel, name='Бой "у" ворот/..')
    header = gm.get("export", duel)["Content-Disposition"]
    assert header.startswith("attachment; filename*=utf-8''%D0%91")
    assert header.endswith("%D1%82.json")


def test_a_round_of_twelve_against_twelve_takes_the_gm_two_clicks(gm):
    scene = Scene.new(gm, mapless=True)
    for side in ("players", "foes"):
        scene.add(side.title(), side, 12, as_unit=True, health=20, weapon="sword", off_hand="shield")
    scene.start()
    for _ in range(2):
        accepted(gm.submit(gm.page("encounter", scene).select_one("button[value*=unit_lunge]")))
    assert scene.fight.round == 2
