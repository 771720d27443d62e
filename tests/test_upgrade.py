"""A database of the first release goes through every migration since."""

import sqlite3
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASED = """
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

first = [(app, "0001_initial") for app in ("campaigns", "economy", "sheets", "combat")]
apps = MigrationExecutor(connection).migrate(first).apps
user = apps.get_model("campaigns", "User").objects.create(username="anne")
campaign = apps.get_model("campaigns", "Campaign").objects.create(name="The Siege")
for name in ("Gaston", "Margot"):
    stored = {"format": 1, "value": {"melee": 6}}
    apps.get_model("sheets", "Character").objects.create(campaign=campaign, owner=user, name=name, stored=stored)
call_command("migrate", verbosity=0)
"""


def test_each_stored_character_keeps_his_sheet_and_gets_an_inventory_of_his_own(tmp_path, monkeypatch):
    monkeypatch.setenv("MUSTER_DATA", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    subprocess.run([sys.executable, ROOT / "manage.py", "shell", "-v0", "-c", RELEASED], check=True)
    rows = sqlite3.connect(tmp_path / "muster.sqlite3").execute(
        """SELECT kit.name, kit.controller_id = owner_id, json_extract(sheet.stored, '$.value.melee')
        FROM sheets_character sheet JOIN economy_inventory kit ON kit.id = inventory_id ORDER BY 1"""
    )
    assert rows.fetchall() == [("Gaston", 1, 6), ("Margot", 1, 6)]
