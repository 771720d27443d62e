"""Retiring, deleting, replacing and handing over."""

import pytest
from django.http import Http404

from common.dice import ListedDice
from economy.rules.money import Coins
from economy.services import money
from sheets.downtime import services
from sheets.feed import SheetFeed
from sheets.models import Character
from sheets.rules.clock import DAY
from tests.support.la_rochelle.fights import wound
from tests.support.old_world.pressing import at, button, press
from tests.support.people import accepted, everything_stored, fresh, refusal


def test_a_retired_character_is_read_but_not_played_and_the_clock_passes_him_by(
    gm, player, other_player, campaign, gaston
):
    wound(gaston, 2)
    press(player, "parting", gaston, "Retire")
    services.advance(gm.member, DAY, dice=ListedDice())
    assert "Gaston" not in at(player, "campaign", campaign, "#characters") + at(gm, "treasury", campaign, "main")
    assert "has retired" in other_player.reads("sheet", gaston)
    for page, fields in (("roll_stat", {"stat": "melee"}), ("raise_stat", {"stat": "melee", "seen": 6})):
        assert "has left the party" in refusal(player.post(page, gaston, **fields))


def test_a_deleted_character_is_out_of_the_tables_sight_and_comes_back_whole(
    gm, player, other_player, campaign, gaston
):
    money.write_in(gm.member, gaston.inventory_id, Coins(gold=3))
    before = everything_stored()
    press(player, "parting", gaston, "Delete")
    assert (other_player.get("sheet", gaston).status_code, at(other_player, "party", campaign, "#gone")) == (404, "")
    assert "Gaston deleted" in at(gm, "party", campaign, "#gone")
    assert "Gaston deleted" in player.reads("home")
    press(player, "sheet", gaston, "Bring back to the party")
    after = everything_stored()
    assert [after[name] for name in ("Character", "Inventory", "PointsEntry")] == [
        before[name] for name in ("Character", "Inventory", "PointsEntry")
    ]


def test_nobody_leaves_the_party_in_a_fight_and_nobody_who_has_left_enters_one(gm, player, scene, gaston, margot):
    scene.bring(gaston)
    scene.add("Henri")
    press(player, "parting", gaston, "Retire")
    assert "has left the party" in refusal(scene.attempt(gm, "start", side="players"))
    press(player, "sheet", gaston, "Bring back")
    scene.start()
    assert "is in a fight" in refusal(player.post("set_status", gaston, status="deleted"))


def test_an_heir_takes_his_place_his_things_and_by_the_gms_leave_his_awards(gm, player, gaston):
    money.write_in(gm.member, gaston.inventory_id, Coins(gold=3))
    gm.do("award", gaston, amount=4, reason="Valour")
    assert player.post("replace_character", gaston, name="Paul", experience="on").status_code == 403
    press(gm, "parting", gaston, "Replace", name="Paul", kit="on", experience="on")
    heir = Character.objects.get(name="Paul")
    assert (heir.owner, heir.inventory.controller, heir.points, fresh(gaston).status) == (
        player.user,
        player.user,
        14,
        "retired",
    )
    assert "3 l" in player.reads("inventory", heir.inventory_id)


def test_a_character_handed_over_is_the_new_players_and_the_old_ones_stream_ends(gm, player, other_player, gaston):
    accepted(player.submit(player.page("sheet", gaston).select_one("#edit-notes"), value="A spy"))
    watching = SheetFeed.of(player.member, gaston)
    press(gm, "parting", gaston, "Hand over", to=other_player.member.pk)
    assert ["A spy" in each.html("sheet", gaston) for each in (player, other_player)] == [False, True]
    assert (player.post("roll_stat", gaston, stat="melee").status_code, fresh(gaston).inventory.controller) == (
        403,
        other_player.user,
    )
    with pytest.raises(Http404):
        watching.frame()


def test_a_character_goes_only_to_somebody_who_plays_here(gm, spectator, gaston, other_player):
    assert button(gm.page("parting", gaston), "Hand over")
    assert "Only a player or a GM" in refusal(gm.post("hand_over_character", gaston, to=spectator.member.pk))
