"""Replacing a file so that a crash leaves the old one or the new, and wording errors for the host."""

import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import Error

from common.web.disk import is_disk_full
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
def workbench(folder: Path) -> Iterator[Path]:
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
