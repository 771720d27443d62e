from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaigns.moving import arrivals
from campaigns.services.accounts import first_account_path
from campaigns.services.log import index_old_entries
from campaigns.services.writing import sweep, take_stock_of_all


class Command(BaseCommand):
    help = "Sweeps out what has expired, indexes old entries, and prints the first account’s link while there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--address", default="http://127.0.0.1:8000")

    def handle(self, *args: Any, **options: Any) -> None:
        sweep()
        arrivals.sweep()
        take_stock_of_all()
        index_old_entries()
        if path := first_account_path():
            self.stdout.write(f"Make the first account with this one-time link:\n  {options['address']}{path}")
