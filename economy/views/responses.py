"""Helpers that the economy's views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.models import Member
from campaigns.responses import htmx_ok, idempotent
from common.phrases import joined
from economy.forms.money import MoneyForm
from economy.models import Entry
from economy.services.money import log_rolls

# A GET shows the dialog, and a POST carries it out.
dialog_or_deed = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def once_with_rolls(request: HttpRequest, member: Member, form: MoneyForm) -> Iterator[None]:
    """Makes the request idempotent, and logs the dice that were rolled for the form's amounts."""
    with idempotent(request):
        log_rolls(member, form.rolls)
        yield


def dialog(request: HttpRequest, form: BaseForm, title: object, button: object, **context: Any) -> HttpResponse:
    template = context.pop("template", "economy/dialogs/form.html")
    context |= {"form": form, "title": title, "button": button}
    return render(request, template, context)


def entered(entry: Entry) -> HttpResponse:
    """Answers with the text of a new ledger entry."""
    return htmx_ok(text=joined(entry.dealing.story.lines, " · "))
