from typing import Any

from django import template
from django.utils.safestring import SafeString

from campaigns.journal.markdown import as_html
from campaigns.journal.unread import MANY, unread_count
from campaigns.live.hub import Personal, Reader
from campaigns.models import Member
from campaigns.services.log import voices_of
from campaigns.templatetags.muster import pieces

register = template.Library()

register.filter("markdown", as_html)
register.simple_tag(unread_count)
register.simple_tag(voices_of)


@register.filter
def capped(count: int) -> str:
    return str(count) if count < MANY else f"{MANY - 1}+"


@register.simple_tag
def with_whispers(entries: dict[str, str], member: Any) -> SafeString:
    """Renders a live log with the member's own whispers. Somebody who watches by link is no member, and gets none."""
    if isinstance(member, Member) and isinstance(entries, Personal):
        reader = Reader(member.user_id, member.is_gm)
        entries = entries.versions([reader]).get(reader, entries)
    return pieces(entries or {})


@register.simple_tag
def others_at_the_table(member: Member) -> list[tuple[str, str, str]]:
    others = Member.objects.filter(campaign=member.campaign_id).exclude(pk=member.pk)
    return list(others.order_by("role", "user__folded_name").values_list("pk", "user__username", "role"))
