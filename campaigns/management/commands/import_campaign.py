import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaigns.archive import importing
from campaigns.archive.format import HOSTS_MEGABYTES, InvalidFile
from campaigns.models import PendingImport, User
from common.errors import Refusal


class Command(BaseCommand):
    help = "Imports a campaign’s archive, and prints the links with which its people claim their places."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("username")
        parser.add_argument("--dry-run", action="store_true")
        parser.add_argument("--address", default="")

    def _receive(self, path: Path, username: str) -> tuple[User, PendingImport]:
        try:
            user = User.objects.get_by_natural_key(username)
            with path.open("rb") as file:
                return user, importing.receive(user, file, HOSTS_MEGABYTES, HOSTS_MEGABYTES)
        except User.DoesNotExist:
            sys.exit(f"muster: there is no account named {username!r}.")
        except OSError as error:
            sys.exit(f"muster: {path} cannot be read: {error.strerror}.")
        except Refusal as refusal:
            sys.exit(f"muster: {refusal.reason}")
        except InvalidFile as invalid:
            sys.exit("\n  ".join([f"muster: nothing was imported from {path}.", *map(str, invalid.problems)]))

    def handle(self, *args: Any, **options: Any) -> None:
        user, pending = self._receive(options["path"], options["username"])
        self.stdout.write(f"{pending.campaign} ({pending.campaign.get_game_display()})")
        for label, count in importing.counts_in(pending):
            self.stdout.write(f"  {label}: {count}")
        if options["dry_run"]:
            importing.discard(PendingImport.objects.filter(pk=pending.pk))
            self.stdout.write("The archive is sound. Nothing was imported.")
            return
        campaign = importing.confirm(pending, user, importing.places_for_the_gm(pending)[0].pk)
        self.stdout.write(f"Imported, with {user} as its GM: {options['address']}{campaign.get_absolute_url()}")
        for claim in campaign.claims.filter(user=None).exclude(token="").order_by("joined"):
            self.stdout.write(f"  {claim} ({claim.role}): {options['address']}{claim.get_absolute_url()}")
