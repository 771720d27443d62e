from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaigns.accounts.services import first_account_path
from campaigns.archive import importing
from campaigns.services.log import index_old_entries
from campaigns.services.writing import refresh_all_pending, sweep


class Command(BaseCommand):
    help = "Sweeps out what has expired, indexes old entries, and prints the first account’s link while there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--address", default="http://127.0.0.1:8000")

    def handle(self, *args: Any, **options: Any) -> None:
        sweep()
        importing.sweep()
        refresh_all_pending()
        index_old_entries()
        if path := first_account_path():
            self.stdout.write(f"Make the first account with this one-time link:\n  {options['address']}{path}")
