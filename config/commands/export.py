"""`muster export`: a campaign's archive, as one of its members would download it."""

from pathlib import Path

from django.core.management import call_command

from config.commands.startup import start_on_existing


def run(campaign: str, path: Path, username: str, data: Path | None, all_whispers: bool = False) -> int:
    start_on_existing(data)
    call_command("export_campaign", campaign, path, username=username, all_whispers=all_whispers)
    return 0
