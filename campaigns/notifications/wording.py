"""Puts notices into words, each in the language of the one whom it is for."""

from collections.abc import Sequence

from django.conf import settings
from django.utils import translation

from campaigns.models import Channel, Member, Notice, Role, Service, User, Wait
from campaigns.notifications.messages import Item
from campaigns.notifications.waiting import Row
from common.phrases import Text, joined, phrase


def language_of(channel: Channel, readers: Sequence[User]) -> str:
    chosen = {each.language or channel.language for each in readers}
    return chosen.pop() if len(chosen) == 1 else channel.language


def _handle(user: User, service: str) -> str:
    contact = getattr(user, "contact", None)
    return (contact.discord if service == Service.DISCORD else contact.telegram) if contact else ""


def _one_line(text: Text) -> str:
    return " ".join(str(text).split())


def _move(channel: Channel, wait: Wait, readers: Sequence[User]) -> Item:
    what = joined([wait.who, Row(wait).what], " — ")
    where = joined([wait.campaign.name, wait.place], " · ")
    call: Text = phrase("Your move")
    if wait.nudged:
        call = phrase("The GM is waiting for your move")
    if channel.service != Service.EMAIL:
        call = joined([call, Row(wait).person])
    handles = () if channel.service == Service.EMAIL else (_handle(each, channel.service) for each in readers)
    with translation.override(language_of(channel, readers)):
        text = _one_line(phrase("{call}: {what} ({where})", call=call, what=what, where=where))
    return Item(text, settings.SITE_ADDRESS + wait.path, tuple(filter(None, handles)))


def _greeting(channel: Channel) -> list[Item]:
    if channel.campaign:
        text = phrase("Muster Roll will say here whose move it is in “{name}”.", name=channel.campaign.name)
        return [Item(_one_line(text))]
    if not channel.code:
        return [Item(str(phrase("Muster Roll’s notices reach this address.")))]
    # It names no account: a stranger's address may have been typed, and must get no words of the typist's.
    return [
        Item(str(phrase("Confirm your address for Muster Roll"))),
        Item(str(phrase("Type this code on the page that asked for it: {code}", code=channel.code))),
        Item(str(phrase("If you did not ask for it, do nothing, and no notices will come."))),
    ]


def items_of(channel: Channel, notices: Sequence[Notice]) -> list[list[Item]]:
    """Returns the paragraphs of each notice. There are none for a notice that has stopped applying to the channel."""
    campaigns = {notice.wait.campaign_id for notice in notices if notice.wait}
    seats = Member.objects.filter(campaign__in=campaigns, role=Role.GM)
    gms = list(seats.select_related("user__contact").order_by("joined"))

    def worded(wait: Wait) -> list[Item]:
        readers = [wait.player] if wait.player else [each.user for each in gms if each.campaign_id == wait.campaign_id]
        if channel.user:
            readers = [each for each in readers if each == channel.user]
        return [_move(channel, wait, readers)] if readers else []

    return [worded(notice.wait) if notice.wait else _greeting(channel) for notice in notices]
