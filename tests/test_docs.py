"""The manual's links lead somewhere, and its index leaves out no page."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
INDEX = ROOT / "docs" / "README.md"
MANUAL = sorted(INDEX.parent.rglob("*.md"))


@cache
def html_of(page):
    return MarkdownIt().enable("table").render(page.read_text("utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", html_of(page))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links_of(page):
    """Each relative link or picture, as its file and its anchor."""
    links = map(urlsplit, re.findall(r'(?:href|src)="(.*?)"', html_of(page)))
    return [
        ((page.parent / unquote(link.path)).resolve() if link.path else page, unquote(link.fragment))
        for link in links
        if not link.scheme
    ]


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *MANUAL], ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_and_anchor_resolves(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]
    assert broken == []


def test_the_index_lists_every_page_of_the_manual():
    assert set(MANUAL) - {file for file, _anchor in links_of(INDEX)} == {INDEX}
