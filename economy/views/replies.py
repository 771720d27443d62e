"""What the economy's views answer with."""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.replies import done
from campaigns.rules.phrases import joined
from economy.models import Entry

# A GET shows the dialog, and a POST carries it out.
dialog_or_deed = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def dialog(request: HttpRequest, form: BaseForm, title: object, button: object, **context: Any) -> HttpResponse:
    template = context.pop("template", "form")
    context |= {"form": form, "title": title, "button": button}
    return render(request, f"economy/dialogs/{template}.html", context)


def entered(entry: Entry) -> HttpResponse:
    """Says what the ledger now says."""
    return done(text=joined(entry.dealing.story.lines, " · "))
