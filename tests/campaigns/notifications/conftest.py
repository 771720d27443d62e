import re
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from campaigns.notifications import delivery
from campaigns.notifications import web as real_web
from tests.support.mock_services import BOT_TOKEN, WEBHOOK, FakeWeb


@pytest.fixture(autouse=True)
def web(monkeypatch):
    monkeypatch.setattr(real_web, "HTTPSConnection", fake := FakeWeb())
    return fake


class Post:
    """Time stands still until a test lets it pass, and the sender's rounds are made by hand."""

    def __init__(self):
        self.now = timezone.now()

    def after(self, **span):
        self.now += timedelta(**span)
        for _message in range(100):
            if delivery.send_next() != delivery.BREATH:
                return
        raise AssertionError("the sender never rests")


@pytest.fixture
def post(database, monkeypatch):
    post = Post()
    monkeypatch.setattr(timezone, "datetime", type("Still", (datetime,), {"now": staticmethod(lambda tz: post.now)}))
    return post


@pytest.fixture
def discord(post, web, gm, campaign):
    gm.do("connect_chat", campaign, "discord", webhook=WEBHOOK, language="en")
    post.after()
    web.calls.clear()


@pytest.fixture
def telegram(post, web, gm, campaign):
    gm.do("connect_chat", campaign, "telegram", token=BOT_TOKEN, address="-100123", language="en")
    post.after()
    post.after(seconds=3)
    web.calls.clear()


@pytest.fixture
def subscribe(post, settings, mailoutbox):
    settings.SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "muster@example.org"

    def subscribe(person):
        person.do("ask_for_mail", email=f"{person.user.username}@example.org")
        post.after()
        person.do("confirm_mail", code=re.search(r": (\w{8})\n", mailoutbox.pop().body)[1])

    return subscribe
