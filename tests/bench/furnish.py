"""Fills a data folder with tables to measure, and prints their addresses and sessions as JSON.

It is run by the older of the checkouts that are compared, on that one's own code, so that both get the same data.
"""

import json
import sys
from importlib import import_module
from pathlib import Path


def furnish(game, fighters=20, size=(30, 30), history=0, crowded=False):
    stage = import_module("tests.bench.stage")
    if crowded:
        table, encounter = import_module("tests.bench.crowd").crowded(game)
    else:
        encounter = stage.start_fight(table := stage.seat(game), fighters, size)
    if history:
        stage.play_on(table, encounter, 20)
        stage.age(encounter, history)
    return {"id": encounter.pk, "sessions": table.sessions}


if __name__ == "__main__":
    sys.path[0] = "."
    import_module("config.commands.startup").start_django(Path(sys.argv[1]))
    import_module("django.core.management").call_command("migrate", verbosity=0)
    print(json.dumps([furnish(sys.argv[2], **wanted) for wanted in json.loads(sys.argv[3])]))
