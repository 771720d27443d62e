"""Putting a backup in place of a site's data. Nothing is touched until the whole of it has been checked."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from config import folder_database
from config.backups import archive, copying, making
from config.backups.archive import BackupError, explained, put_in_place, scratch_folder
from config.backups.site import Site, folder_of, holding, take_over

# What SQLite keeps beside a database. Left there, they would be taken for part of the restored one.
COMPANIONS = ("-wal", "-shm", "-journal")


@dataclass(frozen=True)
class Restored:
    made: datetime
    # Where the data that it replaced is now.
    replaced: Path | None
    # The database that the folder used until now, if that was another.
    left: str


@contextmanager
def _folder_of(site: Site) -> Iterator[None]:
    """Creates and locks the data folder, and removes a new one again if the restore fails."""
    is_new = not site.folder.exists()
    site.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with holding(site.folder, alone=True):
            yield
    finally:
        if is_new and not any(site.folder.iterdir()):
            site.folder.rmdir()


def _checked(path: Path, bench: Path) -> archive.Manifest:
    manifest = archive.unpack(path, bench)
    if fault := making.fault_in(bench / archive.DATABASE):
        raise archive.damaged(path, f"its database fails SQLite's own check ({fault})")
    with copying.connected(making.loose_file(bench / archive.DATABASE)) as connection:
        if ("campaigns", "0001_initial") not in copying.applied(connection):
            raise archive.damaged(path, "its database is not Muster Roll's")
        if copying.is_newer(connection):
            raise archive.too_new(path, manifest.release)
    return manifest


def _drop_notices(database: Path) -> None:
    """Deletes the unsent notices, since the server that made the backup has probably sent them."""
    with copying.connected(making.loose_file(database)) as connection, connection.cursor() as cursor:
        if "campaigns_notice" in connection.introspection.table_names():
            cursor.execute("DELETE FROM campaigns_notice")


def _set_aside(site: Site, *, force: bool) -> Path | None:
    if not making.holds_data(site):
        return None
    if not force:
        raise BackupError(f"{site.described} holds data already. Add --force to replace it; a copy is kept.")
    name = f"replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"
    with suppress(making.DamagedDatabase):
        return making.make_kept(site, name)
    # An expert may yet get something out of the files as they are.
    (kept := folder_of(site) / name).mkdir(mode=0o700)
    for file in (archive.DATABASE, *(archive.DATABASE + ending for ending in COMPANIONS), *archive.SMALL_FILES):
        if (site.folder / file).exists():
            shutil.copy2(site.folder / file, kept)
    return kept


def _onto_sqlite(site: Site, database: Path, *, force: bool) -> Path | None:
    replaced = _set_aside(site, force=force)
    for ending in COMPANIONS:
        (site.folder / (archive.DATABASE + ending)).unlink(missing_ok=True)
    put_in_place(database, site.folder / archive.DATABASE)
    return replaced


def _onto_postgres(site: Site, database: Path, *, force: bool) -> Path | None:
    with copying.connected(making.loose_file(database)) as source, copying.connected(site.database) as target:
        take_over(target, site.described)
        replaced = _set_aside(site, force=force)
        copying.copy(source, target)
    return replaced


def restore(site: Site, path: Path, *, force: bool = False) -> Restored:
    """Restores a backup. The data stays at the release that made it until the next start upgrades it."""
    if not path.is_file():
        raise BackupError(f"there is no file {path}.")
    with explained(f"restore {path} to {site.described}"), _folder_of(site), scratch_folder(site.folder) as bench:
        manifest = _checked(path, bench)
        _drop_notices(bench / archive.DATABASE)
        replaced = (_onto_sqlite if site.on_sqlite else _onto_postgres)(site, bench / archive.DATABASE, force=force)
        for name in manifest.sha256.keys() & archive.SMALL_FILES:
            put_in_place(bench / name, site.folder / name)
        before = folder_database.remembered(site.folder)
        folder_database.remember(site.folder, site.database)
    return Restored(manifest.made, replaced, "" if before == folder_database.name_of(site.database) else before)
