"""Log entries as parts of a forum post. A writer's Markdown is read, and spelt anew in the forum's format."""

from collections.abc import Iterable, Iterator
from typing import Literal

from markdown_it.tree import SyntaxTreeNode as Node

from campaigns.journal.markdown import parsed
from campaigns.models import LogEntry
from common.forum_posts import Block, Inline, Paragraph, Quote, Spoiler, Styled, Table, bold, italic, paragraph
from common.log_lines import Line, Story
from common.phrases import joined, phrase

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


def told(story: Story) -> Iterator[Block]:
    if story.folded:
        yield Spoiler(story.summary, (paragraph(map(_line, story.folded)),))
    if story.in_sight:
        yield paragraph(map(_line, story.in_sight))
