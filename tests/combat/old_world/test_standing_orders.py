"""Standing orders and "Run the foes" at the page, in Old World."""

from tests.support import orders
from tests.support.old_world.characters import sheet_of
from tests.support.orders import button, give, last_commands, play_for, run
from tests.support.people import accepted

faces = orders.faces
HIT = PASS = 1
MISS = 95


def test_the_form_reads_back_as_a_sentence(player, greta):
    clauses = {"defence": "parry", "fortune": "never", "fate": "ask", "conduct": "hold", "when": "answer"}
    sentence = "Parry, else dodge; never spend Fortune; ask before spending Fate; hold this ground."
    assert player.reads("character_orders", greta, **clauses) == sentence


def test_orders_roll_an_absent_players_initiative_and_a_run_the_foes(scene, greta, player, faces):
    scene.bring(greta, at=(0, 0))
    scene.add("Goblin", count=2)
    scene.order("start")
    give(player, scene)
    assert (scene["Greta"].initiative, scene["Greta"].fortune, scene.fight.begun) == (40, 3, False)
    run(scene)
    assert (last_commands(scene), scene.fight.active) == (["roll_for_foes"], greta.pk)


def test_a_run_stops_at_a_players_defence_and_goes_on_after_it(melee, gm, player, faces):
    melee.afresh("Orc")
    faces.append(HIT)
    run(melee)
    assert (melee.fight.prompt.kind, button(gm, melee, "run_foes")) == ("defend", None)
    melee.act(player, "parry", by="Greta", fortune=True, die=PASS)
    assert melee["Greta"].lost == 0


def test_orders_spend_fortune_as_told_and_undo_gives_it_back(melee, player, greta, faces):
    give(player, melee, fortune="defence", defence="dodge")
    melee.afresh("Orc")
    before = melee.fight
    faces += [HIT, MISS, PASS]
    run(melee)
    assert {"dodge", "reroll"} <= set(last_commands(melee))
    assert (sheet_of(greta).body.fortune, sheet_of(greta).body.lost, melee.fight.active) == (2, 0, greta.pk)
    assert melee.log(player).count("By standing orders: Greta") == 2
    assert melee.replayed().fighters == melee.fight.fighters
    accepted(melee.undo())
    assert (melee.fight, sheet_of(greta).body.fortune) == (before, 3)


def test_each_blow_of_a_swift_attack_is_answered_in_a_step_of_its_own(melee, gm, player, faces):
    give(player, melee, defence="never")
    melee.afresh("Orc", attacks=2)
    faces += [HIT, 1, HIT, 1]
    melee.act(gm, "swift_attack", by="Orc", target="Greta")
    assert (melee.log(player).count("By standing orders: Greta takes"), melee.fight.prompt) == (2, None)
    assert melee.fight.active == melee["Greta"].id
    accepted(melee.undo())
    melee.order("paint", brush="rough", cells=[(0, 0)])
    assert melee.fight.prompt.kind == "defend"


def test_a_player_can_take_back_a_failure_that_his_orders_let_stand_and_reroll_it(melee, player):
    give(player, melee, fortune="never")
    melee.act(player, "attack", by="Greta", target="Orc", die=MISS)
    assert (melee.fight.prompt, last_commands(melee)) == (None, ["let_stand"])
    accepted(melee.undo(player))
    assert melee.fight.prompt.kind == "reroll"


def test_a_run_passes_over_a_player_who_can_do_nothing_and_still_ends(melee, faces):
    melee.order("add_effect", fighter="Greta", effect={"kind": "stunned", "until": "rounds", "rounds": 9})
    melee.override("Greta", fortune=0)
    melee.afresh("Orc")
    run(melee)
    assert (melee.fight.round, melee.fight.active) == (2, melee["Orc"].id)


def test_the_gm_plays_a_turn_through_its_own_offer_of_a_reroll(melee, faces):
    play_for(melee, "Greta")
    assert "let_stand" in last_commands(melee)
    assert (melee.fight.active, melee["Greta"].fortune) == (melee["Orc"].id, 3)


def test_a_foes_parry_does_not_stop_a_turn_that_the_gm_has_orders_play(melee, faces):
    melee.override("Orc", off_hand="shield")
    faces += [HIT, PASS]
    play_for(melee, "Greta")
    assert ("parry" in last_commands(melee), melee.fight.active) == (True, melee["Orc"].id)


def test_nothing_tells_the_players_that_a_masked_foes_orders_kept_his_fortune(melee, gm, player, faces):
    melee.order("change_rules", settings={"hide_foe_numbers": True})
    give(gm, melee, "All foes")
    melee.afresh("Orc", fortune=2)
    melee.act(gm, "attack", by="Orc", target="Greta", die=MISS)
    assert ("standing orders" in melee.log(gm), "standing orders" in melee.log(player)) == (True, False)


def test_one_press_plays_the_rest_of_a_turn_that_waits_for_a_reroll(melee, player, faces):
    melee.override("Orc", off_hand="shield")
    melee.act(player, "attack", by="Greta", target="Orc", die=MISS)
    give(player, melee, when="asked", fortune="freely")
    faces += [HIT, PASS]
    play_for(melee, "Greta")
    assert (last_commands(melee)[:2], melee.fight.active) == (["reroll", "parry"], melee["Orc"].id)


def test_one_press_rolls_initiative_and_plays_the_first_turn_to_its_end(scene, greta, faces):
    scene.bring(greta, at=(4, 4))
    scene.add("Orc", kind="orc", at=(5, 4))
    scene.order("start")
    scene.order("roll_for_foes", die=1)
    faces += [10, HIT, PASS]
    play_for(scene, "Greta")
    assert ("parry" in last_commands(scene), scene.fight.active) == (True, scene["Orc"].id)


def test_a_press_for_a_character_leaves_the_foes_initiative_to_the_gm(scene, greta):
    scene.bring(greta)
    scene.add("Orc", kind="orc")
    scene.order("start")
    play_for(scene, "Greta")
    assert last_commands(scene) == ["roll_initiative"]
