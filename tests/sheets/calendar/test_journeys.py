"""Journeys in Old World, and the pace of each game."""

from dataclasses import replace

import pytest

from adventures.tables import services as tables
from adventures.tables.models import Result, ResultPress
from combat.services.playing import play
from common.errors import Refusal
from economy.models import Inventory
from economy.rules.goods import Goods
from economy.rules.kit import Thing
from economy.services import things
from sheets.calendar.models import Reckoning
from sheets.calendar.rules.journeys import Journey
from sheets.downtime import services
from sheets.la_rochelle import travel as la_rochelle
from sheets.la_rochelle.rules.profile import PROFILE, Horse, Profile
from sheets.models import Character, Clock
from sheets.old_world.rules.effects import Effect
from sheets.rules.clock import DAWN, DAY, HOUR, Regimen
from tests.support.effects import labels
from tests.support.factories import CampaignFactory
from tests.support.old_world import fixtures
from tests.support.old_world.characters import equipped, give, set_body, supplies
from tests.support.old_world.pressing import at, log, press
from tests.support.people import fresh, refusal, words

campaign, greta, ilvarin = fixtures.campaign, fixtures.greta, fixtures.ilvarin


def foreseen(gm, *going, **fields):
    fields = {"miles": 60, "hours": 8, "going": [each.pk for each in going]} | fields
    return words(gm.page("journey_pace", gm.member.campaign, **fields))


def move(gm, character, name, to):
    kit = equipped(character).kit
    named = {str(kit.label(each)): each for each in kit.things}
    things.move(gm.member, character.inventory_id, [named[name].mark], named[to].id if to in named else to)


def test_the_slowest_sets_the_pace_and_the_gm_sees_it_first(gm, greta, ilvarin):
    assert foreseen(gm, greta, ilvarin).startswith(
        "4 days on the road. Arrival: Wellentag, 4 Pflugzeit 2522, 14:00. Miles a day: 16. "
        "Slowest: Greta (on foot, overloaded by 144, Movement 2)."
    )
    assert "Miles a day: 36." in foreseen(gm, ilvarin)
    assert "Miles a day: 80." in foreseen(gm, speed="10")
    assert "more than 120 days" in foreseen(gm, greta, miles=5000)
    give(gm, greta, "riding-horse")
    move(gm, greta, "Riding horse", "ridden")
    assert "7 Greta riding: Riding horse, Movement 8" in foreseen(gm, greta)


def test_a_cart_needs_an_animal_takes_the_helpless_and_slows_when_overloaded(gm, greta, ilvarin):
    set_body(greta, effects=(Effect("spared"),))
    assert "1 Greta carried by the others" in foreseen(gm, greta, ilvarin)
    assert "Nobody is able" in foreseen(gm, greta)
    give(gm, ilvarin, "cart")
    assert "1 Cart no animal to draw it" in foreseen(gm, ilvarin)
    give(gm, ilvarin, "draught-horse")
    assert "3.5 Greta riding in: Cart" in foreseen(gm, greta, ilvarin)
    things.add(gm.member, ilvarin.inventory_id, Thing(own=Goods(name="Anvil", weight=3050)))
    assert "Unable to move: Ilvarin (on foot, overloaded by" in foreseen(gm, ilvarin)
    move(gm, ilvarin, "Anvil", "Cart")
    assert "2.5 Cart drawn by: Draught horse, overloaded by 50, Movement 3" in foreseen(gm, ilvarin)
    assert "3050/3000" in gm.reads("inventory", ilvarin.inventory_id)


def test_armour_wounds_and_horses_set_the_pace_in_la_rochelle(database):
    campaign, man = CampaignFactory(), Profile(armour=2)
    sheets = [man, replace(man, leg_wounds=1), replace(man, horse=Horse(), riding=2), replace(man, health=0)]
    party = [Character(campaign=campaign, stored=PROFILE.dump(each)) for each in sheets]
    assert [pace.speed for pace in la_rochelle.paces(party)] == [20, 10, 40, 10]


