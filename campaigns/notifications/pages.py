"""The live parts of the By post page: who is awaited and, for GMs, the state of each channel."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import Http404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.models import Channel, Contact, Member, Role, Service
from campaigns.notifications.messages import TROUBLES
from campaigns.notifications.waiting import rows_of
from common.phrases import Text

CHATS = (Service.DISCORD, Service.TELEGRAM)


@dataclass(frozen=True)
class Delivery:
    channel: Channel
    pending: int

    @property
    def trouble(self) -> Text:
        return TROUBLES.get(self.channel.trouble, "")


def deliveries(channels: QuerySet[Channel]) -> list[Delivery]:
    """Returns each channel with its count of unsent notices, without reading its token."""
    return [Delivery(each, each.pending) for each in channels.defer("token").annotate(pending=Count("notices"))]


def own_mailbox(user_id: int) -> Delivery | None:
    return next(iter(deliveries(Channel.objects.filter(user=user_id))), None)


def chat_service(name: str) -> Service:
    if name not in CHATS:
        raise Http404
    return Service(name)


@dataclass(frozen=True)
class ByPostFeed:
    campaign_id: str
    gm: bool
    leads: bool

    @classmethod
    def of(cls, member: Member) -> "ByPostFeed":
        return cls(member.campaign_id, member.is_gm, member.leads)

    def frame(self) -> Frame:
        rows = sorted(rows_of(self.campaign_id, gm=self.gm), key=lambda row: (str(row.heading), row.wait.path))
        context = {"rows": rows, "leads": self.leads, "everywhere": True}
        frame: Frame = {"waits": render_to_string("campaigns/notifications/waits.html", context)}
        return frame | (self._chats() | self._mail() if self.gm else {})

    def _chats(self) -> Frame:
        found = {each.channel.service: each for each in deliveries(Channel.objects.filter(campaign=self.campaign_id))}
        return {
            f"{service}-state": render_to_string(
                "campaigns/notifications/chat.html", {"feed": self, "service": service, "delivery": found.get(service)}
            )
            for service in CHATS
        }

    def _mail(self) -> Frame:
        """Renders whose email works. The GM sees neither the address nor what is sent to it."""
        muted = Contact.muted.through.objects.filter(contact=OuterRef("user"), campaign=self.campaign_id)
        seats = Member.objects.filter(campaign=self.campaign_id).exclude(role=Role.SPECTATOR).select_related("user")
        wanting = Channel.objects.filter(~Exists(muted), user__memberships__campaign=self.campaign_id, code="")
        found = {each.user_id: Delivery(each, 0) for each in wanting}
        people = [(each, found.get(each.user_id)) for each in seats.order_by("role", "joined")]
        context = {"people": people, "sends_mail": settings.SENDS_MAIL}
        return {"mail-state": render_to_string("campaigns/notifications/mail.html", context)}
