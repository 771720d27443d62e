import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaigns.accounts.services import reset_path
from campaigns.models import User


class Command(BaseCommand):
    help = "Prints a link with which somebody sets a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--address", default="")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(options["username"])
        except User.DoesNotExist:
            sys.exit(f"muster: there is no account named {options['username']!r}.")
        self.stdout.write(options["address"] + reset_path(user))
