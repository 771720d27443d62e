"""Who may give which command, and what becomes of a late or repeated one."""

import json
from random import Random

import pytest

from combat.la_rochelle.rules.engine import HANDLERS
from combat.la_rochelle.rules.game import ENGINE
from combat.rules.commands import Action
from tests.support.la_rochelle.random_fights import wild_command
from tests.support.people import accepted, everything_stored, refusal, set_house_rules, soup, words

STALE = "The fight has moved on"
LUNGE = {"by": "Gaston", "target": "Henri"}
SHOT = {"by": "Margot", "target": "Henri"}


def test_a_player_can_give_none_of_the_gms_commands_and_act_for_nobody_else(duel, player, gaston):
    rng, before, tried = Random(1), everything_stored(), set()
    for kind in HANDLERS:
        for command in (wild_command(rng, duel.fight, (kind,)) for _ in range(6)):
            if not isinstance(command, Action) or command.by != gaston.pk:
                assert player.post("command", duel, command=ENGINE.as_value(command)).status_code in (403, 409), command
                tried.add(kind)
    assert (tried, everything_stored()) == (set(HANDLERS), before)


@pytest.mark.parametrize(
    "extra",
    [{"combination": "hit"}, {"form": {"modifier": "-5"}}, {"form": {"secret": "on"}}, {"form": {"tick": "behind"}}],
)
def test_a_player_cannot_ease_or_hide_his_own_roll(extra, duel, player):
    assert duel.attempt(player, "lunge", **LUNGE, **extra).status_code == 403


def test_dice_written_into_a_button_are_not_used(duel, player):
    duel.act(player, "lunge", **LUNGE, dice=[-50], typed=True)
    roll = duel.replayed().attacks[0].roll
    assert (1 <= roll.face <= 10, roll.typed) == (True, False)


def test_a_player_types_a_die_only_where_allowed_and_it_is_marked(duel, player, campaign):
    assert "not allowed" in refusal(duel.attempt(player, "lunge", **LUNGE, form={"die": 2}))
    set_house_rules(campaign, typed_dice=True)
    duel.act(player, "lunge", **LUNGE, zone="weapon_arm", die=2, form={"prose": "Have at you!"})
    assert "Have at you!" in duel.log(player)
    assert "d10 2 −3 weapon arm = −1 ≤ 6 (90%) typed" in duel.log(player)


def test_a_button_cannot_smuggle_in_what_has_a_form_of_its_own(duel, gm):
    """A unit with such an id has no URL, so the GM's page could never be shown again."""
    assert "not a command" in refusal(duel.attempt(gm, "form_unit", unit={"id": "a b", "members": [duel["Henri"].id]}))
    assert gm.get("encounter", duel).status_code == 200


def test_only_a_step_and_a_strike_go_together_in_one_button(duel, gm):
    """A blow that landed in the step that ended the fight would never reach the sheet."""
    duel.order("give_turn", side="foes")
    duel.act(gm, "lunge", by="Henri", target="Gaston", die=1)
    both = json.dumps([duel.command("take", by="Gaston"), duel.command("end_fight")])
    assert "not a command" in refusal(gm.post("command", duel, command=both))


def test_an_illegal_command_changes_nothing_and_brings_the_reason_and_the_panel(duel, player):
    before = everything_stored()
    response = duel.attempt(player, "step", by="Gaston", to=[13, 9])
    assert "no way there" in refusal(response)
    assert soup(response.text).select("#choices")
    assert everything_stored() == before


def test_a_double_click_rolls_once(duel, player):
    form = {"version": duel.version(player), "key": "same"}
    for _ in range(2):
        duel.act(player, "lunge", **LUNGE, form=form)
    assert duel.log(player).count("Gaston lunges") == 1


def test_two_players_may_act_at_once(duel, player, other_player):
    seen = {"version": duel.version(player)}
    duel.act(player, "lunge", **LUNGE, form=seen)
    duel.act(other_player, "shoot", **SHOT, form=seen)
    assert (duel["Gaston"].lunged, duel["Margot"].shot, duel.fight.side_up) == (True, True, "foes")


