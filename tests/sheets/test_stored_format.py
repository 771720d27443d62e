"""Old World sheets, compendiums and clocks that one release stored must open in every later one."""

import json

import pytest

from campaigns.log import story_of
from campaigns.models import Campaign, LogEntry, User
from campaigns.old_world.rules import OldWorldRules
from sheets.downtime import news as downtime
from sheets.la_rochelle.rules import recovery as la_rochelle
from sheets.models import Character
from sheets.old_world import news as adventure
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.compendium import CORE, TABLES
from sheets.old_world.rules.creation import Making
from sheets.old_world.rules.entries import KINDS, Entry
from sheets.old_world.rules.recovery import Care
from sheets.rules.clock import Halt, Regimen
from tests.support.old_world.pressing import at, press
from tests.support.people import Person
from tests.support.stored_formats import FIXTURES, REQUIRED, defaults_in, load_fixture

# Apart, since the two games have classes of one name.
STORED = {
    "sheets": (Adventurer, Making, Entry, Care, OldWorldRules, adventure.News),
    "downtime": (downtime.event_type(), Halt, Regimen),
    "la-rochelle": (la_rochelle.Recovery, la_rochelle.Turn),
}


def keys_of(book):
    """All that a sheet may name."""
    return [f"{table} {key}" for table in TABLES for key in book.table(table)] + [
        f"{kind} {key}" for kind in KINDS for key in book.everything(kind) if ":" in key
    ]


@pytest.fixture
def gm(database):
    load_fixture("sheets-1")
    return Person(User.objects.get())


def named(name):
    return Character.objects.get(name=name)


def test_the_stored_values_still_mean_what_they_meant(gm):
    greta = named("Greta")
    assert (at(gm, "sheet", greta, "#history"), greta.xp) == ("Careers: Soldier → Pedlar", 200)
    assert "Haggle Fel 35 −10 infected = 25" in at(gm, "sheet", greta, "#skills")
    assert "Lose the cart." in at(gm, "career", greta, "#checklist")
    assert "Days without food: 3" in at(gm, "sheet", named("Ilvarin"), "#running")
    assert "42 30 + 12" in at(gm, "sheet", named("Hans"), ".thrown")
    assert at(gm, "sheet", named("Gaston"), ".courses") == "Bleeding, next loss in 30 min"
    assert all(story_of(entry).lines for entry in LogEntry.objects.all())


def test_what_was_under_way_plays_on_and_can_be_taken_back(gm):
    assert "the winner is Greta" in press(gm, "sheet", named("Greta"), "Reroll", die="1")
    assert press(gm, "advance", named("Greta"), "Take back: Haggle") == "Taken back. XP left: 300."
    for campaign in Campaign.objects.all():
        press(gm, "party", campaign, "Undo time")
    assert (named("Ilvarin").sheet.body.lost, named("Gaston").sheet.health) == (0, 2)


def test_no_stored_field_has_another_default_and_no_key_has_left_the_compendium():
    pinned = json.loads((FIXTURES / "sheets-1-defaults.json").read_text("utf-8"))
    assert set(pinned.pop("keys")) <= set(keys_of(CORE))
    for group, classes in pinned.items():
        now = defaults_in(STORED[group])
        # A class's name is not stored.
        now["Stint"] = now.get("CareerRecord")
        for name, defaults in classes.items():
            assert {key: value for key, value in now[name].items() if key in defaults or value == REQUIRED} == defaults
