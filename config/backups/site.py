"""Where one server's data is, and where its backups go."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from config import databases, environment

KEPT = 7
MOST_KEPT = 3650


@dataclass(frozen=True)
class Site:
    folder: Path
    # As an entry of DATABASES.
    database: Mapping[str, Any]
    backups: Path
    # Daily backups. With none, none is made.
    kept: int = KEPT
    # Empty if the data folder's own is used.
    secret: str = ""

    @property
    def on_sqlite(self) -> bool:
        return bool(self.database["ENGINE"].endswith("sqlite3"))

    @property
    def described(self) -> str:
        return databases.described(self.database)


def site_of(given: Mapping[str, str], folder: Path) -> Site:
    backups = folder / Path(given.get("MUSTER_BACKUPS") or "backups").expanduser()
    kept = environment.number(given, "MUSTER_BACKUPS_KEPT", KEPT, 0, MOST_KEPT)
    return Site(folder, databases.chosen(given, folder), backups, kept, environment.secret(given))
