from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from config.static import BUNDLES, PREFIX, bundle

register = template.Library()


@register.simple_tag
def joined(name: str) -> SafeString:
    """With debug on, the files come one by one and as they are on disk."""
    addresses = map(static, BUNDLES[name]) if settings.DEBUG else [f"{PREFIX}{name}?v={bundle(name).version}"]
    tag = '<link rel="stylesheet" href="{}">' if name.endswith(".css") else '<script defer src="{}"></script>'
    return format_html_join("", tag, ((each,) for each in addresses))
