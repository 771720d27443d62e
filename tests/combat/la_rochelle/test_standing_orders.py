"""Standing orders and "Run the foes" at the page, in La Rochelle."""

from dataclasses import replace

import pytest

from combat.la_rochelle.game import GAME
from combat.la_rochelle.rules import tactic
from combat.la_rochelle.rules.commands import Plain
from combat.models import StandingOrders
from combat.services.auto_play import ALL_FOES, one
from tests.support import orders
from tests.support.la_rochelle.fights import Scene
from tests.support.orders import button, give, last_commands, play_for, run
from tests.support.people import accepted, everything_stored, fresh, refusal, soup, words

faces = orders.faces
HIT = PASS = 1
MISS = FAIL = 10
CLAUSES = {"block": "shield", "first": "head", "miss": "counter", "conduct": "attack", "when": "answer"}


@pytest.fixture
def onset(scene, gaston):
    """The foes are to act, and Henri stands face to face with Gaston."""
    scene.bring(gaston, at=(4, 4))
    scene.add("Henri", at=(5, 4), health=7, melee=5, weapon="sword")
    return scene.start("foes")


def lunge(scene, by="Henri", zone="body", die=HIT):
    scene.act(scene.gm, "lunge", by=by, target="Gaston", zone=zone, die=die)


def test_the_form_on_a_sheet_reads_back_as_a_sentence_before_and_after_it_is_saved(player, gaston):
    sentence = "Block with the shield, head first; counter a miss; seek out the enemy."
    assert player.reads("character_orders", gaston, **CLAUSES) == sentence
    assert not StandingOrders.objects.exists()
    accepted(player.submit(player.page("character_orders", gaston).select_one("#standing-orders"), **CLAUSES))
    assert f"{sentence} Given by: player." in player.reads("character_orders", gaston)


@pytest.mark.parametrize("page", ["character_orders", "fight_orders"])
def test_two_people_who_save_the_same_orders_keep_both_changes_and_are_told_of_a_clash(page, duel, gm, player, gaston):
    about = gaston if page == "character_orders" else duel

    def form(person):
        return person.page(page, about, subject=one(gaston.pk)).select_one("#standing-orders")

    first, second, third = form(player), form(gm), form(gm)
    accepted(player.submit(first, block="shield"))
    accepted(gm.submit(second, miss="counter", conduct="attack"))
    assert "Block with the shield" in player.reads("character_orders", gaston)
    assert "counter a miss; seek out the enemy." in player.reads("character_orders", gaston)
    assert "somebody else has changed" in refusal(gm.submit(third, block="weapon"))


def test_a_character_who_has_left_the_party_takes_no_orders_even_from_an_open_page(gm, player, gaston):
    form = player.page("character_orders", gaston).select_one("#standing-orders")
    player.do("set_status", gaston, status="retired")
    for person in (gm, player):
        assert "Gaston has left the party" in refusal(person.submit(form, **CLAUSES))
        assert not person.page("character_orders", gaston).select("#standing-orders")
    assert not StandingOrders.objects.exists()


def test_only_those_who_control_a_character_are_shown_the_way_to_the_orders(gm, player, other_player, gaston):
    shown = ["/orders/" in each.html("sheet", gaston) for each in (gm, player, other_player)]
    assert shown == [True, True, False]


def test_a_clause_that_is_not_in_the_list_is_refused_by_name(player, gaston):
    assert "When hit" in refusal(player.post("character_orders", gaston, **CLAUSES | {"block": "teeth"}))


def test_a_player_gives_no_orders_to_a_foe_or_to_anothers_character(duel, player, margot):
    before = everything_stored()
    for subject in (ALL_FOES, one(margot.pk), one(duel["Henri"].id), one("nobody"), "name:Henri"):
        assert player.post("fight_orders", duel, subject=subject, **CLAUSES).status_code == 403
        assert player.get("fight_orders", duel, subject=subject).status_code == 403
    assert player.post("character_orders", margot, **CLAUSES).status_code == 403
    assert everything_stored() == before


def test_a_hit_waits_for_a_player_whose_orders_are_only_for_when_called_on(onset, player, faces):
    give(player, onset, when="asked", block="weapon", conduct="defend")
    lunge(onset)
    assert onset.fight.hits_on(onset["Gaston"])
    faces.append(PASS)
    play_for(onset, "Gaston")
    assert last_commands(onset)[0] == "weapon_block"


def test_orders_answer_at_once_and_the_log_says_so(onset, player, faces):
    give(player, onset, block="shield")
    faces.append(PASS)
    lunge(onset)
    assert (onset["Gaston"].health, onset["Gaston"].shield, onset.fight.attacks) == (6, 7, ())
    assert "By standing orders: Gaston blocks" in onset.log(player)
    assert "By standing orders: Gaston blocks" in player.html("readable_log", onset)


