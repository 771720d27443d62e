from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaigns.replies import from_script, notice, trouble


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return _bare(request, _("That is too much text to send at once. Nothing was changed."), 400)
    return _bare(request, _("The server could not make sense of that request. Nothing was changed."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, _("Your role here does not allow that. Nothing was changed."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, _("There is no such page, or it is not open to you."), 404)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return trouble(request, _("The form has expired, or cookies are off. Copy your text and reload the page."), 403)


def server_error(request: HttpRequest) -> HttpResponse:
    return _bare(request, _("Something broke on the server. Your text is kept; please try again."), 500)


def _bare(request: HttpRequest, text: str, status: int) -> HttpResponse:
    """Needs no user and no database, since either may be what failed."""
    page = notice(text, bad=True) if from_script(request) else render_to_string("error.html", {"text": text, "bare": 1})
    return HttpResponse(page, status=status)
