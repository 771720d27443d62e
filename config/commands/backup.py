"""`muster backup`: all of a server's data in one file, while people play."""

from pathlib import Path

from config.backups import making, right_database
from config.backups.command import working_on


def run(path: Path, data: Path | None) -> int:
    path = path.expanduser().resolve()
    with working_on(data) as site:
        right_database.check(site, path)
        making.make(site, path)
    print(f"Backed up {site.described} to {path} ({path.stat().st_size:,} bytes).")
    return 0