def test_an_answer_rolls_its_own_die_and_wounds_the_sheet(onset, player, gaston, faces):
    give(player, onset)
    lunge(onset)
    assert (fresh(gaston).sheet.health, onset.log(player).count("typed")) == (3, 1)


def test_orders_given_while_a_hit_waits_answer_it(onset, gm, gaston, faces):
    lunge(onset)
    gm.do("character_orders", gaston, **CLAUSES)
    assert last_commands(onset) == ["shield_block"]


def test_orders_outlast_the_fight_until_they_are_withdrawn(onset, gm, player, gaston, faces):
    give(player, onset)
    onset.order("end_fight")
    again = Scene.new(gm)
    again.bring(gaston, at=(4, 4))
    again.add("Henri", at=(5, 4), weapon="dagger")
    lunge(again.start("foes"))
    assert last_commands(again) == ["shield_block"]
    accepted(player.submit(player.page("fight_orders", again).select_one("[name=withdraw]")))
    again.order("end_turn", by="Gaston")
    lunge(again)
    assert last_commands(again) == ["lunge", "end_turn"]


def test_a_foes_own_orders_come_before_those_for_his_name_and_those_before_all_foes(scene, gm, gaston, faces):
    scene.bring(gaston, at=(4, 4))
    scene.add("Guard", count=2, weapon="sword", off_hand="shield")
    scene.add("Henri", weapon="sword", off_hand="shield")
    give(gm, scene, "All foes", block="never")
    give(gm, scene, "Guard: all", block="shield")
    give(gm, scene, "Guard 2", block="weapon")
    scene.order("resize", width=14, height=10, mapless=True)
    scene.start()
    answers = []
    for label in ("Guard 1", "Guard 2", "Henri"):
        scene.order("give_turn", side="players")
        scene.act(gm, "lunge", by="Gaston", target=label, die=HIT)
        answers += last_commands(scene)
    assert answers == ["shield_block", "weapon_block", "take"]


def test_undo_takes_back_the_answer_alone_and_leaves_the_question_to_a_person(onset, player, gaston, faces):
    give(player, onset)
    lunge(onset)
    accepted(onset.undo())
    onset.order("paint", brush="rough", cells=[(0, 0)])
    assert (fresh(gaston).sheet.health, len(onset.fight.hits_on(onset["Gaston"]))) == (6, 1)
    assert "Undone: By standing orders: Gaston" in onset.log(player)
    onset.act(player, "take", by="Gaston")
    onset.act(player, "end_turn", by="Gaston")
    lunge(onset, zone="weapon_arm")
    assert last_commands(onset) == ["shield_block"]


def test_a_blow_that_is_undone_and_struck_again_is_answered_again(onset, player, faces):
    give(player, onset)
    lunge(onset)
    onset.undo()
    onset.undo()
    lunge(onset)
    assert last_commands(onset) == ["shield_block"]


def test_a_command_stands_even_if_the_orders_that_follow_it_are_refused(onset, player, monkeypatch):
    give(player, onset)
    reloading = replace(tactic.TACTIC, answer=lambda fight, fighter, orders, now: Plain(do="reload", by=fighter.id))
    monkeypatch.setattr(GAME, "tactic", reloading)
    lunge(onset)
    assert (last_commands(onset), len(onset.fight.hits_on(onset["Gaston"]))) == (["lunge", "end_turn"], 1)


def test_the_gm_can_ease_a_block_that_orders_failed(onset, gm, player, faces):
    give(player, onset)
    faces.append(9)
    lunge(onset)
    gm.do("ease", onset, combination=-1)
    assert onset["Gaston"].health == 6


def test_the_foes_are_run_in_one_step_that_stops_at_the_players_and_is_undone_whole(duel, gm, player, gaston, faces):
    duel.add("Archer", at=(12, 1), shooting=5, weapon="longbow")
    duel.add("Guard", at=(13, 9), weapon="axe")
    assert button(gm, duel, "run_foes") is None
    assert "No non-player has anything to do" in refusal(gm.post("run_foes", duel))
    duel.order("give_turn", side="foes")
    before, steps = duel.fight, duel.encounter.steps.count()
    faces += [HIT, HIT]
    run(duel)
    assert last_commands(duel) == ["lunge", "end_turn", "shoot", "end_turn", "step", "end_turn"]
    assert (duel.encounter.steps.count(), duel.fight.side_up) == (steps + 1, "players")
    assert duel.fight.hits_on(duel["Gaston"])
    assert "Standing orders play these turns." in duel.log(player)
    assert duel.replayed().fighters == duel.fight.fighters
    refusal(duel.undo(player))
    accepted(duel.undo())
    assert duel.fight == before


