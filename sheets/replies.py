"""What the sheets' views answer with, in either game."""

from django.http import HttpResponse

from campaigns.log import story_of
from campaigns.models import LogEntry
from campaigns.replies import done
from campaigns.rules.phrases import joined


def told(entry: LogEntry) -> HttpResponse:
    """The log is out of sight on a phone, so the answer says it too."""
    return done(text=joined(story_of(entry).lines, " "), used=["die", "reason", "damage"])
