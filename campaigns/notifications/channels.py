"""Setting up where notices go: a campaign's chats by its GM, and a mailbox by its owner."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import Max
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from campaigns.access import require_gm
from campaigns.models import Campaign, Channel, Contact, Member, Notice, Role, Service, User
from campaigns.notifications import outbox
from campaigns.notifications.messages import TROUBLES
from campaigns.services.writing import queued, writing
from common import ids
from common.errors import Refusal
from common.phrases import phrase

CODE_LENGTH = 8
MAX_CODES_A_DAY = 5
# A host's mail provider allows only so many letters.
GAP_BEFORE_TEST_MAIL = timedelta(minutes=1)


def _try_out(channel: Channel, gap: timedelta = timedelta()) -> None:
    """Queues a test message. It skips the pause after a failure, but not one that the service asked for."""
    if channel.trouble == "webhook_gone":
        # Discord shuts out a server that keeps calling a dead webhook.
        raise Refusal(TROUBLES[channel.trouble])
    if channel.failures and channel.trouble != "busy":
        channel.not_before = timezone.now()
    channel.stopped = False
    channel.save(update_fields=["stopped", "not_before"])
    channel.notices.filter(kind=Notice.Kind.TEST).delete()
    due = max(timezone.now(), channel.delivered + gap) if channel.delivered else timezone.now()
    outbox.put([Notice(channel=channel, kind=Notice.Kind.TEST, due=due)])


def _chat(campaign: Campaign, service: str) -> Channel:
    if (channel := campaign.chats.filter(service=service).first()) is None:
        raise Refusal(phrase("That chat is not connected."))
    return channel


def connect(gm: Member, service: str, *, address: str, token: str, language: str, thread: str = "") -> None:
    with writing(require_gm(gm)) as campaign:
        same = Channel.objects.filter(service=service, address=address, token=token)
        if same.filter(trouble="webhook_gone").exists():
            raise Refusal(TROUBLES["webhook_gone"])
        resting = same.filter(trouble__in=["", "busy"]).aggregate(until=Max("not_before"))["until"]
        campaign.chats.filter(service=service).delete()
        place = {"address": address, "token": token, "thread": thread, "language": language}
        _try_out(campaign.chats.create(service=service, not_before=resting or timezone.now(), **place))


def try_chat(gm: Member, service: str) -> None:
    with writing(require_gm(gm)) as campaign:
        _try_out(_chat(campaign, service))


def pause(gm: Member, service: str, paused: bool) -> None:
    with writing(require_gm(gm)) as campaign:
        channel = _chat(campaign, service)
        channel.paused = paused
        channel.save(update_fields=["paused"])
        if paused:
            channel.notices.all().delete()


def disconnect(gm: Member, service: str) -> None:
    with writing(require_gm(gm), even_archived=True) as campaign:
        campaign.chats.filter(service=service).delete()


def ask_for_mail(user: User, address: str, language: str) -> None:
    """Sends a code to an address, which gets nothing else until the code is confirmed."""
    if not settings.SENDS_MAIL:
        raise Refusal(phrase("This server sends no email. Its host can set that up."))
    with queued():
        contact, now = Contact.objects.get_or_create(user=user)[0], timezone.now()
        if now - contact.codes_since >= timedelta(days=1):
            contact.codes_sent, contact.codes_since = 0, now
        if contact.codes_sent >= MAX_CODES_A_DAY:
            raise Refusal(phrase("At most {limit} codes are sent in a day. Try again tomorrow.", limit=MAX_CODES_A_DAY))
        contact.codes_sent += 1
        contact.save()
        Channel.objects.filter(user=user).delete()
        code = ids.new_id()[:CODE_LENGTH]
        mailbox = Channel.objects.create(
            service=Service.EMAIL, user=user, address=address, language=language, code=code
        )
        outbox.put([Notice(channel=mailbox, kind=Notice.Kind.CODE)])


def confirm_mail(user: User, code: str) -> None:
    with queued():
        mailbox = Channel.objects.filter(user=user).exclude(code="").first()
        if mailbox is None or not constant_time_compare(mailbox.code, code.casefold()):
            raise Refusal(phrase("That is not the code in the latest email."))
        mailbox.code = ""
        mailbox.save(update_fields=["code"])
        mailbox.notices.all().delete()


def try_mail(user: User) -> None:
    with queued():
        if (mailbox := Channel.objects.filter(user=user, code="").first()) is None:
            raise Refusal(phrase("Confirm an address first."))
        _try_out(mailbox, GAP_BEFORE_TEST_MAIL)


def stop_mail(user: User) -> None:
    with queued():
        Channel.objects.filter(user=user).delete()


def mail_from(user: User, campaign_ids: Collection[str]) -> None:
    """Mutes email from all the user's other campaigns. A campaign that the user joins later is not muted."""
    with queued():
        seats = user.memberships.filter(campaign__archived=False).exclude(role=Role.SPECTATOR)
        muted = [each.campaign for each in seats.select_related("campaign") if each.campaign_id not in campaign_ids]
        Contact.objects.get_or_create(user=user)[0].muted.set(muted)
        Notice.objects.filter(channel__user=user, wait__campaign__in=muted).delete()


def set_mentions(user: User, *, discord: str, telegram: str) -> None:
    with queued():
        Contact.objects.update_or_create(user=user, defaults={"discord": discord, "telegram": telegram})
