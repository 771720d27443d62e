"""Users' Markdown as HTML. It has no raw HTML and no pictures, and what comes out is cleaned once more."""

import re
from functools import lru_cache
from itertools import accumulate

import nh3
from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

MAX_DEPTH = 20
_LITERAL_STARS = re.compile(r"(?<=[^\W_]|\))\*(?=[^\W_]|\()|(?<=\d)\*\*(?=\d)")


def _list_without_dashes(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parses a list, but leaves a leading dash or plus as dialogue or a bonus unless it is under an item."""
    under_item = 0 < state.blkIndent <= state.sCount[start]
    is_prose = not under_item and state.src.startswith(("-", "+"), state.bMarks[start] + state.tShift[start])
    return not is_prose and list_block(state, start, end, silent)


def _literal_stars(state: StateInline, silent: bool) -> bool:
    """Keeps a star inside a sum or a word, as in 2*3, from being read as emphasis."""
    if stars := _LITERAL_STARS.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else stars[0]
        state.pos = stars.end()
    return bool(stars)


PARSER = MarkdownIt("js-default", {"breaks": True, "maxNesting": MAX_DEPTH})
# People indent paragraphs without meaning code, and rule a line under one without meaning a heading.
# One reference can repeat a long address a thousand times.
PARSER.disable(["image", "code", "lheading", "reference"])
PARSER.block.ruler.at("list", _list_without_dashes, {"alt": ["paragraph", "reference", "blockquote"]})
PARSER.inline.ruler.before("emphasis", "literal_stars", _literal_stars)
CLEANER = nh3.Cleaner(
    tags={"p", "br", "hr", "em", "strong", "s", "a", "code", "pre", "blockquote", "ul", "ol", "li"}
    | {"h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"},
    attributes={"a": {"href"}, "ol": {"start"}, "li": {"value"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)


def _most_cells(text: str) -> int:
    """Estimates the cells in the text's tables. Short rows are padded, so a few lines can make tens of thousands."""
    blocks = (block.split("\n") for block in text.replace("\r", "\n").split("\n\n"))
    return sum(len(lines) * max(line.count("|") for line in lines) for lines in blocks)


def _depth(tokens: list[Token]) -> int:
    nestings = (each.nesting for token in tokens for each in (token, *(token.children or ())))
    return max(accumulate(nestings), default=0)


def parsed(text: str) -> list[Token] | None:
    """Parses Markdown, or returns None if it must be shown as typed because it would swell or nests too deep."""
    if _most_cells(text) > 2 * len(text):
        return None
    tokens = PARSER.parse(text)
    return tokens if _depth(tokens) < MAX_DEPTH else None


@lru_cache(maxsize=100)
def as_html(text: str) -> SafeString:
    tokens = parsed(text)
    if tokens is None:
        return mark_safe(linebreaks(text, autoescape=True))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # The first two levels are the page's own.
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        elif token.type == "list_item_open" and token.info:
            # A browser would number the items afresh.
            token.attrSet("value", token.info)
    return mark_safe(CLEANER.clean(PARSER.renderer.render(tokens, PARSER.options, {})))
