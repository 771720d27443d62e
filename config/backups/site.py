"""Where one server's data is, and where its backups go."""

import hashlib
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
