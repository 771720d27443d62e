"""Who is awaited, and where notices go."""

from campaigns.models import Game, Service
from campaigns.notifications import channels
from sheets.old_world.services import rolls
from tests.access.kinds import GMS, MEMBERS, SIGNED_IN, Access, posted
from tests.support.old_world.characters import made

GAME = Game.OLD_WORLD
BOT = {"token": "12345:" + "t" * 35, "address": "-100123", "thread": "7", "language": "en"}
# This server sends no email, so nobody has a mailbox.
NO_MAIL = "409 409 409 409 in"

TABLE = {
    "waiting": Access(SIGNED_IN),
    "notices": Access(SIGNED_IN),
    "ask_for_mail": posted(NO_MAIL, email="gm@example.org"),
    "confirm_mail": posted(NO_MAIL, code="abcdefgh"),
    "try_mail": posted(NO_MAIL),
    "stop_mail": posted(SIGNED_IN),
    "mail_from": posted(SIGNED_IN, campaigns="none"),
    "set_mentions": posted(SIGNED_IN, discord="1" * 18, telegram="@gaston"),
    "by_post": Access(MEMBERS),
    "by_post_stream": Access(MEMBERS),
    "nudge": posted(GMS),
    "skip_wait": posted(GMS),
    "connect_chat": posted(GMS, BOT),
    "try_chat": posted(GMS),
    "pause_chat": posted(GMS, paused="yes"),
    "disconnect_chat": posted(GMS),
}
MORE = {}
ONLY = {}


def with_a_chat(gm):
    campaign = gm.member.campaign
    channels.connect(gm.member, Service.TELEGRAM, **BOT)
    return {"gm": gm, "campaign_id": campaign.pk, "wait_id": campaign.waits.get().pk, "service": Service.TELEGRAM}


def furnish(gm, owner, bystander):
    rolls.call(gm.member, [made(bystander).pk], "wp")
    return with_a_chat(gm)
