import os
import shutil
import warnings

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import DESK, launch
from tests.browser.person import Person
from tests.support.server import DEMO_PASSWORD, Server

expect.set_options(timeout=15_000)


# Playwright runs an event loop while it is open, and Django refuses database work beside one.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        if browser is None:
            missing = "NO CHROMIUM, SO NO BROWSER TESTS. Install it, or run `.venv/bin/playwright install chromium`."
            if os.environ.get("CI"):
                pytest.fail(missing)
            warnings.warn(missing, stacklevel=1)
            pytest.skip(missing)
        yield browser
        browser.close()


@pytest.fixture
def open_browser(chromium):
    """Each call is another person's browser. A script error or a breach of the page's policy fails the test."""
    people = []

    def open_browser(server, device=DESK, **options):
        people.append(Person(chromium.new_context(base_url=server.url, **device, **options).new_page()))
        return people[-1]

    yield open_browser
    for person in people:
        person.page.context.close()
    assert [error for person in people for error in person.errors] == []


@pytest.fixture
def empty_server(chromium, tmp_path):
    with Server(tmp_path) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture(scope="session")
def made_demos():
    """It outlasts the browser, which is closed whenever a worker turns to other tests."""
    return []


@pytest.fixture(scope="package")
def demo_folder(chromium, tmp_path_factory, made_demos):
    """The demo is made once, with each account signed in, and every test plays on a copy."""
    if made_demos:
        return made_demos[0]
    with Server(tmp_path_factory.mktemp("demo"), "--demo") as server:
        cookies = {}
        for name in ("gm", "player1", "player2"):
            context = chromium.new_context(base_url=server.url)
            Person(context.new_page()).sign_in(name, DEMO_PASSWORD)
            cookies[name] = context.storage_state()
            context.close()
    made_demos.append((server.data, cookies))
    return made_demos[0]


@pytest.fixture
def demo(demo_folder, tmp_path):
    server = Server(tmp_path)
    shutil.copytree(demo_folder[0], server.data)
    with server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def visit(demo, demo_folder, open_browser):
    """Opens the demo as one of its accounts, and follows a link from the home page."""

    def visit(name, link=None, device=DESK, **options):
        person = open_browser(demo, device, storage_state=demo_folder[1][name], **options)
        person.page.goto("/")
        if link:
            person.follow(link)
        return person

    return visit
