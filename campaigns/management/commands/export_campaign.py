import sys
from io import BytesIO
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db.models import Q

from campaigns.archive.format import HOSTS_MEGABYTES
from campaigns.archive.writing import past_a_limit, write_archive
from campaigns.models import Campaign, Role, folded


class Command(BaseCommand):
    help = "Writes a campaign’s archive, with what one of its members may see."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign")
        parser.add_argument("path", type=Path)
        parser.add_argument("--as", dest="username", default="")
        parser.add_argument("--all-whispers", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        named, path, name = options["campaign"], options["path"], options["username"]
        campaigns = Campaign.objects.filter(arrival=None).order_by("created")
        found = list(campaigns.filter(Q(pk=named) | Q(name=named)))
        if len(found) != 1:
            listed = "".join(f"\n  {each.pk}  {each.name}" for each in found or campaigns)
            sys.exit(f"muster: {len(found)} campaigns are named {named!r}. Give one of these ids:{listed}")
        members = found[0].members.order_by("joined")
        reader = (members.filter(user__folded_name=folded(name)) if name else members.filter(role=Role.GM)).first()
        if reader is None:
            sys.exit(f"muster: {name or 'a GM'} is not in that campaign.")
        reader.reads_all_whispers = options["all_whispers"]
        write_archive(reader, archive := BytesIO())
        if reason := past_a_limit(archive, HOSTS_MEGABYTES, HOSTS_MEGABYTES):
            sys.exit(f"muster: its archive could not be imported. {reason} `muster backup` moves a whole server.")
        try:
            with path.open("xb") as file:
                file.write(archive.getbuffer())
        except OSError as error:
            sys.exit(f"muster: {path} cannot be written: {error.strerror}.")
        self.stdout.write(
            f"Wrote {path}, with what {reader} may see{', and every whisper' * reader.reads_all_whispers}."
        )
