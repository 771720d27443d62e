"""`muster reset-link`: for a host who has lost his own password, or prefers the terminal."""

import os
import sys
from pathlib import Path

from django.core.management import call_command

from config.commands.startup import ADDRESS, DATABASE, start_django
from config.folders import data_folder


def run(username: str, data: Path | None) -> int:
    folder = (data or data_folder()).expanduser().resolve()
    if not (os.environ.get("DATABASE_URL") or (folder / DATABASE).exists()):
        sys.exit(f"muster: there is no database in {folder}. Name the server's folder with --data.")
    start_django(folder)
    address = (folder / ADDRESS).read_text().strip() if (folder / ADDRESS).exists() else ""
    call_command("reset_link", username, address=address)
    return 0
