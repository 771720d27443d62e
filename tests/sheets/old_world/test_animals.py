"""An animal keeps its own Wounds, through gifts, fights, time, files and undo."""

from importlib import import_module
from unittest.mock import Mock

import pytest
from django.apps import apps

from common.errors import Refusal
from economy.access import kits_of, pot_id_of
from economy.rules.kit import RIDDEN
from economy.services import things, transaction
from sheets.downtime import services as clock
from sheets.old_world import travel
from sheets.rules.clock import DAY
from tests.support.archives import bring_in, move_in
from tests.support.old_world.characters import equipped, give, set_body, sheet_of
from tests.support.people import accepted, fresh


def horses(character):
    found = (each for each in equipped(character).kit.things if each.key.endswith("horse"))
    return sorted(found, key=lambda each: int(each.id[1:]))


def lost(character):
    return [each.wounds_lost for each in horses(character)]


def hurt(gm, character, wounds):
    things.describe(gm.member, character.inventory_id, horses(character)[0].id, wounds_lost=wounds)


def ride(gm, character, at=0):
    things.move(gm.member, character.inventory_id, [horses(character)[at].mark], RIDDEN)


def paces(character):
    return " ".join(str(each.why) for each in travel.paces(character.campaign, [fresh(character)]))


def test_a_hurt_horse_stays_hurt_when_it_is_given_away_and_a_new_one_is_whole(gm, greta, ilvarin):
    give(gm, greta, "riding-horse")
    hurt(gm, greta, 5)
    gift = things.hand_over(gm.member, greta.inventory_id, [horses(greta)[0].mark], ilvarin.inventory_id)
    give(gm, greta, "riding-horse")
    assert (lost(greta), lost(ilvarin)) == ([0], [5])
    assert "Wounds 7/12" in gm.reads("inventory", ilvarin.inventory_id)
    assert "Riding horse: Wounds 7/12" in gm.reads("sheet", ilvarin)
    hurt(gm, ilvarin, 9)
    with pytest.raises(Refusal, match="no longer as it was"):
        transaction.reverse(gm.member, gift)


def test_a_fallen_horse_is_not_ridden_and_draws_no_cart(gm, greta):
    give(gm, greta, "riding-horse", "cart")
    assert "drawn by" in paces(greta)
    ride(gm, greta)
    hurt(gm, greta, 12)
    assert ("no animal to draw it" in paces(greta), "riding" in paces(greta)) == (True, False)
    with pytest.raises(Refusal, match="no Wounds left"):
        ride(gm, greta)


def test_a_fight_hurts_the_horse_that_was_ridden_and_undo_finds_it(gm, greta, scene):
    give(gm, greta, "riding-horse", "riding-horse")
    ride(gm, greta, 1)
    scene.bring(greta)
    scene.add("Orc")
    scene.start().order("dismount", by="Greta")
    scene.order("hurt", fighter="Greta", damage=8, roll=False, mount=True)
    scene.order("mount", by="Greta")
    assert (lost(greta), horses(greta)[1].at, sheet_of(greta).body.mount_lost) == ([0, 5], RIDDEN, 0)
    scene.order("hurt", fighter="Greta", damage=30, roll=False, mount=True)
    scene.override("Orc", ws=40)
    assert (lost(greta), scene["Greta"].mounted, scene["Greta"].mount_left) == ([0, 12], False, 12)
    assert scene.replayed() == scene.fight
    while lost(greta) == [0, 12]:
        accepted(scene.undo())
    assert (lost(greta), horses(greta)[1].at, scene["Greta"].mount_left) == ([0, 5], RIDDEN, 7)
    while scene.fight.stage != "muster":
        accepted(scene.undo())
    assert (lost(greta), horses(greta)[1].at) == ([0, 0], RIDDEN)


def test_a_mount_that_is_in_no_kit_keeps_its_wounds_for_the_fight(greta, scene):
    scene.bring(greta)
    scene.add("Orc")
    scene.start().override("Greta", mount={})
    for _blow in range(2):
        scene.order("hurt", fighter="Greta", damage=5, roll=False, mount=True)
    assert (scene["Greta"].mount_left, sheet_of(greta).body.mount_lost) == (8, 0)


@pytest.mark.parametrize("pieces", [1, 6])
def test_animals_regain_a_wound_a_day_until_time_is_undone(gm, campaign, greta, pieces):
    pot = pot_id_of(campaign.pk)
    give(gm, greta, "riding-horse", "riding-horse")
    hurt(gm, greta, 2)
    things.hand_over(gm.member, greta.inventory_id, [horses(greta)[0].mark], pot)
    hurt(gm, greta, 12)

    def both():
        return lost(greta) + [each.wounds_lost for each in kits_of(campaign, [pot])[pot].following]

    for _piece in range(pieces):
        clock.advance(gm.member, 3 * DAY // pieces)
    assert both() == [9, 0]
    for _piece in range(pieces):
        clock.undo(gm.member)
    assert both() == [12, 2]


def test_wounds_that_were_stored_with_the_rider_move_to_the_ridden_horse(gm, greta):
    give(gm, greta, "riding-horse", "riding-horse")
    ride(gm, greta, 1)
    set_body(greta, mount_lost=5)
    migration = import_module("sheets.migrations.0009_animals_wounds")
    migration.move_wounds(apps, Mock(connection=Mock(alias="default")))
    assert (lost(greta), sheet_of(greta).body.mount_lost) == ([0, 5], 0)


def test_undoing_an_older_advance_hurts_the_horse_again(gm, campaign, greta):
    give(gm, greta, "riding-horse")
    set_body(greta, fortune=0)
    clock.advance(gm.member, DAY)
    passage = campaign.passages.get()
    for when, wounds in {"before": 5, "after": 4}.items():
        passage.changes[greta.pk][when]["body"]["value"]["mount_lost"] = wounds
    passage.save()
    hurt(gm, greta, 4)
    clock.undo(gm.member)
    assert (lost(greta), sheet_of(greta).body.mount_lost) == ([5], 0)


@pytest.mark.parametrize("older", [False, True])
def test_the_wounds_travel_in_an_archive_and_a_characters_file(gm, campaign, greta, older):
    give(gm, greta, "riding-horse")
    if older:
        set_body(greta, mount_lost=5)
    else:
        hurt(gm, greta, 6)
        clock.advance(gm.member, DAY)
    moved = move_in(gm, accepted(gm.get("export_campaign", campaign)).content)
    copies = [moved.characters.get(name="Greta"), bring_in(gm, accepted(gm.get("export_character", greta)).content)]
    assert [(lost(each), sheet_of(each).body.mount_lost) for each in copies] == [([5], 0)] * 2
    if not older:
        clock.undo(moved.members.get())
        assert lost(copies[0]) == [6]


def test_only_the_gm_edits_an_animals_wounds(gm, player, greta):
    give(gm, greta, "riding-horse")
    pages = [each.page("describe_thing", greta.inventory_id, horses(greta)[0].id) for each in (gm, player)]
    assert [bool(each.select("[name=wounds_lost]")) for each in pages] == [True, False]
    accepted(gm.submit(pages[0].select_one("form [type=submit]"), wounds_lost=4))
    assert lost(greta) == [4]
