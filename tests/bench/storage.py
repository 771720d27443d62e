"""What a long campaign takes to store and to import, and what a forecast takes to play."""

import sqlite3
from contextlib import closing

from django.core.management import call_command
from django.db import connections
from django.test import Client

from campaigns.models import LogEntry, Role
from campaigns.services.writing import queued
from combat.models import Encounter, Step
from common.ids import new_id
from tests.bench import stage
from tests.bench.checkouts import HERE, processor_seconds_of
from tests.bench.script import script

PLAYED, STEPS = 60, 6000
EXAMPLES = {"la-rochelle": "skirmish.json", "old-world": "ambush.json"}


def long_campaign(fight, folder):
    """Plays a fight, repeats its steps and log entries, and gives the path of the campaign's archive."""
    encounter, client = fight.encounter, Client(headers={"HX-Request": "true", "Host": "localhost"})
    client.cookies["sessionid"] = fight.sessions[0]
    opening, played = script(fight, PLAYED)
    for request in opening + played:
        assert client.post(*request).status_code == 200
    steps, log = list(encounter.steps.order_by("id")), list(LogEntry.objects.filter(encounter_id=encounter.pk))
    with queued():
        LogEntry.objects.bulk_create(stage.copies(log, STEPS, key=new_id), batch_size=500)
        repeated = steps[-PLAYED:] * (STEPS // PLAYED)
        Step.objects.bulk_create(stage.copies(repeated, len(repeated), version=new_id), batch_size=500)
        version = encounter.steps.latest("id").version
        Encounter.objects.filter(pk=encounter.pk).update(version=version, players_version=version)
    (archive := folder / "long.muster.zip").unlink(missing_ok=True)
    call_command("export_campaign", encounter.campaign_id, archive, stdout=(folder / "export.txt").open("w"))
    return archive


def _bytes_of_steps(server):
    with closing(sqlite3.connect(server.data / "muster.sqlite3")) as database:
        own = "SELECT name FROM sqlite_master WHERE tbl_name = 'combat_step'"
        [(size,)] = database.execute(f"SELECT sum(pgsize) FROM dbstat WHERE name IN ({own})")
        [(rows,)] = database.execute("SELECT count(*) FROM combat_step")
    return size / rows


def storage(checkouts, game):
    """It compares with no other checkout, since an older one cannot read this one's archives."""
    (fight,), server = checkouts.furnish(game, {}, alone=True), checkouts.servers[0]
    gm = fight.encounter.campaign.members.get(role=Role.GM).user.username
    archive = long_campaign(fight, server.data.parent)
    connections.close_all()
    spent, _clock = processor_seconds_of(server.command, "import-campaign", archive, "--gm", gm, "--data", server.data)
    return {
        "A stored step with its indexes, kB": [_bytes_of_steps(server) / 1000],
        f"Importing {STEPS:,} steps and log entries, s of CPU": [spent],
    }


def simulate(checkouts, game):
    example = HERE / "docs" / "examples" / EXAMPLES[game]
    runs = [processor_seconds_of(each.command, "simulate", "--seed=1", example) for each in checkouts.servers]
    return {
        "1,000 fights of four against four, s": [clock for _busy, clock in runs],
        "1,000 fights of four against four, s of CPU": [busy for busy, _clock in runs],
    }
