"""Answers for requests that are refused before Django reads them."""

from collections.abc import Callable
from io import BytesIO

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.live.streaming import Scope, Send
from campaigns.views.errors import bare
from config.middleware import HEADERS


async def refuse_body(scope: Scope, send: Send, limit: int | None) -> None:
    """It is longer than `limit` bytes or, with None, does not say how long it is."""

    def answer(request: HttpRequest) -> HttpResponse:
        if limit is None:
            return bare(request, _("A request must state its length. Nothing was changed."), 411)
        text = _("That is too large to send: %(limit)d MB at most. Nothing was changed.")
        return bare(request, text % {"limit": limit // 2**20}, 413)

    await refuse(scope, send, answer)


async def refuse(scope: Scope, send: Send, answer: Callable[[HttpRequest], HttpResponse]) -> None:
    request = ASGIRequest(scope | {"query_string": b""}, BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        page = answer(request)
    headers = [(name.encode(), value.encode()) for name, value in (dict(page.headers) | HEADERS).items()]
    await send({"type": "http.response.start", "status": page.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": page.content})
