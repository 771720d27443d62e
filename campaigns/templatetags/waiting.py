from django import template
from django.template import Context

from campaigns.notifications.waiting import count_for

register = template.Library()


@register.simple_tag(takes_context=True)
def count_waiting(context: Context) -> int:
    """Counts the moves that wait for the user. An error page has no user, so it makes no query."""
    user = context.get("user")
    return count_for(user.pk) if user and user.is_authenticated else 0
