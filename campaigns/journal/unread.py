"""What a member has not read yet. A fight's own steps are not counted: they are read on its page."""

from django.db.models import Case, IntegerField, OuterRef, QuerySet, Subquery, When
from django.template.loader import render_to_string

from campaigns.log import Log, told_to, whispered_to
from campaigns.models import LogEntry, Member, Role

# Counting stops here, and pages say "99+".
MANY = 100


def unread(member: Member) -> QuerySet[LogEntry]:
    entries = Log(member.campaign_id, member.is_gm, reader=member.user_id).entries()
    news = entries.filter(id__gt=member.read_up_to).exclude(author=member.user_id)
    return news.none() if member.campaign.archived else news


def unread_count(member: Member) -> int:
    return unread(member)[:MANY].count()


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
    """The id and name of each of his campaigns that has news, with its count, in one query."""
    seats = Member.objects.filter(user=user_id, campaign__archived=False).order_by("-campaign__created")
    counted = seats.annotate(news=Case(When(role=Role.GM, then=_news(gm=True)), default=_news(gm=False)))
    return [seat for seat in counted.values_list("campaign", "campaign__name", "news") if seat[2]]


def news_on_home_page(user_id: int) -> str:
    campaigns = unread_everywhere(user_id)
    return render_to_string("campaigns/journal/news.html", {"campaigns": campaigns}) if campaigns else ""
