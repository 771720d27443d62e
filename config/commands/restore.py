"""`muster restore`: puts a backup in place, on either kind of database."""

from pathlib import Path

from config.backups.command import working_on
from config.backups.restoring import restore


def run(path: Path, data: Path | None, force: bool) -> int:
    with working_on(data) as site:
        restored = restore(site, path.expanduser().resolve(), force=force)
    print(f"Restored the backup of {restored.made:%Y-%m-%d %H:%M} UTC to {site.described}.")
    if restored.replaced:
        print(f"What it replaced is kept in {restored.replaced}.")
    if restored.left:
        print(f"The data folder has stopped using {restored.left}. Serve it with the same settings as this command.")
    return 0
