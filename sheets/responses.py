"""What the sheets' views answer with, in either game."""

from django.http import HttpResponse

from campaigns.log import story_of
from campaigns.models import LogEntry
from campaigns.responses import htmx_ok
from common.phrases import joined


def told(entry: LogEntry) -> HttpResponse:
    """The log is out of sight on a phone, so the answer says it too."""
    return htmx_ok(text=joined(story_of(entry).lines, " "), used=["die", "reason", "damage"])
