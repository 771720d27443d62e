"""Lets two people edit one thing at once.

A form's `{% edit_marks form %}` remembers what each field showed. On saving, a field that was left alone takes the
value that is stored by then, and one that both have changed is refused once, with the other's value.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.forms import BaseForm, BoundField, ChoiceField
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.models import Member
from campaigns.responses import idempotent
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase


class EditConflict(Refusal):
    """Two people changed the same field. `html` shows the other's values, and lets the next save replace them."""

    def __init__(self, html: str) -> None:
        super().__init__(phrase("Nothing was saved, because somebody else has changed the same fields."))
        self.html = html


@contextmanager
def editing(request: HttpRequest, member: Member) -> Iterator[None]:
    """Holds one lock while a save reads, merges and writes. Showing the form takes no lock."""
    if request.method != "POST":
        yield
        return
    with idempotent(request), writing(member):
        yield


def _as_sent(field: BoundField, value: Any) -> list[str]:
    if field.widget_type == "checkbox":
        return ["on"] if value else []
    values = value if isinstance(value, list | tuple) else [value]
    return [str(each).replace("\r\n", "\n").strip() for each in values if each not in (None, "")]


def _mark(values: list[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(values)).encode()).hexdigest()[:10]


def _in_words(field: BoundField) -> str:
    values = _as_sent(field, field.value())
    if field.widget_type == "checkbox":
        return _("yes") if values else _("no")
    if isinstance(field.field, ChoiceField):
        labels = {str(key): str(label) for key, label in field.field.widget.choices}
        values = [labels.get(each, each) for each in values]
    return ", ".join(values)


def _html(marks: dict[str, str], conflicts: Iterable[BoundField] = ()) -> SafeString:
    context = {
        # A page can hold several forms.
        "id": _mark(list(marks)[:1]),
        "marks": urlencode(marks),
        "conflicts": [(field.label, _in_words(field)) for field in conflicts],
    }
    return render_to_string("parts/edit_marks.html", context)


def marks_html(forms: Iterable[BaseForm]) -> SafeString:
    return _html({field.html_name: _mark(_as_sent(field, field.value())) for form in forms for field in form})


def merged(request: HttpRequest, *stored: BaseForm, asks: bool = True) -> QueryDict:
    """Returns the posted data, with the changes that others have saved meanwhile.

    `stored` are unbound forms of the current values, made inside `editing`. A form that saves each choice as it is
    made has no second save, so it never `asks`, and the later choice stands.
    """
    data, marks, conflicts = request.POST.copy(), dict(parse_qsl(request.POST.get("marks", ""))), []
    for field in (field for form in stored for field in form if field.html_name in marks):
        name, theirs = field.html_name, _as_sent(field, field.value())
        mine = _as_sent(field, field.field.widget.value_from_datadict(data, request.FILES, name))
        if _mark(theirs) in (marks[name], _mark(mine)):
            continue
        if marks[name] != _mark(mine):
            conflicts.append(field)
            marks[name] = _mark(theirs)
        elif theirs:
            data.setlist(name, theirs)
        else:
            data.pop(name, None)
    if conflicts and asks:
        raise EditConflict(_html(marks, conflicts))
    return data