def test_of_two_players_who_step_to_one_cell_the_later_is_refused(duel, player, other_player):
    seen = {"version": duel.version(player)}
    duel.act(player, "step", by="Gaston", to=[2, 2], form=seen)
    assert STALE in refusal(duel.attempt(other_player, "step", by="Margot", to=[2, 2], form=seen))


def test_a_command_from_a_second_tab_is_stale_once_the_same_fighter_has_acted(duel, player):
    seen = {"version": duel.version(player)}
    duel.act(player, "step", by="Gaston", to=[4, 3])
    assert STALE in refusal(duel.attempt(player, "lunge", **LUNGE, form=seen))


def test_a_command_is_stale_once_the_gm_has_changed_something(duel, player):
    seen = {"version": duel.version(player)}
    duel.order("place", fighter="Henri", to=[5, 5])
    before = everything_stored()
    assert STALE in refusal(duel.attempt(player, "lunge", **LUNGE, form=seen))
    assert everything_stored() == before


def test_a_command_is_stale_if_anothers_move_changed_its_chance(duel, gm, other_player):
    duel.add("Runner", at=(12, 1))
    duel.order("give_turn", side="foes")
    duel.order("override", fighter="Margot", set={"stepped": True})
    seen = {"version": duel.version(other_player)}
    duel.act(gm, "step", by="Runner", to=[12, 7])
    assert STALE in refusal(duel.attempt(other_player, "shoot", by="Margot", target="Runner", form=seen))


def test_the_turn_ends_by_itself_after_the_lunge(duel, player):
    duel.act(player, "lunge", **LUNGE, form={"facing": "n"})
    assert (duel["Gaston"].done, duel["Gaston"].facing) == (True, "n")


def test_the_panel_offers_a_player_only_his_own_fighters_choices(duel, player, gaston, margot):
    values = [each["value"] for each in player.page("panel", duel, act_for=margot.pk).select("[name=command]")]
    assert {command["by"] for value in values if value[0] == "[" for command in json.loads(value)} == {gaston.pk}


def test_a_player_made_a_spectator_leaves_his_fighter_to_the_gm(duel, gm, player, campaign, gaston):
    gm.do("set_role", campaign, player.member, role="spectator")
    assert duel.attempt(player, "end_turn", by="Gaston").status_code == 403
    assert gm.page("panel", duel).select_one("[name=actor]")["value"] == gaston.pk


def easing(gm, duel, label):
    buttons = gm.page("encounter", duel).select("#easing button")
    return next(button for button in buttons if words(button) == label)


def test_a_combination_after_the_roll_turns_a_miss_into_a_hit(duel, gm):
    duel.act(gm, "lunge", **LUNGE, die=8)
    accepted(gm.submit(easing(gm, duel, "−2")))
    assert [attack.hit for attack in duel.fight.attacks] == [True]


@pytest.fixture
def failed_block(duel, gm):
    def fail(**form):
        duel.order("give_turn", side="foes")
        duel.act(gm, "lunge", by="Henri", target="Gaston", die=1)
        duel.act(gm, "shield_block", by="Gaston", against="Henri", die=9, form=form)
        assert duel["Gaston"].health == 3

    return fail


def test_a_combination_after_a_failed_block_takes_the_wound_back_with_the_same_die(duel, gm, gaston, failed_block):
    failed_block()
    accepted(gm.submit(easing(gm, duel, "−1")))
    gaston.refresh_from_db()
    assert (gaston.sheet.health, gaston.sheet.shield) == (6, 7)
    assert "d10 9 −2 shield −1 combination = 6 ≤ 6" in duel.log(gm)
    assert duel.replayed() == duel.fight


def test_a_combination_that_is_refused_leaves_the_failed_block_standing(duel, gm, failed_block):
    failed_block()
    before = everything_stored()
    assert "Only an attack" in refusal(gm.post("ease", duel, combination="hit"))
    assert everything_stored() == before


