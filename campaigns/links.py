"""Links that are meant for other people's devices."""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True)
class Link:
    url: str
    local_only: bool

    @property
    def qr_code(self) -> SafeString:
        return mark_safe(segno.make_qr(self.url).svg_inline(omitsize=True, border=3, dark="#000", light="#fff"))


def shareable(request: HttpRequest, path: str) -> Link:
    """Builds a link that works on another device, even if the GM opened the app as localhost."""
    # Cookies are secure then, so nobody could sign in at a plain address.
    if settings.SITE_ADDRESS.startswith("https:"):
        return Link(settings.SITE_ADDRESS + path, local_only=False)
    domain, _port = split_domain_port(request.get_host())
    local = domain in ("localhost", "0.0.0.0", "[::1]") or domain.startswith("127.")
    if local and settings.NETWORK_ADDRESS:
        return Link(settings.NETWORK_ADDRESS + path, local_only=False)
    return Link(request.build_absolute_uri(path), local_only=local)
