"""What a purchase changes, and who may die, as the pages tell it."""

from dataclasses import replace

import pytest

from campaigns.models import Game
from common.dice import ListedDice
from sheets.downtime import services
from sheets.effects import services as effects
from sheets.old_world.equipped import equipped_with
from sheets.old_world.pages.advance import Gains
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.effects import Effect
from sheets.old_world.rules.entries import CHARACTERISTICS
from sheets.rules.clock import Regimen
from tests.support.factories import CampaignFactory
from tests.support.odd_input import ODD
from tests.support.old_world.adventurers import moved
from tests.support.old_world.characters import equipped, give, made, set_body
from tests.support.people import everything_stored, words


def ahead(gm, count, unit, **regimens):
    return gm.reads("clock_odds", gm.member.campaign, count=count, unit=unit, **regimens)


class TestLaRochelle:
    def change(self, character, **changes):
        character.sheet = replace(character.sheet, **changes)
        character.save()

    def test_each_raise_says_what_it_changes_whatever_his_wounds(self, player, gaston):
        self.change(gaston, melee=5, shooting=10, health=1, max_health=4, riding=0, off_hand=None, weapon_arm_wounds=2)
        assert [words(each) for each in player.page("sheet", gaston).select(".gain")] == [
            "Health 4→5: test 40→50%",
            "Melee 5→6: weapon arm 80→90%, body 50→60%, weapon block 50→60%, test 50→60%",
            "Riding 0→1: test 0→30%, speed on horseback 6→9",
            "Literacy 0→1: test 0→30%",
            "Piety 0→1: test 0→30%",
        ]

    def test_a_fresh_wound_shows_its_chance_of_death_before_the_clock_moves(self, gm, player, campaign, gaston):
        assert "Chance of death" not in player.reads("party", campaign)
        self.change(gaston, health=3, max_health=5)
        for text in (player.reads("party", campaign), player.reads("care", gaston)):
            assert "Chance of death if nothing is done: 50.4%" in text
        before = everything_stored()
        assert ahead(gm, 3, "hours") == "Nobody can die in the next 3 h."
        assert ahead(gm, 4, "hours") == "Chance of death in the next 4 h, if nothing is done: Gaston: 50.4%"
        assert "50.4%" in ahead(gm, 3, "hours", **{f"row-{gaston.pk}": "yes", f"active-{gaston.pk}": "on"})
        assert everything_stored() == before

    def test_a_half_typed_advance_has_no_odds(self, gm, gaston):
        assert {ahead(gm, odd, "days") for odd in ODD} == {""}


class TestOldWorld:
    @pytest.fixture
    def campaign(self, database):
        return CampaignFactory(game=Game.OLD_WORLD)

    @pytest.fixture
    def greta(self, player):
        return made(player)

    def gains(self, player, character):
        offers = player.page("advance", character).select("li:has(.gain)")
        return {each["id"].removeprefix("offer-"): words(each.select_one(".gain")) for each in offers}

    def test_each_purchase_says_what_it_changes(self, player, greta):
        gains = self.gains(player, greta)
        assert gains["advance-ws"] == "Halberd 35→40%, Dagger 35→40%, Hand weapon 35→40%, parry 35→40%"
        assert gains["advance-ag"].startswith("Dodge Blow 30→35%, Concealment 15→18%")
        assert gains["advance-attacks"] == "Blows in a swift attack 1→2"
        assert [gains[f"skill-{each}"] for each in ("heal", "ride")] == ["Heal 0→30%", "Ride 15→30%"]
        assert gains["talent-strike-mighty-blow"].startswith("Damage (Halberd) d10 +3 → d10 +4")

    def test_every_characteristic_changes_something(self, greta):
        now = equipped(greta)
        for key in set(CHARACTERISTICS) - {"movement"}:
            career = max(CORE.careers, key=lambda each: CORE.careers[each].scheme.get(key, 0))
            assert Gains(equipped_with(greta, moved(now.sheet, career), CORE, now.kit)).of("advance", key), key

    def test_a_passing_hurt_does_not_change_what_a_purchase_gives(self, player, greta):
        unhurt = self.gains(player, greta)
        set_body(greta, lost=9, effects=(Effect("infected", "treated", amount=-10),))
        assert self.gains(player, greta) == unhurt

    def test_a_purchase_counts_a_mutation_and_promises_nothing_that_an_effect_takes(self, gm, player, greta):
        for key in ("bloated-body", "blinded"):
            effects.give(gm.member, key, [greta.pk])
        assert self.gains(player, greta)["advance-ag"].startswith("Dodge Blow 20→25%")
        assert "Ballistic Skill 0 → 0" in player.reads("advance", greta)

    def test_a_wizards_magic_tells_on_the_spells(self, player):
        wizard = made(player, "Ilvarin", "elf", "apprentice-wizard", picks={"career-apprentice-wizard-advance": "wp"})
        assert self.gains(player, wizard)["advance-magic"].startswith("Magic Dart 0→50%, Sleep 0→50%, Drop 0→70%")

    def test_the_stores_decide_who_may_starve(self, gm, player, campaign, greta):
        set_body(greta, lost=11)
        thirsty = {f"row-{greta.pk}": "yes", f"water-{greta.pk}": "packs"}
        assert ahead(gm, 2, "days") == "Nobody can die in the next 2 d."
        assert ahead(gm, 2, "days", **thirsty).endswith("Greta: 60% (Fate can still save)")
        give(gm, greta, "common-wine", "common-wine")
        assert ahead(gm, 3, "days", **thirsty) == "Nobody can die in the next 3 d."
        assert "Greta" in ahead(gm, 4, "days", **thirsty)
        assert "in the next 90 d" in ahead(gm, 3000, "days", **thirsty)

    def test_the_party_page_says_how_soon(self, gm, player, campaign, greta):
        set_body(greta, lost=11, fate=0)
        services.advance(gm.member, 60, {greta.pk: Regimen(water="none")}, dice=ListedDice())
        assert (
            words(player.page("party", campaign).select_one(".dying b")) == "60% within 1 d 15 h; 100% within 5 d 15 h"
        )

    def test_each_remedy_shows_its_chance_of_death_and_of_infection(self, gm, player, greta):
        set_body(greta, lost=11, effects=(Effect("infected", "treated", amount=-10),))
        page = gm.page("care", greta)
        assert "If fed, with no remedy: death 0%, infection 100%" in words(page)
        spirits, iron = (words(page.select_one(f"#{way}-{greta.pk}")) for way in ("spirits", "iron"))
        assert "A doctor with skill 50 0% >99.9%" in spirits
        assert "Greta 55% 40.5% A doctor with skill 50 55% 27% Death on the spot: 43%." in iron

    def test_the_chance_of_infection_counts_an_effect_only_while_it_lasts(self, gm, greta):
        set_body(greta, lost=5)
        effects.give(gm.member, "exhausted", [greta.pk])
        assert "death 0%, infection 91%" in gm.reads("care", greta)
        effects.give(gm.member, "bloated-body", [greta.pk])
        assert "death 0%, infection 84%" in gm.reads("care", greta)
        effects.give(gm.member, "on-fire", [greta.pk])
        assert "without the damage that effects will do" in gm.reads("care", greta)
