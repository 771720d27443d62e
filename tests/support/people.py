"""Somebody at a browser, and what tests read from his pages."""

import json
import re
import secrets
from collections import Counter
from dataclasses import replace

from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns import log
from campaigns.hooks import apps_with_extensions
from campaigns.models import Broadcast, Campaign, RateLimitBucket, Role
from combat.models import base_at, state_at
from combat.pages import panel
from combat.services.undoing import gist_of
from common.web import fragments
from sheets.models import _sheet, game_of_campaign
from tests.support.factories import (
    MemberFactory,
    UserFactory,
)


def url(name, *parts):
    return reverse(name, args=[getattr(part, "pk", part) for part in parts])


class Person:
    def __init__(self, user=None, member=None):
        self.user, self.member, self.client = user, member, Client()
        if user:
            self.client.force_login(user)

    @classmethod
    def seated(cls, campaign, role=Role.PLAYER, **about):
        member = MemberFactory(campaign=campaign, role=role, user=UserFactory(**about))
        return cls(member.user, member)

    def get(self, page, /, *parts, **query):
        return self.client.get(url(page, *parts), query)

    def post(self, page, /, *parts, **fields):
        return self.send(url(page, *parts), fields)

    def send(self, path, fields):
        """As the page's script sends it: with a key that is new unless this is a repeat."""
        return self.client.post(path, {"key": secrets.token_hex(8), **fields}, headers={"HX-Request": "true"})

    def do(self, page, /, *parts, **fields):
        return accepted(self.post(page, *parts, **fields))

    def html(self, page, /, *parts, **query):
        if page in ("encounter", "panel"):
            # With the folds opened, so that every button is there.
            query["more"] = ""
        return accepted(self.get(page, *parts, **query)).text

    def page(self, page, /, *parts, **query):
        html = self.html(page, *parts, **query)
        # Scripts and live updates find their parts by id.
        ids = Counter(re.findall(r'<\w[^<>]*? id="([^"]+)"', html))
        assert not [each for each, count in ids.items() if count > 1]
        return soup(html)

    def reads(self, page, /, *parts, **query):
        return words(self.page(page, *parts, **query))

    def stream(self, page, /, *parts, **query):
        """The first event, which is the whole of the page's live parts."""
        return json.loads(self.html(page, *parts, **query).removeprefix("data: "))

    def submit(self, element, **typed):
        """Presses a button, or sends a form that has none, with the named controls filled in."""
        assert not element.has_attr("disabled"), element
        form = element if element.name == "form" else element.find_parent("form")
        fields = filled_in(form, typed) if form else {}
        if element.name == "button" and element.get("name"):
            fields[element["name"]] = element["value"]
        return self.send(element.get("hx-post") or form["hx-post"], fields | json.loads(element.get("hx-vals", "{}")))


def filled_in(form, typed):
    """What a browser would send. Only what a person could type, tick or pick is let into `typed`."""
    fields, offered = {}, {}
    for control in form.select("input[name], select[name], textarea[name]"):
        name, kind = control["name"], control.get("type")
        if control.name == "select":
            offered[name] = [option["value"] for option in control.select("option")]
            values = [option["value"] for option in control.select("option[selected]")] or offered[name][:1]
        elif kind in ("checkbox", "radio"):
            offered.setdefault(name, []).append(control.get("value", "on"))
            values = offered[name][-1:] if control.has_attr("checked") else []
        else:
            values = [control.text.removeprefix("\n") if control.name == "textarea" else control.get("value", "")]
        fields.setdefault(name, []).extend(values)
    for name, value in typed.items():
        assert name in fields, f"the form has no {name}"
        fields[name] = value if isinstance(value, list) else [value]
        assert name not in offered or set(fields[name]) <= set(offered[name]), f"{name} offers no {value}"
    return fields


def accepted(response):
    assert response.status_code == 200, (response.status_code, words(soup(response.text))[:300])
    return response


def refusal(response):
    """The reason that he is given."""
    assert response.status_code == 409, (response.status_code, words(soup(response.text))[:300])
    return words(soup(response.text).select_one("[role=alert]"))


def soup(html):
    # lxml is quicker, but it would make a whole page of a piece.
    return BeautifulSoup(html, "lxml" if html.lstrip().lower().startswith("<!doctype") else "html.parser")


def words(element):
    if element.select_one(".working a"):
        # A link to a rule does not part its words from the bracket or comma after them.
        element = soup(re.sub(r'<a href="#rule-[^"]*">(.*?)</a>', r"\1", str(element)))
    return " ".join(element.get_text(" ").split())


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def set_house_rules(campaign, **rules):
    campaign = Campaign.objects.get(pk=campaign.pk)
    campaign.house_rules = replace(campaign.house_rules, **rules)
    campaign.save()


def _rows_of(model, cursor):
    """Reads with plain SQL, since building a query takes far longer than running it."""
    cursor.execute(f'SELECT * FROM "{model._meta.db_table}" ORDER BY "{model._meta.pk.column}"')
    columns = [each[0] for each in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]


def everything_stored():
    """Gives each model's rows, with JSON as its text, to show that a request changed nothing."""
    models = [model for app in apps_with_extensions() for model in app.get_models(include_auto_created=True)]
    # A refused try is counted, and other processes are told of a write. Neither changes anybody's campaign.
    models.remove(RateLimitBucket)
    models.remove(Broadcast)
    with connection.cursor() as cursor:
        return {model.__name__: _rows_of(model, cursor) for model in models}


def forget_everything():
    """Empties every cache that holds something of a campaign, as a restart would."""
    for cache in (
        state_at,
        base_at,
        _sheet,
        game_of_campaign,
        gist_of,
        log._slot,
        panel._rendered,
        fragments._rendered,
        fragments._last,
    ):
        cache.cache_clear()


def queries(request):
    """With cold caches, as after a restart."""
    forget_everything()
    with CaptureQueriesContext(connection) as captured:
        accepted(request())
    return len(captured)
