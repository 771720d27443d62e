"""The error pages."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaigns.responses import error_response, is_htmx, notice
from common.web.disk import is_disk_full


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # A session that could not be saved arrives here.
    if is_disk_full(exception):
        return disk_full(request)
    if isinstance(exception, RequestDataTooBig):
        return bare(request, _("That is too much text to send at once. Nothing was changed."), 400)
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        return bare(request, _("That is too many things to send at once. Nothing was changed."), 400)
    if isinstance(exception, DisallowedHost):
        text = _("This server does not answer to that address. Its host can set the right one in MUSTER_URL.")
        return bare(request, text, 400, dead_end=True)
    return bare(request, _("The server could not make sense of that request. Nothing was changed."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, _("Your role here does not allow that. Nothing was changed."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, _("There is no such page, or it is not open to you."), 404)


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    response = error_response(request, _("That address cannot be opened this way. Use the page’s own button."), 405)
    response["Allow"] = allowed
    return response


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed"):
        text = _(
            "That came from another address than the server expects. Its host can set the right one in MUSTER_URL."
        )
        return error_response(request, text, 403)
    return error_response(
        request, _("The form has expired, or cookies are off. Copy your text and reload the page."), 403
    )


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exc_info()[1]
    if is_disk_full(error):
        return disk_full(request)
    if isinstance(error, OperationalError | InterfaceError):
        response = bare(
            request, _("The server cannot use its database just now. Your text is kept; try again soon."), 503
        )
        response["Retry-After"] = 10
        return response
    return bare(request, _("Something broke on the server. Your text is kept; please try again."), 500)


def disk_full(request: HttpRequest) -> HttpResponse:
    text = _(
        "The server’s disk is full, so nothing was changed. Your text is kept; tell the host, and try again later."
    )
    return bare(request, text, 507)


def bare(request: HttpRequest, text: str, status: int, *, dead_end: bool = False) -> HttpResponse:
    """Renders an error without the user or the database, since either may be what failed."""
    if is_htmx(request):
        return HttpResponse(notice(text, bad=True), status=status)
    return HttpResponse(render_to_string("error.html", {"text": text, "bare": 1, "dead_end": dead_end}), status=status)
