"""Writing to the log."""

from typing import Any

from campaigns.access import require_gm, require_player
from campaigns.models import Audience, LogEntry, Member
from campaigns.rules.lines import MAX_PROSE, Story
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from campaigns.services.writing import writing

PROSE = "prose"


def tidy_prose(text: str) -> str:
    prose = text.replace("\r\n", "\n").replace("\x00", "").strip()
    if len(prose) > MAX_PROSE:
        reason = phrase(
            "The text has {length} characters, and the limit is {limit}.", length=len(prose), limit=MAX_PROSE
        )
        raise Refusal(reason)
    return prose


def record(member: Member, kind: str, data: dict[str, Any], *, secret: bool = False, **fields: Any) -> LogEntry:
    """For use inside `writing`. A secret entry is for GMs alone, and is marked so."""
    if secret:
        fields["audience"] = Audience.GM
    return LogEntry.objects.create(
        campaign_id=member.campaign_id,
        author_id=member.user_id,
        author_name=member.user.username,
        kind=kind,
        data=data,
        secret=secret,
        **fields,
    )


def say(member: Member, text: str, *, scene: str = "", secret: bool = False) -> LogEntry:
    prose = tidy_prose(text)
    if not prose:
        raise Refusal(phrase("Write something first."))
    with writing(require_gm(member) if secret else require_player(member)):
        return record(member, PROSE, {}, prose=prose, scene=scene, in_campaign_log=not scene, secret=secret)


def narrate_prose(data: object) -> Story:
    return Story()
