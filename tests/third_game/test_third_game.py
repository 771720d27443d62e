"""A game that no shared file knows plays through the shared pages."""

import pytest

from campaigns.models import Campaign, Member
from combat.forecast.jobs import jobs
from combat.models import Encounter
from common.games import FOLDERS
from sheets.models import Character
from tests.support.factories import UserFactory
from tests.support.people import Person, accepted, words


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(FOLDERS, "brawl", "tests.third_game.{app}")


@pytest.fixture
def gm(database):
    gm = Person(UserFactory(username="gm"))
    gm.do("new_campaign", name="The Tavern", game="brawl")
    gm.member = Member.objects.get()
    return gm


@pytest.fixture
def campaign(gm):
    return Campaign.objects.get()


def press(person, encounter, label, **typed):
    (button,) = (each for each in person.page("encounter", encounter).select("#choices button") if label in each.text)
    return accepted(person.submit(button, **typed))


def cards(person, encounter):
    return [words(each) for each in person.page("encounter", encounter).select("#fighters p")]


@pytest.fixture
def brawl(campaign, gm, player):
    """Anne, who has 2 Stamina, is about to punch a sailor, who has 1."""
    player.do("new_character", campaign, name="Anne")
    gm.do("new_foe", campaign, name="Sailor", stamina=1)
    gm.do("new_encounter", campaign, name="Last orders", width=10, height=8)
    encounter = Encounter.objects.get()
    for form in gm.page("add_fighters", encounter).select("form")[:2]:
        accepted(gm.submit(form))
    press(gm, encounter, "Start")
    return encounter


def test_a_fight_is_played_to_its_end_and_logged(brawl, gm, player):
    assert cards(player, brawl) == ["Anne: 2", "Sailor: 1"]
    for die in (1, 5, 6):
        press(gm, brawl, "Punch", die=die)
    assert cards(player, brawl) == ["Anne: 1", "Sailor: 0"]
    press(gm, brawl, "End")

    log = player.html("readable_log", brawl)
    assert "Anne swings wide of Sailor.\nSailor punches Anne.\nAnne punches Sailor.\nThe brawl is done." in log
    assert "The field is held by: Players" in player.reads("encounter", brawl)
    assert "Loot from the fallen" in gm.reads("aftermath", brawl)


def test_a_player_acts_for_his_own_fighter_only(brawl, gm, player):
    press(gm, brawl, "Punch", die=1)
    assert player.submit(player.page("encounter", brawl).select_one("#choices [name=command]")).status_code == 403
    press(gm, brawl, "Punch", die=1)
    press(player, brawl, "Punch")
    assert brawl.steps.latest("id").actor == Character.objects.get().pk


def test_a_step_is_undone(brawl, gm, player):
    press(gm, brawl, "Punch", die=6)
    press(gm, brawl, "Undo")
    assert cards(player, brawl) == ["Anne: 2", "Sailor: 1"]
    assert "Undone: Anne punches Sailor." in player.reads("encounter_log", brawl)


def test_the_foes_are_run_by_its_tactic(brawl, gm):
    press(gm, brawl, "Punch", die=1)
    press(gm, brawl, "Run the foes")
    assert Encounter.objects.get().round == 2


def test_a_fight_is_forecast(brawl, gm):
    gm.do("start_forecast", brawl, runs=100)
    (job,) = jobs.of(brawl)
    job.crew.wait()
    assert job.crew.tally.runs == 100
    assert job.crew.tally.wins["players"] > job.crew.tally.wins["foes"]


def test_the_other_shared_pages_open(brawl, campaign, gm):
    press(gm, brawl, "Punch", die=1)
    anne = Character.objects.get()
    for page, subject, shown in [
        ("campaign", campaign, "Last orders"),
        ("bestiary", campaign, "Sailor"),
        ("party", campaign, "Anne"),
        ("treasury", campaign, "Anne"),
        ("sheet", anne, "Anne"),
        ("inventory", anne.inventory, "Anne"),
        ("character_orders", anne, "seek out the enemy"),
        ("review", brawl, "The brawl is on."),
        ("encounter_for_forum", brawl, "Anne swings wide"),
        ("encounter_settings", brawl, "Width in cells"),
        ("encounter_rules", brawl, "Rules"),
        ("forecast", brawl, "Sailor"),
        ("export", brawl, "punch"),
    ]:
        assert shown in gm.html(page, subject), page
