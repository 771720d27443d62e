"""Proxies, HTTPS, and what a visitor is told when something fails."""

import pytest
from django.core.checks import run_checks
from django.db import OperationalError
from django.http import HttpResponse
from django.test import Client, RequestFactory

from campaigns.views import campaigns as views
from config import environment
from config.handler import refuse_body
from config.middleware import behind_proxy
from tests.support.factories import PASSWORD
from tests.support.people import soup, url, words

SITE = "muster.example.org"
HOSTED = {"MUSTER_URL": f"https://{SITE}", "MUSTER_PROXY": "127.0.0.1, 10.0.0.0/8"}
BY_PROXY = {"host": SITE, "x-forwarded-proto": "https", "origin": f"https://{SITE}"}


@pytest.fixture
def hosted(settings):
    settings.PROXIES = environment.proxies(HOSTED)
    for name, value in environment.security_settings(HOSTED, ["*"]).items():
        setattr(settings, name, value)


@pytest.mark.parametrize(
    ("peer", "listed", "visitor", "secure"),
    [
        ("127.0.0.1", "192.0.2.1", "192.0.2.1", True),
        ("::ffff:127.0.0.1", "192.0.2.1", "192.0.2.1", True),
        ("127.0.0.1", "10.9.9.9, 192.0.2.66, 192.0.2.1, 10.0.0.2", "192.0.2.1", True),
        ("127.0.0.1", "", "127.0.0.1", True),
        ("192.0.2.1", "192.0.2.66", "192.0.2.1", False),
    ],
)
def test_only_a_named_proxy_is_believed_and_only_about_whom_it_heard_from(hosted, peer, listed, visitor, secure):
    request = RequestFactory().get("/", REMOTE_ADDR=peer, headers=BY_PROXY | {"x-forwarded-for": listed})
    behind_proxy(lambda request: HttpResponse())(request)
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (visitor, secure)


def test_a_mistyped_proxy_or_limit_stops_the_start():
    with pytest.raises(SystemExit, match="MUSTER_PROXY must list"):
        environment.proxies({"MUSTER_PROXY": "nginx"})
    with pytest.raises(SystemExit, match="MUSTER_COMMAND_LIMIT must be"):
        environment.command_limit({"MUSTER_COMMAND_LIMIT": "off"})


def test_the_deployment_checks_are_clean_behind_https(hosted):
    found = run_checks(tags=["security"], include_deployment_checks=True)
    assert [each.id for each in found if not each.is_silenced()] == []


def test_behind_https_every_cookie_is_secure_and_plain_http_is_sent_there(hosted, gm):
    client = Client(enforce_csrf_checks=True, headers=BY_PROXY)
    token = {"csrfmiddlewaretoken": client.get(url("login")).cookies["csrftoken"].value}
    client.post(url("choose_language"), token | {"language": "en"})
    response = client.post(url("login"), token | {"username": "gm", "password": PASSWORD})
    assert (response.status_code, response["Strict-Transport-Security"]) == (302, "max-age=15724800")
    secure = {name: cookie["secure"] for name, cookie in client.cookies.items()}
    assert secure == dict.fromkeys(("csrftoken", "django_language", "sessionid", "known"), True)
    local = Client(headers={"host": "127.0.0.1:8000"})
    assert local.get("/accounts/login/")["Location"] == f"https://{SITE}/accounts/login/"
    assert local.get("/healthz").text == "ok\n"


def test_with_no_settings_plain_http_works_and_no_header_is_believed(gm):
    assert environment.security_settings({}, ["*"]) == {}
    fields = {"username": "gm", "password": PASSWORD}
    response = Client().post(url("login"), fields, headers={"x-forwarded-proto": "https"})
    assert (response.status_code, response.wsgi_request.is_secure()) == (302, False)
    assert not any(cookie["secure"] for cookie in response.cookies.values())


def test_an_https_address_with_no_proxy_has_secure_cookies_and_does_not_redirect_for_ever():
    half = {"MUSTER_URL": f"https://{SITE}:443/"}
    secure = {f"{name}_COOKIE_SECURE": True for name in ("SESSION", "CSRF", "LANGUAGE")}
    assert (
        environment.security_settings(half, [])
        == {"ALLOWED_HOSTS": [SITE], "CSRF_TRUSTED_ORIGINS": [f"https://{SITE}"]} | secure
    )
    assert [len(environment.security_warnings(each)) for each in (half, HOSTED, {})] == [1, 0, 0]


def test_a_cyrillic_domain_is_answered_as_browsers_send_it(settings, gm):
    for name, value in environment.security_settings({"MUSTER_URL": "http://Пример.рф:8000/"}, []).items():
        setattr(settings, name, value)
    client = Client(headers={"host": "xn--e1afmkfd.xn--p1ai:8000"})
    assert client.post(url("login"), {"username": "gm", "password": PASSWORD}).status_code == 302


@pytest.mark.parametrize("script", [False, True])
def test_every_failure_is_told_in_the_readers_language_as_a_page_or_a_notice(script, gm, campaign, monkeypatch):
    client = Client(False, False, headers={"accept-language": "ru", "hx-request": str(script).lower()})
    strict = Client(True, headers={"accept-language": "ru", "hx-request": str(script).lower()})
    client.force_login(gm.user)

    def failing(error):
        def fail(user_id):
            raise error

        monkeypatch.setattr(views, "own_list", fail)
        return client.get("/")

    answers = [
        (400, client.get("/", headers={"host": "elsewhere.example"})),
        (400, client.post(url("campaign_post", campaign), {"to": ["x"] * 1001})),
        (403, client.get(url("everybody"))),
        (403, strict.post(url("login"))),
        (403, strict.post(url("login"), headers={"origin": "https://elsewhere.example"})),
        (404, client.get("/nowhere/")),
        (405, client.get(url("new_campaign"))),
        (500, failing(ValueError("a private detail"))),
        (503, failing(OperationalError("a private detail"))),
    ]
    texts = [words(soup(each.text).select_one("#notice" if script else "main [role=alert]")) for _, each in answers]
    assert [each.status_code for _, each in answers] == [status for status, _ in answers]
    assert len({text for text in texts if "А" <= text[0] <= "Я"}) == len(answers)
    for _, each in answers:
        assert ("<html" in each.text, "private detail" in each.text) == (not script, False)
        assert "default-src 'none'" in each["Content-Security-Policy"]


@pytest.mark.parametrize(("limit", "status", "told"), [(10 * 2**20, 413, "10 МБ"), (None, 411, "длин")])
def test_a_body_that_is_not_read_is_refused_with_a_page_too(limit, status, told):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/", "headers": [(b"cookie", b"django_language=ru")]}
    # Playwright may have a loop running in this thread, and nothing here waits.
    with pytest.raises(StopIteration):
        refuse_body(scope, send, limit).send(None)
    assert (sent[0]["status"], b"Content-Security-Policy" in dict(sent[0]["headers"])) == (status, True)
    assert told in words(soup(sent[1]["body"].decode()).select_one("main"))
