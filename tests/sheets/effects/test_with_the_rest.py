"""Effects where they meet journeys, printed sheets, NPCs and each other, in both games."""

import pytest

from adventures.npcs import fights
from adventures.npcs import services as npcs
from common.errors import Refusal
from sheets.downtime import services as clock
from sheets.effects import services
from tests.support.effects import keep, labels, person
from tests.support.people import fresh


def test_somebody_bound_keeps_their_sheets_chances_and_is_carried(table, caplog):
    gm, hero = person(table.gm), table.party[0]
    free = gm.reads("print_sheet", hero)
    services.give(table.gm, "bound", [hero.pk])
    assert gm.reads("print_sheet", hero).replace(" Bound", "") == free
    gm.html("sheet", hero)
    assert not [each for each in caplog.records if each.exc_info]
    going = [each.pk for each in table.party]
    assert "Hero 0 carried by the others" in gm.reads("journey_pace", hero.campaign, miles=9, hours=8, going=going)


def test_a_typed_name_and_the_catalogues_take_each_others_place(table):
    gm, hero = table.gm, table.party[0]
    services.give(gm, "hangover", [hero.pk])
    services.add_condition(gm, [hero.pk], "Hangover", 2)
    assert labels(hero) == ["Hangover +2"]
    services.give(gm, "hangover", [hero.pk])
    assert labels(hero) == ["Hangover (4 h)"]


def test_a_character_who_becomes_an_npc_keeps_a_secret_and_undo_time_leaves_what_was_lifted(table):
    gm, hero = table.gm, table.party[0]
    services.give(gm, keep(gm, incubation="2 days"), [hero.pk])
    services.give(gm, "hangover", [hero.pk])
    npc = npcs.from_character(gm, hero)
    assert "Ague Secret. It shows in 2 d." in person(gm).reads("npc", gm.campaign, npc)
    clock.advance(gm, 60)
    services.lift(gm, npc.pk, "Hangover")
    clock.undo(gm)
    assert fights.stored_profile(fresh(npc)).effects == ()


def test_a_set_time_of_nothing_is_refused(table):
    with pytest.raises(Refusal, match="more than 0"):
        keep(table.gm, lasts="0 days")


def test_taking_back_a_secret_effect_ends_it_even_after_it_has_shown(table):
    gm, hero = table.gm, table.party[0]
    given = services.give(gm, keep(gm, incubation="1 hours"), [hero.pk])
    clock.advance(gm, 90)
    assert labels(hero) == ["Ague"]
    services.take_back(gm, given)
    assert labels(hero) == []
