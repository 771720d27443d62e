"""The GM's screen, the clock and the aftermath in La Rochelle."""

import pytest

from common.dice import ListedDice
from economy.access import kits_of
from economy.models import Entry
from sheets.downtime import services
from sheets.effects.services import give
from sheets.la_rochelle.services import award_points
from sheets.models import Clock
from sheets.rules.clock import DAWN, DAY, HOUR
from tests.support.effects import keep
from tests.support.factories import CharacterFactory
from tests.support.la_rochelle.fights import health, wound
from tests.support.old_world.pressing import at, button, log, press
from tests.support.people import accepted, everything_stored, fresh, queries, refusal, set_house_rules, words
from tests.support.writing import shown


def minutes(campaign):
    return Clock.of(campaign.pk).minutes - DAWN


@pytest.fixture
def bleeding(campaign, player, gaston):
    set_house_rules(campaign, typed_dice=True)
    wound(gaston, 2)
    assert (
        press(player, "care", gaston, "Test whether it closes 20%", die="3")
        == "Gaston: the wound bleeds. d10 3 > 2 (20%)"
    )
    return gaston


def test_the_sheet_and_the_gms_screen_show_what_is_running(gm, player, campaign, bleeding):
    press(gm, "party", campaign, "Let time pass", count="35", unit="minutes")
    assert at(player, "sheet", bleeding, ".courses") == "Bleeding, next loss in 25 min"
    assert "Health 2/6 Money 0 d Points 10 Bleeding, next loss in 25 min" in at(gm, "party", campaign, "#roster")
    assert at(player, "party", campaign, "#now") == "Friday, 10 September 1627, 08:35"


def test_the_switch_for_who_is_active_is_kept(gm, player, campaign, bleeding):
    press(gm, "party", campaign, "Let time pass", count="10", unit="minutes", **{f"active-{bleeding.pk}": "on"})
    press(gm, "party", campaign, "Let time pass", count="10", unit="minutes")
    assert at(player, "sheet", bleeding, ".courses") == "Bleeding, next loss in 10 min"


def test_the_clock_halts_says_why_and_goes_on_after_the_gm_has_stepped_in(gm, player, campaign, bleeding):
    services.advance(gm.member, 8 * HOUR, dice=ListedDice([2]))
    assert "Gaston is bleeding, and falls senseless in a minute." in at(player, "party", campaign, "#halt")
    assert "Gaston loses blood. Health 1. Gaston: the wound bleeds. d10 2 > 1 (10%) The clock stops." in log(
        player, campaign
    )
    press(gm, "care", bleeding, "A doctor stops the bleeding")
    press(gm, "party", campaign, "Go on for the other 6 h 1 min")
    assert (minutes(campaign), health(bleeding), at(gm, "party", campaign, "#halt")) == (8 * HOUR, 1, "")


def test_the_gm_can_stay_where_it_halted(gm, campaign, bleeding):
    services.advance(gm.member, DAY, dice=ListedDice([2]))
    press(gm, "party", campaign, "Stay at this moment")
    assert (minutes(campaign), refusal(gm.post("wind_clock", campaign, do="go_on"))) == (
        119,
        "The clock is not waiting for anything.",
    )


def test_only_the_gm_sends_a_doctor(player, other_player, bleeding):
    assert player.post("tend", bleeding, part="man", doctor="yes").status_code == 403
    assert other_player.post("tend", bleeding, part="man").status_code == 403
    assert refusal(player.post("tend", bleeding, part="man")) == "There is no fresh wound to test."


def test_undo_takes_the_advance_back_and_spares_a_raise_bought_since(gm, player, campaign, bleeding):
    services.advance(gm.member, 2 * DAY, dice=ListedDice([1]))
    player.do("raise_stat", bleeding, stat="health", seen=6)
    press(gm, "party", campaign, "Undo time")
    assert (health(bleeding), fresh(bleeding).sheet.max_health, minutes(campaign)) == (3, 7, 0)
    assert at(player, "sheet", bleeding, ".courses") == "Bleeding, next loss in 1 h"
    assert "the wound closes" in at(player, "campaign_log", campaign, ".undone")


def test_undo_brings_back_the_dead_and_the_halt(gm, campaign, gaston):
    wound(gaston, 0)
    services.advance(gm.member, DAY)
    press(gm, "party", campaign, "Go on")
    assert health(gaston) == -1
    press(gm, "party", campaign, "Undo")
    assert (health(gaston), "dies in a minute" in at(gm, "party", campaign, "#halt")) == (0, True)


def test_undo_says_what_stands_in_its_way(gm, campaign, bleeding):
    services.advance(gm.member, 10)
    press(gm, "care", bleeding, "A doctor")
    assert refusal(gm.post("wind_clock", campaign, do="undo")).endswith("has come since: Gaston.")


def test_a_page_that_has_not_seen_the_last_advance_cannot_make_another(gm, campaign, gaston):
    stale = button(gm.page("party", campaign), "Let time pass")
    accepted(gm.submit(stale))
    assert ("has moved since you saw it" in refusal(gm.submit(stale)), minutes(campaign)) == (True, HOUR)


def test_more_than_ten_years_at_once_is_refused(gm, campaign, bleeding):
    before = everything_stored()
    assert "at most 10 years at once" in refusal(gm.post("wind_clock", campaign, count=3661, unit="days"))
    assert everything_stored() == before


