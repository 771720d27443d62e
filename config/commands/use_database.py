"""`muster use-database`: for a host who changes a folder's database on purpose, and has no data to move."""

from pathlib import Path

from config import folder_database
from config.backups import in_use, making
from config.backups.command import working_on
from config.backups.files import explained


def run(data: Path | None) -> int:
    with working_on(data) as site, explained(f"use {site.described}"), in_use.holding(site.folder, alone=True):
        is_empty = not making.holds_data(site)
        folder_database.remember(site.folder, site.database)
    print(
        f"The data folder {site.folder} uses {folder_database.name_of(site.database)}{', which is empty' * is_empty}."
    )
    return 0
