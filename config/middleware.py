import ipaddress
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}


def strict_headers(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        for name, value in HEADERS.items():
            response[name] = value
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return respond


def _is_proxy(text: str) -> bool:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return False
    return any((getattr(address, "ipv4_mapped", None) or address) in network for network in settings.PROXIES)


def behind_proxy(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Each proxy adds whom it heard from to the right of the list. Whatever is further left, the visitor wrote."""

    def respond(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if not (settings.PROXIES and _is_proxy(meta.get("REMOTE_ADDR", ""))):
            meta.pop("HTTP_X_FORWARDED_PROTO", None)
            return get_response(request)
        hops = meta.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
        while hops and _is_proxy(meta["REMOTE_ADDR"]):
            meta["REMOTE_ADDR"] = hops.pop()
        return get_response(request)

    return respond
