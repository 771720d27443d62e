"""What a member has not read yet. A fight's own steps are not counted: they are read on its page."""

from django.db.models import Case, IntegerField, OuterRef, QuerySet, Subquery, When
from django.template.loader import render_to_string

from campaigns.log import Log, told_to, whispered_to
from campaigns.models import LogEntry, Member, Role
from campaigns.prepared import prepared

# Counting stops here, and pages say "99+".
MANY = 100


def _after(campaign_id: str, user_id: int, read_up_to: int, *, gm: bool) -> QuerySet[LogEntry]:
    return Log(campaign_id, gm, reader=user_id).entries().filter(id__gt=read_up_to).exclude(author=user_id)


def unread(member: Member) -> QuerySet[LogEntry]:
    news = _after(member.campaign_id, member.user_id, member.read_up_to, gm=member.is_gm)
    return news.none() if member.campaign.archived else news


@prepared
def _unread(campaign_id: str, user_id: int, read_up_to: int, *, gm: bool) -> QuerySet[LogEntry, int]:
    return _after(campaign_id, user_id, read_up_to, gm=gm).values_list("id", flat=True)[:MANY]


def unread_count(member: Member) -> int:
    if member.campaign.archived:
        return 0
    return len(_unread(member.campaign_id, member.user_id, member.read_up_to, gm=member.is_gm))


class _Counted(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) counted)"
    output_field = IntegerField()


def _news(*, gm: bool) -> _Counted:
    entries = LogEntry.objects.filter(
        told_to(gm=gm) | whispered_to(OuterRef(OuterRef("user"))),
        campaign=OuterRef("campaign"),
        in_campaign_log=True,
        id__gt=OuterRef("read_up_to"),
    )
    return _Counted(entries.exclude(author=OuterRef("user")).values("id")[:MANY])


def unread_everywhere(user_id: int) -> list[tuple[str, str, int]]:
    """Returns the id, name and unread count of each of the user's campaigns that has news, in one query."""
    seats = Member.objects.filter(user=user_id, campaign__archived=False).order_by("-campaign__created")
    counted = seats.annotate(news=Case(When(role=Role.GM, then=_news(gm=True)), default=_news(gm=False)))
    return [seat for seat in counted.values_list("campaign", "campaign__name", "news") if seat[2]]


def news_on_home_page(user_id: int) -> str:
    campaigns = unread_everywhere(user_id)
    return render_to_string("campaigns/journal/news.html", {"campaigns": campaigns}) if campaigns else ""
