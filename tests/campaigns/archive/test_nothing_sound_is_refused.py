"""The checks on a file must let through all that play leads to, or a campaign could not leave."""

from random import Random

import pytest

from campaigns.models import Member
from combat.rules.games import engine_of
from tests.support.archives import closed, exported, move_in, opened, problems, send
from tests.support.la_rochelle import random_fights
from tests.support.old_world import random_fights as old_world
from tests.support.people import Person
from tests.support.stored_formats import load_fixture


def test_every_state_of_a_random_fight_is_sound():
    played = {"la-rochelle": [*random_fights.random_fight(Random(1))], "old-world": [*old_world.random_fight(1, 40)]}
    for game, moves in played.items():
        for move in moves:
            engine_of(game).check_fight(move.after)
    assert sum(map(len, played.values())) > 50


@pytest.mark.parametrize("fixture", ["format-1", "economy-1", "sheets-1"])
def test_what_earlier_releases_stored_can_move(fixture, database, untried):
    load_fixture(fixture)
    for member in list(Member.objects.filter(role="gm")):
        gm = Person(member.user)
        copy = move_in(gm, gm.get("export_campaign", member.campaign).content)
        assert exported(gm, copy) == exported(gm, member.campaign)


def test_a_page_that_fails_keeps_out_an_edited_archive_but_not_one_as_it_was_exported(gm, gaston, monkeypatch, caplog):
    monkeypatch.setattr("sheets.la_rochelle.pages.SheetFeed.frame", lambda feed: {}["a fault of the app"])
    raw = gm.get("export_campaign", gaston.campaign).content
    assert move_in(gm, raw).characters.get().sheet == gaston.sheet
    assert "could not be drawn" in caplog.text
    (problem,) = problems(send(gm, closed(opened(raw))))
    assert "the rules cannot read it" in problem
