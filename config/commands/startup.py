"""Starts Django on a data folder."""

import os
from pathlib import Path

import django

from config import databases

DATABASE = databases.FILE
ADDRESS = "address"


def start_django(folder: Path) -> None:
    os.environ.update(MUSTER_DATA=str(folder), MUSTER_DEBUG="0", DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
