from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from campaigns.live.streaming import fingerprint
from campaigns.models import GONE
from common import phrases

register = template.Library()

register.filter(phrases.figure)
register.filter(phrases.signed)
register.filter(fingerprint)


@register.filter
def pieces(rendered: dict[str, str]) -> SafeString:
    """A live list, whose items templates have rendered and escaped already."""
    return mark_safe("".join(rendered.values()))


@register.filter
def signature(name: str) -> str:
    return gettext("Deleted account") if name == GONE else name
