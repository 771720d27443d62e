"""What waits for a character, or is offered to him, follows his death, his leaving and his fights."""

from dataclasses import replace

import pytest

from campaigns.models import Campaign
from common.dice import ListedDice
from sheets import services
from sheets.downtime import services as downtime_services
from sheets.models import Character
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.effects import Effect
from sheets.old_world.rules.entries import Bonus
from sheets.old_world.services import advancement, compendium, harm, rolls
from sheets.rules.clock import DAY, HOUR
from tests.support.old_world import fixtures
from tests.support.old_world.characters import award, made, set_body, sheet_of
from tests.support.old_world.pressing import at, button, log, press
from tests.support.people import refusal

campaign, greta, ilvarin, scene = fixtures.campaign, fixtures.greta, fixtures.ilvarin, fixtures.scene
melee = fixtures.melee

BLEEDING = Effect("bleeding", "treated")
SETTLED = "The clock has stopped. What it stopped for has been dealt with."


def ticked(page, name):
    return {each["value"] for each in page.select(f"[name={name}][checked]")}


def test_a_critical_hit_at_no_wounds_is_a_fresh_wound_that_heal_can_treat(gm, greta):
    set_body(greta, lost=11)
    press(gm, "care", greta, "Treat: Hot iron", healer="doctor", die="1 1 100")
    press(gm, "care", greta, "Treat: Heal", healer="doctor", die="99")
    before = at(gm, "care", greta, ".care")
    assert ("Heal has been tried" in before, "may fester" in before) == (True, False)
    harm.take_damage(gm.member, greta, harm.Blow(damage=11, with_die=False, location="right_arm"), typed="95")
    assert (sheet_of(greta).body.has("bleeding"), "may fester" in at(gm, "care", greta, ".courses")) == (True, True)
    press(gm, "care", greta, "Treat: Heal", healer="doctor", die="1")
    assert not sheet_of(greta).body.has("bleeding")


def test_the_gm_applies_healing_magic_which_protects_the_wound_for_good(gm, player, greta):
    set_body(greta, lost=9)
    downtime_services.advance(gm.member, 2 * DAY, dice=ListedDice([99]))
    assert "Healing magic" not in at(player, "care", greta, ".care")
    assert player.post("treat", greta, way="magic", healer=greta.pk).status_code == 403
    assert press(gm, "care", greta, "Treat: Healing magic") == "Greta: Healing magic Greta, Wounds 2 → 3."
    downtime_services.advance(gm.member, 4 * DAY, dice=ListedDice())
    assert sheet_of(greta).body.effects == ()


def test_a_call_is_rolled_for_the_rest_when_some_can_no_longer_try(gm, player, campaign, greta):
    dead, doomed, unskilled = (made(player, name) for name in ("Otto", "Anna", "Kurt"))
    rolls.call(gm.member, [each.pk for each in (dead, doomed, unskilled, greta)], "dodge-blow")
    set_body(dead, dead=True)
    set_body(doomed, doomed=True)
    advancement.strike_out(gm.member, unskilled, "skill", "dodge-blow", 1)
    press(gm, "party", campaign, "Roll for them")
    assert (log(gm, campaign).count("d100"), at(gm, "party", campaign, "#calls a")) == (1, "Anna")
    assert "Anna is at death’s door" in refusal(gm.submit(button(gm.page("party", campaign), "Roll for them")))


def test_the_dead_buy_nothing_and_ask_for_no_career(gm, player, campaign, greta):
    award(gm, greta, 100)
    advancement.plan(player.member, greta, "veteran")
    advancement.ask(player.member, greta, "veteran")
    assert "asks for a new career" in at(gm, "party", campaign, "#calls")
    set_body(greta, dead=True)
    assert at(gm, "party", campaign, "#calls") == ""
    assert "no longer alive" in refusal(player.post("buy_gain", greta, gain="advance ag 1"))
    assert "no longer alive" in refusal(player.post("ask_for_career", greta, career="veteran"))
    assert "no longer alive" in refusal(gm.post("approve_career", greta, career="veteran", price=100))


