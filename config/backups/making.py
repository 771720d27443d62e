"""Takes backups without keeping anybody waiting: on request, daily, at exit, and before each upgrade."""

import logging
import shutil
import sqlite3
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model

from config import databases
from config.backups import archive, copying
from config.backups.archive import BackupError, explained, put_in_place, scratch_folder
from config.backups.site import AT_EXIT, DAILY, UPGRADE, Site, folder_of, listed


class DamagedDatabase(BackupError):
    pass


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens a SQLite file. If the disk has no room for the shared index, it opens the file exclusively."""
    with closing(sqlite3.connect(path)) as database:
        try:
            database.execute("PRAGMA schema_version")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_IOERR_SHMSIZE:
                raise
        else:
            yield database
            return
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA locking_mode=EXCLUSIVE")
        yield database


def fault_in(path: Path) -> str:
    """Runs SQLite's integrity check, and returns what is wrong or an empty string."""
    try:
        with _opened(path) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError):
            raise
        return str(error)
    return "" if verdict == "ok" else " ".join(verdict.split())


def holds_data(site: Site) -> bool:
    if site.on_sqlite:
        return bool((file := Path(site.database["NAME"])).is_file() and file.stat().st_size)
    with copying.connected(site.database) as connection:
        return bool(copying.applied(connection))


def has_accounts(database: Mapping[str, Any]) -> bool:
    with copying.connected(database) as connection:
        return get_user_model().objects.using(connection.alias).exists()


def _snapshot(site: Site, path: Path) -> None:
    if site.on_sqlite:
        # A damaged database must not push good backups out.
        if fault := fault_in(site.database["NAME"]):
            raise DamagedDatabase(f"{site.described} is damaged ({fault}). Restore a backup from {folder_of(site)}.")
        with _opened(site.database["NAME"]) as database:
            database.execute("VACUUM INTO ?", [str(path)])
        return
    with copying.connected(site.database) as source, copying.connected(loose_file(path)) as target:
        copying.copy(source, target)


def loose_file(path: Path) -> dict[str, object]:
    """Returns settings for a SQLite database with no write-ahead log, so that it is all in one file."""
    return databases.sqlite(path) | {"OPTIONS": {}}


def _check_place(path: Path) -> None:
    if not path.parent.is_dir():
        raise BackupError(f"there is no folder {path.parent}.")
    if path.is_dir():
        raise BackupError(f"{path} is a folder. Name a file, such as {path / 'muster.zip'}.")
    if path.exists() and not (path.is_file() and (not path.stat().st_size or archive.looks_like_one(path))):
        raise BackupError(f"{path} exists and is not a backup, so it is left alone. Name another file.")


def _check_not_empty(site: Site, snapshot: Path, path: Path) -> None:
    if not has_accounts(loose_file(snapshot)):
        raise BackupError(f"{site.described} has no accounts, so the backup {path} is left alone. Name another file.")


def make(site: Site, path: Path, *, even_empty: bool = False, unless_same_as: Path | None = None) -> None:
    """Writes a backup. It replaces an earlier one only once it is whole, and only if the site has accounts."""
    with explained(f"back up {site.described} to {path}"):
        if not holds_data(site):
            raise BackupError(f"there is nothing to back up in {site.described}. Check --data and DATABASE_URL.")
        _check_place(path)
        with scratch_folder(path.parent) as bench:
            _snapshot(site, bench / archive.DATABASE)
            earlier = archive.manifest_of(unless_same_as) if unless_same_as else None
            if earlier and earlier.sha256.get(archive.DATABASE) == archive.checksum_of(bench / archive.DATABASE):
                return
            if not even_empty and path.exists() and path.stat().st_size:
                _check_not_empty(site, bench / archive.DATABASE, path)
            for name in archive.SMALL_FILES:
                if (site.folder / name).exists():
                    shutil.copyfile(site.folder / name, bench / name)
            if site.secret:
                (bench / archive.SECRET).write_bytes(site.secret_file)
            archive.pack(sorted(bench.iterdir()), bench / "backup", site.id)
            put_in_place(bench / "backup", path)


def make_kept(site: Site, name: str, unless_same_as: Path | None = None) -> Path:
    """Writes a backup of that name into the site's folder for backups."""
    with explained(f"make the folder {site.backups}"):
        (folder := folder_of(site)).mkdir(mode=0o700, parents=True, exist_ok=True)
    make(site, path := folder / f"{name}.zip", even_empty=True, unless_same_as=unless_same_as)
    return path


UPGRADES_KEPT = 5
# The first look leaves a start in peace. They are frequent because a laptop's timers stop while it sleeps.
FIRST_LOOK_SECONDS, LOOK_SECONDS = 30, 15 * 60
PATIENCE_AT_EXIT = 2.0

logger = logging.getLogger(__name__)


def today() -> date:
    return datetime.now(UTC).date()


def rotate(newest: Path, kind: str, kept: int) -> None:
    """Deletes all but `kept` backups of a kind. `newest` stays even if a wrong clock dated others later."""
    with explained(f"delete old backups in {newest.parent}"):
        older = [path for path in listed(newest.parent, kind) if path != newest]
        for path in older[::-1][kept - 1 :]:
            path.unlink(missing_ok=True)


def before_upgrade(site: Site, migrations: int) -> Path:
    """Takes a backup named for the count of migrations, so that a half-failed upgrade cannot replace it."""
    name = f"{UPGRADE}-{today()}-{migrations:03}"
    # The day's first is never replaced: what is upgraded now may be older data that has been restored since.
    return make_kept(site, f"{name}-2" if (folder_of(site) / f"{name}.zip").exists() else name)


def _has_accounts(site: Site) -> bool:
    with explained(f"read {site.described}"):
        return has_accounts(site.database)


def take_daily(site: Site, day: date) -> None:
    """Takes the day's backup. A server with no accounts takes none, lest an empty database push good ones out."""
    name = f"{DAILY}-{day}"
    if site.kept and not (folder_of(site) / f"{name}.zip").exists() and _has_accounts(site):
        rotate(make_kept(site, name), DAILY, site.kept)


def take_at_exit(site: Site, day: date) -> None:
    """Takes a backup at exit. The day's own is kept too, since it may be the last from before a mistake."""
    if not (site.kept and _has_accounts(site)):
        return
    if sys.stdout.isatty():
        print("Backing up. Ctrl-C skips it.")
    newest = max(listed(folder_of(site), DAILY, AT_EXIT), key=lambda path: path.stat().st_mtime, default=None)
    if (path := make_kept(site, f"{AT_EXIT}-{day}", unless_same_as=newest)).exists():
        rotate(path, AT_EXIT, site.kept)


@contextmanager
def daily_and_at_exit(site: Site) -> Iterator[None]:
    stopping = threading.Event()

    def work() -> None:
        rest = FIRST_LOOK_SECONDS
        while not stopping.wait(rest):
            rest = LOOK_SECONDS
            try:
                take_daily(site, today())
            except (BackupError, OSError) as error:
                logger.error("muster: today's backup failed, and will be tried again: %s", str(error))

    # A daemon, so that a long backup cannot hold up Ctrl-C.
    thread = threading.Thread(target=work, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(PATIENCE_AT_EXIT)
        try:
            take_at_exit(site, today())
        except (BackupError, OSError) as error:
            logger.error("muster: the backup at exit failed: %s", str(error))
