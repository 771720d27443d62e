"""A data folder remembers which database it is served with, so that a lost DATABASE_URL opens no other."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, NoReturn

from config import databases
from config.backups.archive import put_in_place, scratch_folder
from config.environment import refuse

FILE = "database"
SQLITE = "its own SQLite file"
THIS_MACHINE = ("", "localhost", "127.0.0.1", "::1")


def name_of(database: Mapping[str, Any]) -> str:
    """Without the user, the password and the options, which can change while the database stays the same."""
    if database["ENGINE"] != "config.postgres":
        return SQLITE
    host, port = (database[key.upper()] or database["OPTIONS"].get(key, "") for key in ("host", "port"))
    place = f"{'localhost' if host in THIS_MACHINE else host}:{port or 5432}"
    return f"the PostgreSQL database {database['NAME']} at {place}"


def remembered(folder: Path) -> str:
    return (folder / FILE).read_text("utf-8").strip() if (folder / FILE).exists() else ""


def remember(folder: Path, database: Mapping[str, Any]) -> None:
    if remembered(folder) != (name := name_of(database)):
        with scratch_folder(folder) as bench:
            (bench / FILE).write_text(name + "\n", "utf-8")
            put_in_place(bench / FILE, folder / FILE)


def sqlite_has_accounts(folder: Path) -> bool:
    """A file that cannot be read may have some."""
    if not (path := folder / databases.FILE).exists():
        return False
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute("SELECT 1 FROM campaigns_user").fetchone())
    except sqlite3.Error:
        return path.stat().st_size > 0


def refuse_other(folder: Path, known: str, database: Mapping[str, Any]) -> NoReturn:
    given = "is not set" if (name := name_of(database)) == SQLITE else f"names {name}"
    refuse(
        f"the data folder {folder} uses {known}, but DATABASE_URL {given}. Set it as the server has it. "
        "To change databases, restore a backup to the new one, or run `muster use-database` if the data is there."
    )


def check(folder: Path, database: Mapping[str, Any]) -> None:
    known = remembered(folder)
    # A host who has only tried the first start on SQLite leaves nothing behind.
    if known not in ("", name_of(database)) and (known != SQLITE or sqlite_has_accounts(folder)):
        refuse_other(folder, known, database)
