import pytest

from tests.support.archives import archive, move_in
from tests.support.factories import UserFactory
from tests.support.people import Person


@pytest.fixture
def mover(database):
    return Person(UserFactory(username="gm"))


@pytest.fixture
def untried(monkeypatch):
    """Drawing every page is most of an import's cost, so tests that are about something else leave it out."""
    monkeypatch.setattr("campaigns.archive.loading.render_checks", lambda gm: ())


@pytest.fixture
def moved(mover):
    """Imports one game's fixture, and seats the mover in it."""

    def moved(game, **answers):
        campaign = move_in(mover, archive(game), **answers)
        mover.member = campaign.members.get()
        return campaign

    return moved
