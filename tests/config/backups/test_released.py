"""Fight files of the first release. Its database and a backup of it are opened in test_nothing_lost.py."""

import json

import pytest

from config.commands import fights
from tests.support.archives import within
from tests.support.sites import RELEASED


@pytest.mark.parametrize("game", ["la-rochelle", "old-world"])
def test_a_released_fight_file_plays_to_the_same_end(game, capsys, monkeypatch):
    monkeypatch.setattr(fights, "translate_with", lambda translate: None)
    expected = json.loads((RELEASED / "outcomes.json").read_text())[game]
    assert fights.replay_files([RELEASED / f"{game}-fight.json"], as_json=True, language="en") == 0
    assert within(json.loads(capsys.readouterr().out), expected) == expected
