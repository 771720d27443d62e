"""Small fights to forecast."""

import json
from pathlib import Path

from combat.rules.fight_file import parse_fight_file
from config.commands.fights import last_position

FOLDER = Path(__file__).parents[2] / "docs" / "examples"
EXAMPLES = {"la-rochelle": FOLDER / "skirmish.json", "old-world": FOLDER / "ambush.json"}


def file_of(game, *fighters, **more):
    return json.dumps({"format": 1, "rules": game, "fighters": fighters, **more})


def trial_of(game, *fighters, **more):
    result, trial = last_position(parse_fight_file(file_of(game, *fighters, **more).encode()))
    assert result.refusal is None
    return trial
