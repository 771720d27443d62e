"""The tags and filters that every template has."""

from django import template
from django.forms import BaseForm
from django.template import Context
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from campaigns import hooks
from campaigns.editing import marks_html
from campaigns.games import game_of
from campaigns.live.streaming import fingerprint
from campaigns.models import GONE, Member
from campaigns.notifications.waiting import count_for
from common import phrases

register = template.Library()

register.filter(phrases.figure)
register.filter(phrases.signed)
register.filter(fingerprint)


@register.filter
def pieces(rendered: dict[str, str]) -> SafeString:
    """Joins the items of a live list, which templates have already rendered and escaped."""
    return mark_safe("".join(rendered.values()))


@register.filter
def tabs(member: Member) -> list[hooks.Tab]:
    offered = [*game_of(member.campaign).tabs, *(tab for each in hooks.extensions() for tab in each.tabs)]
    return sorted(tab for tab in offered if member.is_gm or not tab.gm_only)


@register.filter
def signature(name: str) -> str:
    return gettext("Deleted account") if name == GONE else name


@register.simple_tag(takes_context=True)
def count_waiting(context: Context) -> int:
    """Counts the moves that wait for the user. An error page has no user, so it makes no query."""
    user = context.get("user")
    return count_for(user.pk) if user and user.is_authenticated else 0


@register.simple_tag
def edit_marks(forms: BaseForm | list[BaseForm]) -> SafeString:
    return marks_html(forms if isinstance(forms, list) else [forms])
