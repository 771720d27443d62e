"""A wound taken in a fight is a fresh one, however much was healed there, and undo takes back what followed from it."""

from dataclasses import replace

import pytest

from campaigns.models import Game
from common.dice import ListedDice
from sheets.downtime import services
from sheets.la_rochelle.rules.profile import Horse
from sheets.old_world.rules.effects import Effect
from sheets.old_world.rules.ordeals import ordeals_due
from sheets.old_world.services import harm, rolls
from sheets.rules.clock import DAY, HOUR
from sheets.services import edit
from tests.support.factories import CampaignFactory
from tests.support.old_world.characters import give, made, set_body, sheet_of
from tests.support.old_world.fights import Ambush
from tests.support.people import accepted, fresh


def patient(character):
    return character.game.downtime.patients(character.campaign, [fresh(character)])[character.pk]


class TestLaRochelle:
    @pytest.fixture
    def mending(self, gm, scene, gaston):
        """He and his horse come in with closed wounds."""
        gaston.sheet = replace(gaston.sheet, health=4, horse=Horse(health=4))
        gaston.save()
        services.advance(gm.member, 1, dice=ListedDice([1, 1]))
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
        services.advance(gm.member, 1, dice=ListedDice([1]))
        assert patient(gaston).stage("horse") == "mending"

    def test_a_cure_alone_or_a_loss_that_is_undone_leaves_the_wound_closed(self, mending, gaston):
        before = fresh(gaston).recovery
        mending.order("override", fighter="Gaston", set={"health": 5})
        mending.order("override", fighter="Gaston", set={"health": 2})
        accepted(mending.undo())
        mending.order("end_fight")
        assert (fresh(gaston).recovery, patient(gaston).stage("man")) == (before, "mending")

    @pytest.mark.parametrize("hours", [0, 2])
    def test_undoing_a_blow_takes_back_its_bleeding_and_the_blood_lost(self, gm, duel, gaston, hours):
        duel.wound("Gaston")
        duel.order("end_fight")
        services.advance(gm.member, hours * HOUR + 1, dice=ListedDice([10] * (1 + hours)))
        assert (patient(gaston).stage("man"), patient(gaston).health("man")) == ("bleeding", 3 - hours)
        for _step in ("the end", "taking the blow", "the lunge"):
            accepted(duel.undo())
        duel.order("override", fighter="Gaston", set={"health": 5})
        duel.order("end_fight")
        assert (patient(gaston).stage("man"), patient(gaston).health("man")) == ("untested", 5)

    def test_an_older_wound_is_closed_again_once_the_blow_is_undone(self, gm, mending, gaston):
        before = patient(gaston)
        mending.order("override", fighter="Gaston", set={"health": 1})
        mending.order("end_fight")
        services.advance(gm.member, DAY, dice=ListedDice([10]))
        for _halt in ("falls", "dies"):
            services.go_on(gm.member, dice=ListedDice([10]))
        assert fresh(gaston).is_dead
        for _step in range(2):
            accepted(mending.undo())
        assert (patient(gaston).recovery.man, mending["Gaston"].health) == (before.recovery.man, 4)


