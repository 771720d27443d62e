"""Responses to htmx requests, and links for other people's devices."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import segno
from django.conf import settings
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.services.writing import only_once
from common.errors import Refusal
from common.phrases import joined, phrase

REPEATED = phrase("That had gone through already, so it was not done twice.")


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def notice(text: object = "", *, bad: bool = False) -> str:
    return render_to_string("parts/notice.html", {"text": text, "bad": bad})


def htmx_ok(*pieces: str, text: object = "", used: Iterable[str] = ()) -> HttpResponse:
    """Returns a success, with a notice and elements to swap in. The page empties the fields named in `used`."""
    return HttpResponse("".join([notice(text), *pieces]), headers={"Muster-Used": " ".join(used)})


def error_response(request: HttpRequest, text: object, status: int, *pieces: str) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse("".join([notice(text, bad=True), *pieces]), status=status)
    return render(request, "error.html", {"text": text}, status=status)


def redirect_to(request: HttpRequest, url: str, *, used: Iterable[str] = ()) -> HttpResponse:
    """Redirects a browser or htmx. The page empties the fields named in `used`."""
    response = HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
    if names := " ".join(used):
        response["Muster-Used"] = names
    return response


def cleaned(form: BaseForm) -> dict[str, Any]:
    """Returns the form's values, or raises a refusal that names each faulty field. The page keeps what was typed."""
    if form.is_valid():
        return form.cleaned_data
    problems = (
        joined([form[name].label if name in form.fields else "", " ".join(map(str, errors))], ": ")
        for name, errors in form.errors.items()
    )
    raise Refusal(joined(problems, " "))


def idempotent(request: HttpRequest) -> AbstractContextManager[None]:
    """Runs a write once. The same key or version with the same fields is a double click or a retry."""
    if not (request.POST.get("key") or request.POST.get("version")):
        return only_once(None)
    fields = sorted(request.POST.lists())
    return only_once(hashlib.sha256(json.dumps([request.user.pk, request.path, fields]).encode()).hexdigest())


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
