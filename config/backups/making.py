"""Taking a backup, which keeps no reader or writer waiting."""

import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model

from config import databases
from config.backups import archive, copying, kept
from config.backups.files import BackupError, explained, put_in_place, workbench
from config.backups.site import Site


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
            raise DamagedDatabase(
                f"{site.described} is damaged ({fault}). Restore a backup from {kept.folder_of(site)}."
            )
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
        with workbench(path.parent) as bench:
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
        (folder := kept.folder_of(site)).mkdir(mode=0o700, parents=True, exist_ok=True)
    make(site, path := folder / f"{name}.zip", even_empty=True, unless_same_as=unless_same_as)
    return path
