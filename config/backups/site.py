"""Where one server's data and backups are, and the locks that keep a restore away from a running server."""

import hashlib
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper as Connection

from campaigns.services.locks import MIGRATING
from config import databases, environment
from config.backups import archive
from config.backups.archive import BackupError, opened_folder

KEPT = 7
MOST_KEPT = 3650


@dataclass(frozen=True)
class Site:
    folder: Path
    # As an entry of DATABASES.
    database: Mapping[str, Any]
    backups: Path
    # Daily backups, and as many at exit. With none, none is made.
    kept: int = KEPT
    # Empty if the data folder's own is used.
    secret: str = ""

    @property
    def on_sqlite(self) -> bool:
        return bool(self.database["ENGINE"].endswith("sqlite3"))

    @property
    def described(self) -> str:
        return databases.described(self.database)

    @property
    def secret_file(self) -> bytes:
        """Returns the secret as a backup stores it."""
        if self.secret:
            return f"{self.secret}\n".encode()
        return path.read_bytes() if (path := self.folder / "secret").exists() else b""

    @property
    def id(self) -> str:
        """Identifies the server by its folder, which tells a copy from its original, and by its secret."""
        return hashlib.sha256(bytes(self.folder.resolve()) + self.secret_file.strip()).hexdigest()[:8]


def site_of(given: Mapping[str, str], folder: Path) -> Site:
    backups = folder / Path(given.get("MUSTER_BACKUPS") or "backups").expanduser()
    kept = environment.number(given, "MUSTER_BACKUPS_KEPT", KEPT, 0, MOST_KEPT)
    return Site(folder, databases.chosen(given, folder), backups, kept, environment.secret(given))


DAILY, AT_EXIT, UPGRADE = "daily", "at-exit", "before-upgrade"


def listed(folder: Path, *kinds: str) -> list[Path]:
    """Lists the backups of each kind, from the oldest to the newest."""
    return [
        path for kind in kinds for path in sorted(folder.glob(f"{kind}-[0-9][0-9][0-9][0-9]-[0-9][0-9]-*[0-9].zip"))
    ]


def _is_own(site: Site, path: Path) -> bool:
    if (manifest := archive.manifest_of(path)) is None:
        return False
    return manifest.server == site.id if manifest.server else archive.has_secret(manifest, site.secret_file)


def folder_of(site: Site) -> Path:
    """Returns the site's folder for backups, which is a subfolder if another server's backups are there too."""
    if site.backups.resolve().is_relative_to(site.folder.resolve()):
        return site.backups
    subfolder = site.backups / f"{site.folder.name}-{site.id}"
    if subfolder.is_dir() or not all(_is_own(site, path) for path in listed(site.backups, DAILY, AT_EXIT, UPGRADE)):
        return subfolder
    return site.backups


if sys.platform != "win32":
    import fcntl

# A server that has just stopped is still listed for a moment.
LOOKS, PAUSE_SECONDS = 10, 0.1
OTHERS = """
    SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND application_name = current_setting('application_name')
"""


def _in_use(what: object) -> BackupError:
    return BackupError(f"a server is using {what}, or another command is. Stop it first.")


@contextmanager
def holding(folder: Path, *, alone: bool = False) -> Iterator[None]:
    """Locks a data folder: shared for servers, `alone` for a restore. Windows itself protects open files."""
    if sys.platform == "win32":
        yield
        return
    with opened_folder(folder) as descriptor:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        except BlockingIOError:
            raise _in_use(folder) from None
        yield


def take_over(connection: Connection, described: str) -> None:
    """Locks a PostgreSQL database for a restore, and refuses if a server on any machine is using it."""
    with connection.cursor() as cursor:
        for _look in range(LOOKS):
            cursor.execute(OTHERS)
            if cursor.fetchone() == (0,):
                cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
                return
            time.sleep(PAUSE_SECONDS)
    raise _in_use(described)
