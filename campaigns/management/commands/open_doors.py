from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaigns.services.accounts import first_account_path
from campaigns.services.writing import sweep


class Command(BaseCommand):
    help = "Sweeps out expired sessions and receipts, and prints the link for the first account while there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--address", default="http://127.0.0.1:8000")

    def handle(self, *args: Any, **options: Any) -> None:
        sweep()
        if path := first_account_path():
            self.stdout.write(f"Make the first account with this one-time link:\n  {options['address']}{path}")
