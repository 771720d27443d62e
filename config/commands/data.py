"""`muster backup`, `restore` and `use-database`, which work on a server's data as a whole."""

import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from config import folder_database
from config.backups import in_use, making, restoring, right_database
from config.backups.files import BackupError, explained
from config.backups.site import Site, site_of
from config.commands.startup import start_django
from config.environment import refuse
from config.folders import data_folder


@contextmanager
def _opened_site(data: Path | None) -> Iterator[Site]:
    """Yields the site. Django starts in a temporary folder, or it would make a secret in a mistyped one."""
    site = site_of(os.environ, (data or data_folder()).expanduser().resolve())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with explained("start"), tempfile.TemporaryDirectory() as elsewhere:
            start_django(Path(elsewhere))
        yield site
    except BackupError as error:
        refuse(str(error))
    except KeyboardInterrupt:
        refuse("interrupted.")


def backup(path: Path, data: Path | None) -> int:
    """Writes all of a server's data to one file, even while people play."""
    path = path.expanduser().resolve()
    with _opened_site(data) as site:
        right_database.check(site, path)
        making.make(site, path)
    print(f"Backed up {site.described} to {path} ({path.stat().st_size:,} bytes).")
    return 0


def restore(path: Path, data: Path | None, force: bool) -> int:
    """Puts a backup in place, on either kind of database."""
    with _opened_site(data) as site:
        restored = restoring.restore(site, path.expanduser().resolve(), force=force)
    print(f"Restored the backup of {restored.made:%Y-%m-%d %H:%M} UTC to {site.described}.")
    if restored.replaced:
        print(f"What it replaced is kept in {restored.replaced}.")
    if restored.left:
        print(f"The data folder has stopped using {restored.left}. Serve it with the same settings as this command.")
    return 0


def use_database(data: Path | None) -> int:
    """Makes a folder use another database on purpose, and moves no data."""
    with _opened_site(data) as site, explained(f"use {site.described}"), in_use.holding(site.folder, alone=True):
        is_empty = not making.holds_data(site)
        folder_database.remember(site.folder, site.database)
    print(
        f"The data folder {site.folder} uses {folder_database.name_of(site.database)}{', which is empty' * is_empty}."
    )
    return 0
