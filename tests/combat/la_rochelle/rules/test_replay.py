import json

from combat.la_rochelle.rules import fight_file as la_rochelle
from combat.old_world.rules import fight_file as old_world
from combat.rules.reading import parse_fight_file

FIGHTERS = [{"id": "anne", "side": "players", "at": [0, 0]}, {"id": "bert", "side": "foes", "at": [1, 0]}]


def test_a_replay_is_an_instance_of_its_own_games_class_only():
    for rules, game, other in (("la-rochelle", la_rochelle, old_world), ("old-world", old_world, la_rochelle)):
        result = game.replay(parse_fight_file(json.dumps({"format": 1, "rules": rules, "fighters": FIGHTERS}).encode()))
        assert (isinstance(result, game.Replay), isinstance(result, other.Replay)) == (True, False)
