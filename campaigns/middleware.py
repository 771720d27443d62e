from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from campaigns.access import access_of
from campaigns.accounts import throttle
from campaigns.accounts.rate_limits import RateLimited
from campaigns.editing import EditConflict
from campaigns.responses import REPEATED, error_response, htmx_ok, is_htmx
from campaigns.services.writing import Repeat
from campaigns.views.errors import wrong_method
from common.errors import Refusal


def user_language(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Activates the language saved on the account, whatever the browser asks for."""

    def respond(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
        return get_response(request)

    return respond


class AccessMiddleware(MiddlewareMixin):
    """Enforces each view's access mark and the rate limits, and turns refusals into responses."""

    def process_view(self, request: HttpRequest, view: Callable[..., HttpResponse], *_rest: Any) -> HttpResponse | None:
        access = access_of(view)
        if access is None:
            raise PermissionDenied
        if access == "public":
            return None
        if request.user.is_authenticated:
            return self._throttled(request) if request.method == "POST" else None
        if is_htmx(request):
            return error_response(
                request, _("You are signed out. Sign in again in another tab; your text is kept here."), 401
            )
        return redirect_to_login(request.get_full_path())

    def _throttled(self, request: HttpRequest) -> HttpResponse | None:
        try:
            throttle.count_command(request)
            if request.FILES:
                throttle.count_expensive(request)
        except RateLimited as too_soon:
            return self.process_exception(request, too_soon)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        return wrong_method(request, response["Allow"]) if response.status_code == 405 else response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, RateLimited):
            return exception.mark(error_response(request, exception.text, 429))
        if isinstance(exception, Repeat):
            # Its first answer was lost, so what that would have emptied is still there to be sent again.
            return htmx_ok(text=REPEATED, used=["prose", "die", "name", "amount", "reason"])
        if isinstance(exception, EditConflict):
            return error_response(request, exception.reason, 409, exception.html)
        if isinstance(exception, Refusal):
            return error_response(request, exception.cited, 409)
        return None
