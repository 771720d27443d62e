"""`muster import-campaign`: for an archive that is too large for a browser, or a host who prefers the terminal."""

from pathlib import Path

from django.core.management import call_command

from config.commands.startup import start_on_existing


def run(path: Path, username: str, dry_run: bool, data: Path | None) -> int:
    address = start_on_existing(data)
    call_command("import_campaign", path, username, dry_run=dry_run, address=address)
    return 0
