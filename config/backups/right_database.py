"""Checks that a data folder is used with its own database, even if an older release never recorded which."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from config import folder_database
from config.backups import archive, making
from config.backups.archive import BackupError, explained
from config.backups.site import DAILY, Site, folder_of, listed

# Playing moves the first, and signing in the second.
PROGRESS = "SELECT (SELECT total(seq) FROM sqlite_sequence), (SELECT max(last_login) FROM campaigns_user)"


def _progress(database: Path) -> object:
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(PROGRESS).fetchone()


def _is_of_another_database(site: Site, backup: Path) -> bool:
    """Says whether the backup is newer than the SQLite file's last change and yet differs from it."""
    file, manifest = Path(site.database["NAME"]), archive.manifest_of(backup)
    if manifest is None:
        return False
    written = [each.stat() for each in (file, Path(f"{file}-wal")) if each.exists()]
    if any(each.st_size and each.st_mtime > manifest.made.timestamp() for each in written):
        return False
    with suppress(BackupError, sqlite3.Error), tempfile.TemporaryDirectory() as unpacked:
        archive.unpack(backup, Path(unpacked))
        return _progress(Path(unpacked, archive.DATABASE)) != _progress(file)
    return False


def check(site: Site, *backups: Path) -> None:
    """Refuses a database that is not the folder's. It consults `backups` and the latest daily backup."""
    with explained(f"use {site.described}"):
        folder_database.check(site.folder, site.database)
        if folder_database.remembered(site.folder) or not folder_database.sqlite_has_accounts(site.folder):
            return
        if site.on_sqlite:
            for backup in (*backups, *listed(folder_of(site), DAILY)[-1:]):
                if _is_of_another_database(site, backup):
                    known = f"another database, to judge by {backup}"
                    folder_database.refuse_other(site.folder, known, site.database)
        elif not (making.holds_data(site) and making.has_accounts(site.database)):
            folder_database.refuse_other(site.folder, folder_database.SQLITE, site.database)
