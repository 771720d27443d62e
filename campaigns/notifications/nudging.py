"""What a GM can do about a player who keeps the table waiting."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

from django.utils import timezone

from campaigns import hooks
from campaigns.access import require_gm
from campaigns.models import ABOUT, Member, Service, Wait
from campaigns.notifications import outbox
from campaigns.notifications.waiting import wanted
from campaigns.services.log import record
from campaigns.services.writing import writing
from common.codec import Codec
from common.errors import Refusal
from common.log_lines import Line, Story
from common.phrases import Name, phrase

HURRIED = "hurried"
MINUTES_BETWEEN_NUDGES = 15


@dataclass(frozen=True)
class NudgeEvent:
    how: Literal["nudge", "skip"]
    player: str
    who: str
    kind: str
    about: tuple[Name, ...]


HURRYINGS = Codec[NudgeEvent](NudgeEvent)


def narrate(data: Any) -> Story:
    told = HURRYINGS.load(data)
    names = {"player": told.player, "who": told.who, "what": wanted(told.kind, told.about)}
    if told.how == "nudge":
        return Story((Line(phrase("A nudge for {player}. {who} — {what}.", **names), "gm"),))
    return Story((Line(phrase("Skipped, with no word from {player}. {who} — {what}.", **names), "gm"),))


def _hurry(gm: Member, wait_id: str, how: Literal["nudge", "skip"]) -> Wait:
    wait = gm.campaign.waits.select_related("player").filter(pk=wait_id).first()
    if wait is None:
        raise Refusal(phrase("That is no longer awaited, so nothing was done."), "stale")
    if wait.player is None:
        raise Refusal(phrase("That is the GM’s own move."))
    told = NudgeEvent(how, wait.player.username, wait.who, wait.kind, ABOUT.load(wait.about))
    record(gm, HURRIED, HURRYINGS.dump(told), encounter_id=wait.encounter_id, in_campaign_log=not wait.encounter_id)
    return wait


def nudge(gm: Member, wait_id: str) -> list[Service]:
    """Sends a wait's notices again, and returns the services that they go by."""
    with writing(require_gm(gm)):
        wait, now = _hurry(gm, wait_id, "nudge"), timezone.now()
        if wait.nudged and now - wait.nudged < timedelta(minutes=MINUTES_BETWEEN_NUDGES):
            reason = phrase("A nudge went less than {minutes} minutes ago.", minutes=MINUTES_BETWEEN_NUDGES)
            raise Refusal(reason)
        wait.nudged = now
        wait.save(update_fields=["nudged"])
        wait.notices.all().delete()
        return [Service(notice.channel.service) for notice in outbox.announce(gm.campaign_id, [wait], now)]


def skip(gm: Member, wait_id: str) -> None:
    with writing(require_gm(gm)):
        wait = _hurry(gm, wait_id, "skip")
        if (move_on := hooks.questions()[wait.kind].skip) is None:
            raise Refusal(phrase("That cannot be skipped."))
        move_on(gm, wait)
