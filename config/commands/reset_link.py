"""`muster reset-link`: for a host who has lost his own password, or prefers the terminal."""

from pathlib import Path

from django.core.management import call_command

from config.commands.startup import start_on_existing


def run(username: str, data: Path | None) -> int:
    address = start_on_existing(data)
    call_command("reset_link", username, address=address)
    return 0