@pytest.mark.parametrize("dialog", ["split_loot", "pay_round"])
def test_the_dead_and_the_unmade_get_no_share_unless_they_are_ticked(dialog, gm, player, campaign, greta, ilvarin):
    services.create(player.member, "Otto")
    set_body(ilvarin, dead=True)
    page = gm.page(dialog, campaign)
    assert (ticked(page, "among"), len(page.select("[name=among]"))) == ({greta.inventory_id}, 3)


def test_the_aftermath_awards_only_the_living(gm, melee, greta, ilvarin):
    melee.bring(ilvarin, at=(1, 1))
    melee.override("Ilvarin", dead=True)
    melee.order("end_fight")
    assert ticked(gm.page("aftermath", melee), "who") == {greta.pk}


def test_a_halt_names_only_the_dangers_that_are_left(gm, other_player, campaign, greta, ilvarin):
    for each in (greta, ilvarin):
        set_body(each, lost=9, effects=(BLEEDING,))
    downtime_services.advance(gm.member, HOUR)
    assert at(other_player, "party", campaign, "#halt").count("is bleeding") == 2
    downtime_services.set_status(gm.member, greta, Character.Status.DELETED)
    assert "Greta" not in at(other_player, "party", campaign, "#halt")
    press(gm, "care", ilvarin, "Treat: Heal", healer="doctor", die="1")
    assert at(gm, "party", campaign, "#halt") == SETTLED


def test_a_halt_no_longer_asks_for_fate_once_it_is_spent(gm, campaign, greta):
    set_body(greta, lost=11, effects=(BLEEDING,))
    downtime_services.advance(gm.member, HOUR)
    downtime_services.go_on(gm.member, dice=ListedDice([1]))
    assert "whether Fate is spent" in at(gm, "party", campaign, "#halt")
    harm.meet_fate(gm.member, greta, spend=True)
    assert at(gm, "party", campaign, "#halt") == SETTLED


def test_the_gms_screen_shows_infection_in_a_fight_too(gm, campaign, scene, greta):
    set_body(greta, lost=3, effects=(Effect("infected", "treated", amount=-10),))
    scene.bring(greta, at=(1, 1))
    scene.add("Orc", at=(5, 4))
    scene.start()
    assert "infected (−10 to all tests, until treated)" in at(gm, "party", campaign, "#roster")


def test_a_talent_that_takes_more_movement_than_he_has_leaves_none(gm, melee):
    compendium.save(gm.member, "talents", replace(CORE.talents["mimic"], profile={"movement": -9}), "mimic")
    assert (melee["Greta"].movement, melee["Greta"].overload) == (0, 0)


def test_a_fight_counts_any_number_of_bonuses_on_one_skill(gm, melee):
    bonuses = (Bonus(amount=1, tests=("gossip",)),) * 40
    compendium.save(gm.member, "talents", replace(CORE.talents["mimic"], bonuses=bonuses), "mimic")
    assert sum(each.amount for each in melee["Greta"].knacks["gossip"].terms) == 40


def test_every_tab_offers_orders_while_he_can_be_played_and_none_after(player, greta):
    def offered():
        pages = [(name, greta) for name in ("sheet", "advance", "career", "paths")]
        pages.append(("inventory", greta.inventory_id))
        return {bool(player.page(*each).select("main a[href$='/orders/']")) for each in pages}

    assert offered() == {True}
    downtime_services.set_status(player.member, greta, Character.Status.RETIRED)
    assert offered() == {False}


def test_nobody_is_offered_back_into_an_archived_campaign(player, greta):
    downtime_services.set_status(player.member, greta, Character.Status.RETIRED)
    assert at(player, "sheet", greta, "#gone button") == "Bring back to the party"
    Campaign.objects.update(archived=True)
    assert at(player, "sheet", greta, "#gone button") == ""
