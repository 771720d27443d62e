"""An ordinary view authorises a stream and renders its first event."""

import hashlib
import json
from collections.abc import Hashable
from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import get_language

from campaigns.guards.pace import count_stream
from campaigns.hooks import Frame
from campaigns.live.hub import BLANK, Feed, Reader, Snapshot, Watcher
from campaigns.live.streaming import WATCHERS
from campaigns.models import Member
from campaigns.prepared import prepared


@dataclass(frozen=True)
class Ticket:
    """What a stream was opened on. It ends when any of this changes."""

    session: str | None
    member_id: str
    standing: str
    password: str


def _ticket(session: str | None, member: Member) -> Ticket:
    return Ticket(session, member.pk, member.standing, member.user.password)


@prepared
def _seated(campaign_id: str) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign_id, user__is_active=True).select_related("user", "campaign")


def still_admitted(campaign_id: str, tickets: set[Hashable]) -> set[Hashable]:
    held = {ticket for ticket in tickets if isinstance(ticket, Ticket)}
    live = Session.objects.filter(pk__in={ticket.session for ticket in held}, expire_date__gt=timezone.now())
    sessions = set(live.values_list("pk", flat=True))
    members = {member.pk: member for member in _seated(campaign_id)}
    return (tickets - held) | {
        ticket
        for ticket in held
        if ticket.session in sessions
        and ticket.member_id in members
        and ticket == _ticket(ticket.session, members[ticket.member_id])
    }


def fingerprint(frame: Frame) -> str:
    """A page that has just been loaded gives its own, and is then not sent all that it shows once more."""
    return hashlib.sha256(json.dumps(frame).encode()).hexdigest()[:16]


def open_stream(request: HttpRequest, feed: Feed, member: Member | None) -> HttpResponse:
    """With no member, the feed must check its own link. Under `runserver` a page gets one event, and asks again."""
    reader = Reader(member.user_id, member.is_gm) if member else None
    shared = Snapshot(feed.frame())
    snapshot, shown = shared.for_readers([reader])[reader], request.headers.get("Muster-Shown")
    up_to_date = shown and snapshot is shared and shown == fingerprint(shared.frame)
    response = HttpResponse(b"data: {}\n\n" if up_to_date else snapshot.since(BLANK), content_type="text/event-stream")
    response["Cache-Control"] = "no-store"
    response["X-Accel-Buffering"] = "no"
    response["Muster-Standing"] = member.standing if member else ""
    watchers = getattr(request, "scope", {}).get(WATCHERS)
    if watchers is not None and request.method == "GET":
        ticket = member and _ticket(request.session.session_key, member)
        watcher = Watcher(feed, get_language(), ticket, still_admitted, snapshot, reader=reader)
        count_stream(member.user_id if member else feed.campaign_id, watcher)
        watchers.append(watcher)
    return response
