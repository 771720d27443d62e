"""A wound taken in a fight is a fresh one, however much was healed there."""

from dataclasses import replace

import pytest

from campaigns.models import Game
from campaigns.rules.dice import ListedDice
from sheets.downtime.patients import patients_of
from sheets.downtime.services import clock
from sheets.old_world.services import heroes
from sheets.rules.clock import DAY
from sheets.rules.la_rochelle.profile import Horse
from tests.combat.old_world.ambush import Ambush
from tests.factories import CampaignFactory
from tests.old_world import made, set_body
from tests.people import accepted, fresh


def patient(character):
    return patients_of(character.campaign, [fresh(character)])[character.pk]


class TestLaRochelle:
    @pytest.fixture
    def mending(self, gm, scene, gaston):
        """He and his horse come in with closed wounds."""
        gaston.profile = replace(gaston.profile, health=4, horse=Horse(health=4))
        gaston.save()
        clock.advance(gm.member, 1, dice=ListedDice([1, 1]))
        scene.bring(gaston)
        scene.add("Henri")
        scene.start()
        return scene

    @pytest.mark.parametrize("healths", [(2, 4), (6, 4), (6, 5)])
    def test_a_loss_is_tested_though_as_much_was_healed(self, mending, gaston, healths):
        for health in healths:
            mending.order("override", fighter="Gaston", set={"health": health})
        mending.order("end_fight")
        assert (patient(gaston).stage("man"), patient(gaston).stage("horse")) == ("untested", "mending")

    def test_so_is_a_horses_and_only_once(self, gm, mending, gaston):
        for health in (3, 4):
            mending.order("override", fighter="Gaston", set={"horse": {"health": health}})
        mending.order("end_fight")
        assert (patient(gaston).stage("man"), patient(gaston).stage("horse")) == ("mending", "untested")
        clock.advance(gm.member, 1, dice=ListedDice([1]))
        assert patient(gaston).stage("horse") == "mending"

    def test_a_cure_alone_or_a_loss_that_is_undone_leaves_the_wound_closed(self, mending, gaston):
        before = fresh(gaston).recovery
        mending.order("override", fighter="Gaston", set={"health": 5})
        mending.order("override", fighter="Gaston", set={"health": 2})
        accepted(mending.undo())
        mending.order("end_fight")
        assert (fresh(gaston).recovery, patient(gaston).stage("man")) == (before, "mending")


class TestOldWorld:
    @pytest.fixture
    def campaign(self, database):
        return CampaignFactory(game=Game.OLD_WORLD)

    @pytest.fixture
    def greta(self, gm, player):
        """Her wound is a day old."""
        greta = made(player)
        set_body(greta, lost=5)
        clock.advance(gm.member, DAY, dice=ListedDice())
        assert (patient(greta).body.lost, patient(greta).care.age) == (4, 1)
        return greta

    @pytest.fixture
    def melee(self, gm, greta):
        scene = Ambush.new(gm)
        scene.bring(greta, at=(4, 4))
        scene.add("Orc", kind="orc", at=(5, 4))
        return scene.start()

    @pytest.mark.parametrize("losses", [(7, 4), (1, 4), (0, 2)])
    def test_a_loss_may_fester_anew_though_as_much_was_healed(self, gm, melee, greta, losses):
        for lost in losses:
            melee.override("Greta", lost=lost)
        melee.order("end_fight")
        assert patient(greta).care.age == 0
        clock.advance(gm.member, DAY, dice=ListedDice())
        assert patient(greta).care.age == 1

    def test_so_may_one_that_the_gm_writes_on_the_sheet_in_mid_fight(self, gm, melee, greta):
        heroes.edit(gm.member, greta, "wounds", "4")
        melee.override("Greta", lost=4)
        melee.order("end_fight")
        assert patient(greta).care.age == 0

    def test_so_may_an_injury_that_was_treated_there(self, melee, greta):
        bleeding = {"kind": "bleeding", "until": "treated"}
        for order in ("add_effect", "lift_effect"):
            melee.order(order, fighter="Greta", effect=bleeding)
        melee.order("end_fight")
        assert patient(greta).care.age == 0

    def test_a_cure_alone_or_a_loss_that_is_undone_leaves_the_wound_as_old_as_it_was(self, melee, greta):
        melee.override("Greta", lost=2)
        melee.override("Greta", lost=3)
        accepted(melee.undo())
        melee.order("end_fight")
        assert patient(greta).care.age == 1