def test_a_journey_eats_halts_on_its_rolls_can_rest_and_is_undone(gm, player, campaign, greta):
    give(gm, greta, "loaf", "loaf")
    table = tables.create(gm.member, "The road", "1-10 Wolves howl")
    form = gm.page("journey", campaign).select_one(".primary")
    gm.submit(form, destination="Nuln", miles="60", speed="3.5", table=table.pk, halts="on")
    assert "has moved since" in refusal(gm.submit(form, miles="5"))
    assert "Wolves howl GMs only" in at(gm, "party", campaign, "#halt")
    assert at(player, "party", campaign, "#journey") == "On the way to Nuln: 28 of 60 mi"
    assert "Wolves" not in player.html("party", campaign) + player.html("campaign", campaign)
    press(gm, "party", campaign, "Stay at this moment")
    services.advance(gm.member, DAY, {greta.pk: Regimen(food="packs")})
    form = gm.page("journey", campaign).select_one(".primary")
    gm.submit(form, table="")
    assert "The party reaches Nuln, after 60 mi." in log(player, campaign)
    assert (Clock.of(campaign.pk).minutes, supplies(greta, "loaf")) == (3 * DAY + DAWN + 69, 0)
    for covered, loaves in ((28, 1), (28, 2), (None, 2)):
        press(gm, "party", campaign, "Undo time")
        journey = Reckoning.of(campaign.pk).journey
        assert (journey and journey.miles_covered, supplies(greta, "loaf")) == (covered, loaves)
    assert campaign.log.filter(secret=True, undone=True).count() == 1


def test_a_danger_halts_a_journey_which_can_be_ended_there(gm, campaign, greta):
    set_body(greta, effects=(Effect("bleeding", "treated"),))
    services.travel(gm.member, Journey(miles=30))
    assert "Greta is bleeding" in at(gm, "party", campaign, "#halt")
    set_body(greta, effects=())
    press(gm, "party", campaign, "Go on with the journey")
    assert Clock.of(campaign.pk).minutes == DAY + DAWN + 7 * HOUR
    services.undo(gm.member)
    press(gm, "party", campaign, "End the journey here")
    assert (Clock.of(campaign.pk).halt, Reckoning.of(campaign.pk).journey) == (None, None)


def test_undoing_a_day_takes_back_the_buttons_pressed_on_its_roll(gm, campaign, greta):
    tables.create(gm.member, "The purse", "1-10 [[Loot: 3 gc]]")
    table = tables.create(gm.member, "The road", "1-10 [[Award: 50 wolves]] [[Effect: Hangover]] [[Table: The purse]]")

    def standing():
        return (
            fresh(greta).xp,
            labels(greta),
            [each.stored.get("value", {}).get("things") for each in Inventory.objects.order_by("pk")],
        )

    before = standing()
    services.travel(gm.member, Journey(miles=60, table=table.pk, halts=True, shown=True))
    for place, piece in enumerate((result := Result.objects.get()).pieces):
        if piece.text.startswith("[["):
            tables.press(gm.member, result, place)
    assert [now == was for now, was in zip(standing(), before, strict=True)] == [False] * 3
    for _roll in range(tables.MAX_RESULTS):
        tables.roll(gm.member, table)
    press(gm, "party", campaign, "Undo time")
    assert (standing(), ResultPress.objects.count(), Result.objects.count()) == (before, 0, tables.MAX_RESULTS)


def test_undoing_a_day_takes_no_foes_out_of_a_fight_that_is_on(gm, campaign, greta):
    table = tables.create(gm.member, "The road", "1-10 [[Foes: Bandit]]")
    services.travel(gm.member, Journey(miles=60, table=table.pk, halts=True))
    result = Result.objects.get()
    tables.press(gm.member, result, [piece.text[:2] for piece in result.pieces].index("[["))
    fight = campaign.encounters.get()
    play(gm.member, fight, fight.engine.order("start"))
    with pytest.raises(Refusal) as refused:
        services.undo(gm.member)
    assert "Bandit is still fighting in “Chance encounter”" in str(refused.value.reason)
    assert len(fresh(fight).fight.fighters) == 2
    play(gm.member, fight, fight.engine.order("end_fight"))
    services.undo(gm.member)
    assert not Result.objects.exists()