class TestOldWorld:
    @pytest.fixture
    def campaign(self, database):
        return CampaignFactory(game=Game.OLD_WORLD)

    @pytest.fixture
    def greta(self, gm, player):
        """Her wound is a day old."""
        greta = made(player)
        set_body(greta, lost=5)
        services.advance(gm.member, DAY, dice=ListedDice())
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
        services.advance(gm.member, DAY, dice=ListedDice())
        assert patient(greta).care.age == 1

    def test_so_may_one_that_the_gm_writes_on_the_sheet_in_mid_fight(self, gm, melee, greta):
        edit(gm.member, greta, "wounds", "4")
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

    def test_undoing_a_blow_takes_back_its_infection(self, gm, melee, greta):
        melee.override("Greta", lost=10)
        melee.order("end_fight")
        services.advance(gm.member, 2 * DAY, dice=ListedDice([100]))
        assert sheet_of(greta).body.has("infected")
        for _step in range(2):
            accepted(melee.undo())
        assert (sheet_of(greta).body.effects, melee["Greta"].effects, patient(greta).care.age) == ((), (), 1)

    def test_undoing_a_critical_hit_gives_back_the_limb_that_it_cost(self, gm, melee, greta):
        melee.order("add_effect", fighter="Greta", effect={"kind": "at_risk", "location": "left_arm", "part": "hand"})
        melee.order("end_fight")
        rolls.face(gm.member, greta, *ordeals_due(sheet_of(greta)), typed="100")
        assert sheet_of(greta).body.has("maimed")
        for _step in range(2):
            accepted(melee.undo())
        assert sheet_of(greta).body.effects == ()

    @pytest.mark.parametrize("spend", [True, False])
    def test_undoing_a_bleeding_wound_gives_back_the_life_or_fate_that_it_cost(self, gm, melee, greta, spend):
        before = sheet_of(greta)
        melee.order("add_effect", fighter="Greta", effect={"kind": "bleeding", "until": "treated"})
        melee.order("end_fight")
        harm.bleed(gm.member, greta, typed="1")
        harm.meet_fate(gm.member, greta, spend=spend)
        for _step in range(2):
            accepted(melee.undo())
        assert (sheet_of(greta), melee["Greta"].state) == (before, "up")

    def test_undoing_a_knock_out_ends_it_though_the_clock_has_shortened_it(self, gm, melee, greta):
        melee.order("add_effect", fighter="Greta", effect={"kind": "knocked_out", "until": "rounds", "rounds": 60})
        melee.order("end_fight")
        services.advance(gm.member, 1)
        for _step in range(2):
            accepted(melee.undo())
        assert sheet_of(greta).body.effects == ()

    @pytest.fixture
    def tending(self, melee):
        """The orc has a surgeon's skill, and she has a fresh wound."""
        melee.override("Greta", lost=7)
        melee.afresh("Orc", skills={"heal": 0})
        return melee

    @pytest.mark.parametrize(("die", "protected"), [("1 2", True), ("99", False)])
    def test_a_heal_that_works_in_the_fight_protects_the_wound(self, tending, greta, die, protected):
        tending.order("heal", by="Orc", target="Greta", die=die)
        tending.order("end_fight")
        assert (patient(greta).can_fester, patient(greta).care.tended) == (not protected, False)

    def test_so_does_a_draught(self, gm, melee, greta):
        give(gm, greta, "healing-draught")
        melee.override("Greta", lost=6)
        melee.order("drink", by="Greta")
        melee.order("end_fight")
        assert (patient(greta).body.lost, patient(greta).can_fester) == (2, False)

    @pytest.mark.parametrize("undone", [True, False])
    def test_but_not_once_it_is_undone_nor_from_a_later_blow(self, tending, greta, undone):
        tending.order("heal", by="Orc", target="Greta", die="1 2")
        accepted(tending.undo()) if undone else tending.override("Greta", lost=6)
        tending.order("end_fight")
        assert patient(greta).can_fester

    def test_a_test_failed_before_the_fight_is_not_rerolled_unless_its_start_is_undone(self, gm, player, greta):
        rolls.roll(gm.member, greta, "t", typed="100")
        scene = Ambush.new(gm)
        scene.bring(greta)
        scene.order("start")
        assert not player.page("sheet", greta).select("[id^=reroll-]")
        accepted(scene.undo())
        assert player.page("sheet", greta).select("[id^=reroll-]")

    @pytest.mark.parametrize(("test", "offered"), [("ag", False), ("t", True)])
    def test_the_unconscious_reroll_only_what_they_undergo(self, gm, player, greta, test, offered):
        rolls.roll(gm.member, greta, test, typed="100")
        set_body(greta, effects=(Effect("knocked_out"),))
        assert bool(player.page("sheet", greta).select("[id^=reroll-]")) == offered
