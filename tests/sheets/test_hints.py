import pytest

from campaigns.models import Game, Role
from sheets import hooks
from tests.support.factories import CampaignFactory
from tests.support.old_world.characters import award, made
from tests.support.people import Person


@pytest.fixture
def failing_hints(monkeypatch):
    def fail(*_arguments):
        raise KeyError("hand-weapon")

    monkeypatch.setattr(hooks, "fighting_figures", fail)


def test_a_la_rochelle_sheet_opens_when_its_hints_fail(failing_hints, gaston, player, caplog):
    assert "Melee" in player.reads("sheet", gaston)
    assert "A hint was left out" in caplog.text


def test_advance_opens_when_its_hints_fail(failing_hints, database, caplog):
    gm = Person.seated(CampaignFactory(game=Game.OLD_WORLD), Role.GM)
    award(gm, character := made(gm), 100)
    assert "Weapon Skill" in gm.reads("advance", character)
    assert "A hint was left out" in caplog.text
