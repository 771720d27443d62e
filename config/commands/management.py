"""`muster export`, `import-campaign` and `reset-link`, which run Django's management commands on a data folder."""

from pathlib import Path

from django.core.management import call_command

from config.commands.startup import start_on_existing


def export(campaign: str, path: Path, username: str, data: Path | None, all_whispers: bool = False) -> int:
    """Writes a campaign's archive, as one of its members would download it."""
    start_on_existing(data)
    call_command("export_campaign", campaign, path, username=username, all_whispers=all_whispers)
    return 0


def import_campaign(path: Path, username: str, dry_run: bool, data: Path | None) -> int:
    """Adds a campaign from an archive, which may be too large for a browser."""
    address = start_on_existing(data)
    call_command("import_campaign", path, username, dry_run=dry_run, address=address)
    return 0


def reset_link(username: str, data: Path | None) -> int:
    """Prints a link with which somebody sets a new password."""
    address = start_on_existing(data)
    call_command("reset_link", username, address=address)
    return 0
