"""The backup file: a zip of a SQLite database, the secret, and a manifest with their checksums."""

import hashlib
import os
import shutil
import sqlite3
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from django.db import Error
from pydantic import BaseModel, ValidationError

from common import zips
from common.web.disk import is_disk_full
from config import databases
from config.outages import first_line


class BackupError(Exception):
    """Says to the host, in one line, why a backup was not made or not restored."""


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turns a file or database error into a `BackupError` that says what was being done."""
    try:
        yield
    except (OSError, sqlite3.Error, Error) as error:
        if is_disk_full(error):
            raise BackupError(f"cannot {doing}: the disk is full, or cannot be written to.") from error
        raise BackupError(f"cannot {doing}: {getattr(error, 'strerror', '') or first_line(error)}.") from error


PARTIAL = ".muster-partial-"
ABANDONED_SECONDS = 24 * 60 * 60


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    """Makes a temporary folder inside `folder`, and removes those that a killed process left there."""
    for old in folder.glob(f"{PARTIAL}*"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(old)
    with tempfile.TemporaryDirectory(prefix=PARTIAL, dir=folder) as bench:
        yield Path(bench)


def put_in_place(made: Path, path: Path) -> None:
    made.chmod(0o600)
    with made.open("r+b") as file:
        os.fsync(file.fileno())
    made.replace(path)
    if sys.platform != "win32":
        with opened_folder(path.parent) as folder:
            os.fsync(folder)


@contextmanager
def opened_folder(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


FORMAT = 1
DATABASE = databases.FILE
MANIFEST = "muster-backup.json"
SECRET = "secret"
# The data folder's other files that are worth keeping.
SMALL_FILES = (SECRET, "demo-password")
MOST_SMALL_BYTES = 2**16


class Heading(BaseModel):
    """The fields that a manifest of any format has."""

    format: int
    release: str


class Manifest(Heading):
    format: Literal[1]
    made: datetime
    sha256: dict[str, str]
    # The id of the site that made it. Older backups have none.
    server: str = ""


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def has_secret(manifest: Manifest, secret: bytes) -> bool:
    return manifest.sha256.get(SECRET) == hashlib.sha256(secret).hexdigest()


def pack(files: list[Path], path: Path, server: str) -> None:
    sums = {file.name: checksum_of(file) for file in files}
    manifest = Manifest(format=1, release=version("muster-roll"), made=datetime.now(UTC), sha256=sums, server=server)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        for file in files:
            file.chmod(0o600)
            archive.write(file, file.name)


def looks_like_one(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except zips.DAMAGED:
        return False


def damaged(path: Path, why: str) -> BackupError:
    return BackupError(f"{path} is damaged: {why}.")


def too_new(path: Path, release: str) -> BackupError:
    return BackupError(f"{path} was made by a newer Muster Roll ({release[:40]!r}). Upgrade this one first.")


def _manifest(archive: zipfile.ZipFile, path: Path) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise BackupError(f"{path} is not a backup made by `muster backup`.")
    with archive.open(MANIFEST) as file:
        text = file.read(MOST_SMALL_BYTES)
    try:
        if (heading := Heading.model_validate_json(text)).format > FORMAT:
            raise too_new(path, heading.release)
        return Manifest.model_validate_json(text)
    except ValidationError:
        raise damaged(path, "its manifest cannot be read") from None


def manifest_of(path: Path) -> Manifest | None:
    """Returns a backup's manifest, or None if the file is not a readable backup."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _manifest(archive, path)
    except (OSError, BackupError, *zips.DAMAGED):
        return None


def _check_members(archive: zipfile.ZipFile, manifest: Manifest, path: Path, room: int) -> None:
    for member in archive.infolist():
        if member.filename not in (MANIFEST, DATABASE, *SMALL_FILES):
            raise damaged(path, f"it holds {member.filename[:80]!r}, which no backup does")
        if member.filename != DATABASE and member.file_size > MOST_SMALL_BYTES:
            raise damaged(path, f"its {member.filename} is too large")
        if member.file_size > room:
            raise BackupError(f"{path} unpacks to {member.file_size:,} bytes, and the disk has {room:,} free.")
    if sorted(archive.namelist()) != sorted([MANIFEST, *manifest.sha256]) or DATABASE not in manifest.sha256:
        raise damaged(path, "it does not hold the files that it should")


def unpack(path: Path, folder: Path) -> Manifest:
    """Checks a backup and unpacks it into the folder. It writes only files with known names."""
    try:
        with zipfile.ZipFile(path) as archive:
            if not all(zips.is_ordinary(each) and each.header_offset >= 0 for each in archive.infolist()):
                raise zipfile.BadZipFile
            manifest = _manifest(archive, path)
            _check_members(archive, manifest, path, shutil.disk_usage(folder).free)
            for name, checksum in manifest.sha256.items():
                if checksum_of(Path(archive.extract(name, folder))) != checksum:
                    raise damaged(path, f"its {name} does not match its checksum")
    except zips.DAMAGED:
        raise BackupError(f"{path} is cut short or damaged, or is not a backup made by `muster backup`.") from None
    return manifest
