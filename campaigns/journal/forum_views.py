"""The page on which a post for a forum is made and copied. The apps above say what goes into it."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from campaigns.models import Member
from campaigns.responses import htmx_ok, is_htmx
from common.forum_posts import FORMATS, Block
from common.phrases import Text, phrase

REMEMBERED = "forum_format"
LABELS: dict[str, Text] = {"text": phrase("Plain text"), "markdown": "Markdown", "bbcode": "BBCode"}


@dataclass(frozen=True)
class Choice:
    name: str
    label: Text
    options: dict[str, Text]
    chosen: str
    # What its options depend on. When that changes, the browser does not keep the old pick.
    within: str = ""


@dataclass(frozen=True)
class Secrets:
    """A tick box for what a post leaves out by default. The tick is never remembered."""

    label: Text
    warning: Text


def wants_secrets(request: HttpRequest) -> bool:
    return "secrets" in request.GET


def copy_page(
    request: HttpRequest,
    member: Member,
    about: object,
    post: Iterable[Block],
    *,
    choices: Iterable[Choice] = (),
    secrets: Secrets | None = None,
    empty: Text = "",
) -> HttpResponse:
    asked = request.GET.get("format") or request.COOKIES.get(REMEMBERED)
    chosen = asked if asked in FORMATS else "text"
    context = {
        "member": member,
        "about": about,
        "choices": [*choices, Choice("format", phrase("Format"), LABELS, chosen)],
        "secrets": secrets,
        "with_secrets": secrets and wants_secrets(request),
        "text": FORMATS[chosen].write(post),
        "empty": empty,
        "address": request.path,
    }
    if is_htmx(request):
        response = htmx_ok(render_to_string("campaigns/journal/copy_form.html", context))
    else:
        response = render(request, "campaigns/journal/copy.html", context)
    response.set_cookie(REMEMBERED, chosen, max_age=settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax")
    return response
