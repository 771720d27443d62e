"""Starts Django on a data folder."""

import os
import sys
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config import databases, folder_database
from config.backups import right_database
from config.backups.archive import BackupError
from config.backups.site import site_of
from config.environment import data_folder, refuse

DATABASE = databases.FILE
ADDRESS = "address"


def start_django(folder: Path) -> None:
    os.environ.update(MUSTER_DATA=str(folder), MUSTER_DEBUG="0", DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()


def _upgrade() -> None:
    """Runs pending migrations, since a command may be the first thing run after a new release is installed."""
    from campaigns.services.locks import migrating  # It needs Django's settings.

    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with migrating():
            call_command("migrate", verbosity=0, stdout=sys.stderr)


def start_on_existing(data: Path | None) -> str:
    """Starts Django on a database that must exist already, and returns the address where its server last ran."""
    folder = (data or data_folder()).expanduser().resolve()
    if not (os.environ.get("DATABASE_URL") or (folder / DATABASE).exists() or folder_database.remembered(folder)):
        sys.exit(f"muster: there is no database in {folder}. Name the server's folder with --data.")
    start_django(folder)
    try:
        right_database.check(site_of(os.environ, folder))
    except BackupError as error:
        refuse(str(error))
    _upgrade()
    return (folder / ADDRESS).read_text().strip() if (folder / ADDRESS).exists() else ""