def test_a_wound_after_a_cure_by_hand_is_a_fresh_one(gm, player, bleeding):
    for value in ("6", "5"):
        accepted(gm.submit(gm.page("sheet", bleeding).select_one("#edit-health"), value=value))
    assert at(player, "sheet", bleeding, ".courses") == "A fresh wound, not yet tested"


def test_time_stands_still_for_one_who_is_in_a_fight(gm, duel, gaston):
    duel.wound("Gaston")
    services.advance(gm.member, 9 * DAY, dice=ListedDice())
    assert (health(gaston), "in a fight" in refusal(gm.post("tend", gaston, part="man"))) == (3, True)


def test_the_gm_awards_and_tests_the_whole_party(gm, player, campaign, gaston, margot):
    press(gm, "party", campaign, "Award points", amount="2", reason="The breach")
    press(gm, "party", campaign, "Roll for them", stat="melee")
    press(gm, "party", campaign, "Roll in secret", stat="piety")
    assert (gaston.points, margot.points) == (12, 12)
    assert [log(each, campaign).count(" tests ") for each in (player, gm)] == [2, 4]


@pytest.fixture
def ended(campaign, duel):
    set_house_rules(campaign, typed_dice=True)
    duel.add("Deserter", weapon="pike")
    duel.add("Lurker", weapon="dagger", hidden=True)
    duel.wound("Gaston")
    duel.order("override", fighter="Henri", set={"health": 0, "off_hand": "shield"})
    duel.order("override", fighter="Lurker", set={"health": -1})
    duel.order("end_fight")
    return duel


def pot(campaign):
    kit = kits_of(campaign, [campaign.inventories.get(party=True).pk]).popitem()[1]
    return sorted(str(kit.measures.counted(each)) for each in kit.things)


def test_the_aftermath_has_closing_tests_for_the_wounded_and_nothing_hidden(player, ended):
    page = player.page("encounter", ended)
    assert page.select("#status a[href$='/aftermath/']")
    assert page.select("#decision a[href$='/aftermath/']")
    assert "the wound closes" in press(player, "aftermath", ended, "Test whether it closes 30%", die="3")
    assert "Margot Health 5/5 There is nothing to heal." in player.reads("aftermath", ended)
    assert "Lurker" not in player.html("aftermath", ended) + player.html("aftermath_stream", ended)


def test_the_doctor_is_put_first_where_the_wound_cannot_close(gm, duel):
    duel.order("override", fighter="Gaston", set={"health": 0})
    duel.order("end_fight")
    assert list(map(words, gm.page("aftermath", duel).select(".care .primary"))) == ["A doctor stops the bleeding"]


def test_the_fallen_are_looted_once_until_the_ledger_row_is_reversed(gm, campaign, ended):
    stale = button(gm.page("aftermath", ended), "Take it")
    accepted(gm.submit(stale, amount="3 sous"))
    assert pot(campaign) == ["Dagger", "Shield", "Sous ×3", "Sword"]
    assert "taken already" in refusal(gm.submit(stale))
    gm.do("reverse_entry", Entry.objects.get().key)
    assert (pot(campaign), len(gm.page("aftermath", ended).select("[name=spoil]"))) == ([], 3)


def test_there_is_no_aftermath_while_the_fight_goes_on(gm, duel):
    assert (
        refusal(gm.post("loot", duel, amount="1 l"))
        == at(gm, "aftermath", duel, "#aftermath")
        == "The fight is not over."
    )


def test_query_counts_do_not_grow_with_the_party(gm, campaign, player, ended, gaston):
    def counts():
        for _ in range(3):
            wound(CharacterFactory(campaign=campaign, owner=player.user), 2)
        pages = [("party", campaign), ("care", gaston), ("aftermath", ended)]
        asked = [
            lambda: gm.post("wind_clock", campaign, do="minutes"),
            *(lambda page=page: gm.get(*page) for page in pages),
        ]
        return [queries(each) for each in asked]

    counts()
    assert counts() == counts()


def test_the_dead_are_not_ticked_for_an_award_or_a_share(gm, campaign, duel, gaston, margot):
    duel.order("override", fighter="Margot", set={"health": -1})
    duel.order("end_fight")
    boxes = [*gm.page("aftermath", duel).select("[name=who]"), *gm.page("split_loot", campaign).select("[name=among]")]
    assert [each["value"] for each in boxes if each.has_attr("checked")] == [gaston.pk, gaston.inventory_id]


def test_the_aftermath_shows_what_was_awarded_since_the_fight(gm, player, campaign, duel, gaston):
    gm.do("award_points", campaign, who=gaston.pk, amount=5, reason="Earlier")
    duel.order("end_fight")
    assert not player.page("aftermath", duel).select("#awarded")
    for amount in (3, -1):
        gm.do("award_points", campaign, who=gaston.pk, amount=amount, reason="The duel")
    assert [each.text for each in player.page("aftermath", duel).select("#awarded li")] == ["Gaston +2"]


def test_an_award_to_several_is_one_line_of_the_log(gm, player, gaston, margot):
    award_points(gm.member, [gaston.pk, margot.pk], 2, "Valour")
    assert "Gaston, Margot, points +2: Valour" in words(shown(player)[-1])


def test_the_grids_armour_counts_effects(gm, campaign, gaston):
    give(gm.member, keep(gm.member, changes=[["armour", 7]]), [gaston.pk])
    assert "7" in [words(each) for each in gm.page("party", campaign).select("td")]
