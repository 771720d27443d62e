"""Reads the text of the rules reference: a Markdown file for each part and language.

`# Title {#key}` opens a chapter and `## Title {#key}` a rule. A list item that starts with `{#key}` has an anchor too.
`==…==` is a ruling of ours. `{house name}` or `{table name}`, as a paragraph, stands for a house rule or a table.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from campaigns.games import CampaignGame, game_of

_PARSER = MarkdownIt("commonmark").enable("table")
_HEADING = re.compile(r"^(##?) (.+) \{#([\w-]+)\}$", re.MULTILINE)
_BLANK = re.compile(r"^\{(house|table) (\w+)\}$", re.MULTILINE)
_ITEM = re.compile(r"<li>\{#([\w-]+)\} ")
_RULING = re.compile(r"==(.+?)==", re.DOTALL)


@dataclass(frozen=True)
class Blank:
    """A place in the text for a house rule or a table."""

    kind: str
    name: str


@dataclass(frozen=True)
class Rule:
    key: str
    title: str
    blocks: tuple[SafeString | Blank, ...]


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    rules: list[Rule]


def _html(markdown: str) -> SafeString:
    tag = translation.pgettext("reference", "our ruling")
    html = _PARSER.render(_RULING.sub(rf'<span class="ruling"><small>{tag}</small> \1</span>', markdown))
    html = html.replace('href="#', 'href="#rule-')
    return mark_safe(_ITEM.sub(r'<li id="rule-\1">', html))


def _blocks(body: str) -> Iterator[SafeString | Blank]:
    first, *rest = _BLANK.split(body)
    yield _html(first)
    for kind, name, markdown in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield Blank(kind, name)
        yield _html(markdown)


def game_or_default(key: str) -> CampaignGame:
    """Returns the game with this key or, for an empty key, only what holds at any table."""
    return game_of(key) if key else CampaignGame()


def source_of(part: Path, language: str) -> str:
    return (part.parent / language / f"{part.name}.md").read_text("utf-8")


@cache
def chapters_of(game: str, language: str) -> list[Chapter]:
    chapters: list[Chapter] = []
    parts = game_or_default(game).reference_parts
    _before, *rest = _HEADING.split("\n".join(source_of(part, language) for part in parts))
    with translation.override(language):
        for level, title, key, body in zip(rest[::4], rest[1::4], rest[2::4], rest[3::4], strict=True):
            if level == "#":
                chapters.append(Chapter(key, title, []))
            else:
                chapters[-1].rules.append(Rule(key, title, tuple(filter(None, _blocks(body)))))
    return chapters