def test_a_run_holds_the_answers_of_absent_players_and_undo_heals_their_sheets(onset, player, gaston, faces):
    give(player, onset, block="weapon")
    faces.append(HIT)
    run(onset)
    assert last_commands(onset) == ["lunge", "weapon_block"]
    assert "By standing orders: Gaston" in onset.log(player)
    assert fresh(gaston).sheet.health == 0
    accepted(onset.undo())
    assert (fresh(gaston).sheet.health, onset.fight.side_up) == (6, "foes")


def test_a_run_answers_the_hits_that_wait_on_the_foes_while_the_players_are_still_to_act(duel, player, faces):
    faces.append(HIT)
    duel.act(player, "lunge", by="Gaston", target="Henri")
    run(duel)
    assert (last_commands(duel), duel.fight.side_up) == (["weapon_block"], "players")


def test_a_player_with_nobody_in_the_fight_is_told_so(onset, other_player):
    assert "You have no character in this fight" in words(soup(other_player.get("fight_orders", onset).text))


def test_a_run_from_a_stale_page_does_nothing(onset, gm):
    version = onset.version(gm)
    onset.order("place", fighter="Gaston", to=(0, 0))
    assert "moved on" in refusal(gm.post("run_foes", onset, version=version))


def test_the_gm_plays_an_absent_players_turn_and_nobody_elses(duel, player, faces):
    play_for(duel, "Gaston")
    assert (duel["Gaston"].done, duel["Margot"].done, last_commands(duel)) == (True, False, ["lunge", "end_turn"])
    assert "Gaston: standing orders play the turn." in duel.log(player)
    assert "nothing to do now" in refusal(duel.gm.post("play_for", duel, duel["Gaston"].id))


def test_foes_can_take_their_turns_with_no_gm_and_an_undone_turn_is_his_again(onset, gm, player, faces):
    onset.order("end_turn", by="Henri")
    give(gm, onset, "All foes", when="play", miss="ignore")
    onset.act(player, "end_turn", by="Gaston")
    assert (onset.fight.round, onset.fight.side_up, last_commands(onset)) == (2, "players", ["lunge", "end_turn"])
    accepted(onset.undo())
    onset.order("step", by="Henri", to=(5, 5))
    assert (onset.fight.side_up, onset["Henri"].lunged) == ("foes", False)


def test_a_fight_left_wholly_to_orders_goes_on_only_a_turn_at_a_time(onset, gm, player, faces):
    give(player, onset, when="play")
    give(gm, onset, "All foes", when="play")
    assert (onset.fight.round, onset.fight.side_up) == (2, "foes")
    run(onset)
    assert (onset.fight.round, onset.fight.side_up) == (3, "foes")


def test_a_run_neither_plays_nor_mentions_the_hidden(onset, gm, player, faces):
    onset.add("Assassin", at=(3, 4), hidden=True, weapon="dagger")
    give(gm, onset, "Assassin: all", when="play")
    run(onset)
    assert (onset["Assassin"].hidden, onset["Assassin"].at, onset["Assassin"].done) == (True, (3, 4), False)
    for page in ("encounter", "fight_orders", "readable_log", "encounter_stream"):
        assert "Assassin" not in player.html(page, onset)


def test_a_run_shows_the_players_no_roll_of_a_foe_whose_numbers_are_hidden(onset, gm, player, faces):
    onset.order("change_rules", settings=vars(replace(onset.fight.settings, hide_foe_numbers=True)))
    run(onset)
    assert ("d10" in onset.log(gm), "d10" in onset.log(player)) == (True, False)


def test_a_run_stops_for_the_gm_when_a_foe_walks_into_somebody_hidden(scene, gm, gaston, faces):
    scene.bring(gaston, at=(1, 4))
    scene.add("Henri", at=(5, 4), weapon="sword")
    scene.add("Guard", at=(9, 9), weapon="sword")
    scene.add("Wolf", side="wolves", at=(3, 4), hidden=True)
    panel = run(scene.start("foes"))
    assert "walks into someone hidden" in words(panel)
    assert (last_commands(scene), button(gm, scene, "run_foes")) == (["step"], None)


def test_a_long_run_is_folded_behind_one_line_and_says_whose_turn_it_is(onset, player, faces):
    onset.add("Guard", count=25, weapon="axe")
    run(onset)
    entry = player.page("encounter_log", onset).select(".entry")[-1]
    assert words(entry.select_one("summary")) == "Standing orders play these turns."
    assert words(entry.select(".line")[-1]) == "Round 1 · Players"
