"""Starts Django on a data folder."""

import os
import sys
from pathlib import Path

import django

from config import databases
from config.folders import data_folder

DATABASE = databases.FILE
ADDRESS = "address"


def start_django(folder: Path) -> None:
    os.environ.update(MUSTER_DATA=str(folder), MUSTER_DEBUG="0", DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()


def start_on_existing(data: Path | None) -> str:
    """For a command that must not make a new database. Gives the address at which the server last ran."""
    folder = (data or data_folder()).expanduser().resolve()
    if not (os.environ.get("DATABASE_URL") or (folder / DATABASE).exists()):
        sys.exit(f"muster: there is no database in {folder}. Name the server's folder with --data.")
    start_django(folder)
    return (folder / ADDRESS).read_text().strip() if (folder / ADDRESS).exists() else ""
