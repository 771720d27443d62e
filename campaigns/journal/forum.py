"""Copying log entries as a post for a forum. A writer's Markdown is read, and spelt anew in the forum's format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from markdown_it.tree import SyntaxTreeNode as Node

from campaigns.journal.markdown import parsed
from campaigns.models import LogEntry, Member
from campaigns.responses import htmx_ok, is_htmx
from common.forum_posts import FORMATS, Block, Inline, Paragraph, Quote, Spoiler, Styled, Table, bold, italic, paragraph
from common.log_lines import Line, Story
from common.phrases import Text, joined, phrase

REMEMBERED = "forum_format"
LABELS: dict[str, Text] = {"text": phrase("Plain text"), "markdown": "Markdown", "bbcode": "BBCode"}


@dataclass(frozen=True)
class Choice:
    name: str
    label: Text
    options: dict[str, Text]
    chosen: str
    # What its options depend on. When that changes, the browser does not keep the old pick.
    within: str = ""


@dataclass(frozen=True)
class Secrets:
    """A tick box for what a post leaves out by default. The tick is never remembered."""

    label: Text
    warning: Text


def wants_secrets(request: HttpRequest) -> bool:
    return "secrets" in request.GET


def copy_page(
    request: HttpRequest,
    member: Member,
    about: object,
    post: Iterable[Block],
    *,
    choices: Iterable[Choice] = (),
    secrets: Secrets | None = None,
    empty: Text = "",
) -> HttpResponse:
    asked = request.GET.get("format") or request.COOKIES.get(REMEMBERED)
    chosen = asked if asked in FORMATS else "text"
    context = {
        "member": member,
        "about": about,
        "choices": [*choices, Choice("format", phrase("Format"), LABELS, chosen)],
        "secrets": secrets,
        "with_secrets": secrets and wants_secrets(request),
        "text": FORMATS[chosen].write(post),
        "empty": empty,
        "address": request.path,
    }
    if is_htmx(request):
        response = htmx_ok(render_to_string("campaigns/journal/copy_form.html", context))
    else:
        response = render(request, "campaigns/journal/copy.html", context)
    response.set_cookie(REMEMBERED, chosen, max_age=settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax")
    return response


STYLES: dict[str, Literal["b", "i", "s"]] = {"strong": "b", "em": "i", "s": "s"}


def _words(node: Node) -> str:
    return "".join(map(_words, node.children)) if node.children or node.nester_tokens else node.content


def _inlines(nodes: Iterable[Node], within: frozenset[str] = frozenset()) -> Iterator[Inline]:
    """Converts inline Markdown. A style nested in itself is dropped, which keeps the depth small."""
    for node in nodes:
        if node.type in STYLES and node.type not in within:
            yield Styled(STYLES[node.type], tuple(_inlines(node.children, within | {node.type})))
        elif node.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif node.children or node.nester_tokens:
            yield from _inlines(node.children, within)
            if node.type == "link" and node.attrs["href"] != _words(node):
                yield f" ({node.attrs['href']})"
        else:
            yield node.content


def _items(listing: Node, depth: int = 0) -> Iterator[list[Inline]]:
    for item in listing.children:
        mark = "· " * depth + (f"{item.info}. " if listing.type == "ordered_list" else "• ")
        for child in item.children:
            if child.type.endswith("_list"):
                yield from _items(child, depth + 1)
            else:
                yield [mark, *_inlines([child])]
                mark = ""


def _block(node: Node) -> Block:
    match node.type:
        case "heading":
            return Paragraph((bold(*_inlines(node.children, frozenset({"strong"}))),))
        case "blockquote":
            return Quote(tuple(map(_block, node.children)))
        case "bullet_list" | "ordered_list":
            return paragraph(_items(node))
        case "fence":
            return Table(tuple((line,) for line in node.content.splitlines()))
        case "table":
            return Table(tuple(tuple(map(_words, row.children)) for part in node.children for row in part.children))
        case "hr":
            return Paragraph(("* * *",))
    return Paragraph(tuple(_inlines(node.children)))


def quoted(entry: LogEntry) -> Quote:
    """Quotes an entry's prose under its speaker's name."""
    tokens = parsed(entry.prose) if entry.markdown else None
    said = [Paragraph((entry.prose,))] if tokens is None else map(_block, Node(tokens).children)
    notes = joined([phrase("out of character") if entry.aside else "", phrase("edited") if entry.edited else ""])
    who = Paragraph((bold(entry.speaker or entry.author_name), f" ({notes})" if notes else ""))
    return Quote((who, *said))


def _line(line: Line) -> list[Inline]:
    text = bold(line.text) if line.tone in ("wound", "fall", "turn") else line.text
    working = joined([line.working, f"({phrase('typed')})" if line.typed else ""], " ")
    return [text, " ", italic(working)] if working else [text]


def quoted_story(story: Story) -> Iterator[Block]:
    if story.folded:
        yield Spoiler(story.summary, (paragraph(map(_line, story.folded)),))
    if story.in_sight:
        yield paragraph(map(_line, story.in_sight))