def test_a_secret_block_stays_secret_when_it_is_eased(duel, gm, player, failed_block):
    failed_block(secret="on")
    gm.do("ease", duel, combination=-1)
    assert ["d10 9" in duel.log(person) for person in (gm, player)] == [True, False]


def test_a_secret_miss_stays_secret_when_it_is_eased(duel, gm, player):
    duel.act(gm, "lunge", **LUNGE, die=8, form={"secret": "on"})
    accepted(gm.submit(easing(gm, duel, "−2")))
    assert ["d10 8" in duel.log(person) for person in (gm, player)] == [True, False]


@pytest.mark.parametrize("secret", [True, False])
def test_a_miss_inside_a_whole_units_attack_is_eased_as_secretly_as_it_was_rolled(secret, scene, gm, player, margot):
    scene.bring(margot, at=(1, 1))
    (leader,) = scene.add("Archer", "players", at=(1, 2), weapon="crossbow", shooting=6)
    scene.add("Henri", at=(5, 1), health=30)
    scene.order("form_unit", unit={"id": "bows", "name": "Bows", "members": [leader, margot.pk]})
    scene.start().act(gm, "unit_lunge", by=leader, die="9 9", form={"secret": "on"} if secret else {})
    scene.order("add_condition", fighter="Henri", condition={"name": "Amused"})
    scene.undo()
    accepted(gm.submit(easing(gm, scene, "−1")))
    scene.act(gm, "grant", fighter="Margot", combination=-1, after=True)
    assert ["d10 9" in scene.log(person) for person in (gm, player)] == [True, not secret]


def override_form(gm, duel, label):
    return gm.page("fighter", duel, duel[label].id).select_one("[name=melee]").find_parent("form")


def test_an_override_changes_only_what_the_gm_changed_and_is_logged(duel, gm, player):
    form = override_form(gm, duel, "Gaston")
    duel.wound("Gaston")
    accepted(gm.submit(form, melee=9))
    assert (duel["Gaston"].melee, duel["Gaston"].health) == (9, 3)
    assert "Gaston, override: Melee 6 → 9." in duel.log(player)


def test_an_override_of_a_number_that_has_changed_meanwhile_is_refused(duel, gm):
    form = override_form(gm, duel, "Gaston")
    duel.wound("Gaston")
    assert "has changed since" in refusal(gm.submit(form, health=5))


def test_an_untouched_override_form_changes_nothing(duel, gm):
    duel.order("override", fighter="Henri", set={"horse": {}, "shield": 2.5, "left": "surrendered"})
    assert refusal(gm.submit(override_form(gm, duel, "Henri"))) == "Nothing was changed."


def test_an_override_form_with_a_garbled_memory_is_refused(duel, gm):
    assert "has changed since" in refusal(
        gm.submit(override_form(gm, duel, "Henri"), melee=9, **{"initial-melee": "x"})
    )


@pytest.mark.parametrize("fate", ["falls", "yields"])
def test_a_stale_blow_does_not_finish_off_a_foe_who_has_just_left_the_fight(fate, duel, gm, player):
    duel.order("override", fighter="Henri", set={"health": 3})
    duel.add("Jacques", at=(9, 9))
    seen = duel.version(player)
    if fate == "falls":
        duel.act(gm, "shoot", by="Margot", target="Henri", die=1)
    else:
        duel.act(gm, "surrender", by="Henri")
    assert "has moved on" in refusal(duel.attempt(player, "lunge", **LUNGE, form={"version": seen}))


def test_a_repeated_undo_says_so_and_leaves_the_prose_in_its_field(duel, gm):
    fields = {"key": "same", "version": duel.version(gm), "prose": "Not sent yet"}
    gm.do("undo", duel, **fields)
    again = gm.do("undo", duel, **fields)
    assert ("not done twice" in again.text, again["Muster-Used"]) == (True, "")


def test_a_command_from_a_dialog_leaves_the_panel_to_ask_for_itself(duel, gm):
    reply = gm.submit(gm.page("fighter", duel, duel["Gaston"].id).select_one("[value*=grant]"))
    assert 'id="choices"' not in accepted(reply).text
