from django import template
from django.template import Context

from campaigns.notifications.waiting import count_for

register = template.Library()


@register.simple_tag(takes_context=True)
def count_waiting(context: Context) -> int:
    """An error page that must not touch the database is given no user."""
    user = context.get("user")
    return count_for(user.pk) if user and user.is_authenticated else 0
