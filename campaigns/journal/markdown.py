"""Users' Markdown as HTML. It has no raw HTML and no pictures, and what comes out is cleaned once more."""

import nh3
from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

# People indent paragraphs without meaning code, and one reference can repeat a long address a thousand times.
PARSER = MarkdownIt("js-default", {"breaks": True, "maxNesting": 12}).disable(["image", "code", "reference"])
CLEANER = nh3.Cleaner(
    tags={"p", "br", "hr", "em", "strong", "s", "a", "code", "pre", "blockquote", "ul", "ol", "li"}
    | {"h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"},
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)
# A table's short rows are padded, so a few lines can ask for tens of thousands of cells.
MAX_TOKENS = 6000


def parsed(text: str) -> list[Token] | None:
    """None if it would swell past all reason, and is to be shown as it was typed."""
    tokens = PARSER.parse(text)
    return tokens if len(tokens) <= max(MAX_TOKENS, len(text)) else None


def as_html(text: str) -> SafeString:
    tokens = parsed(text)
    if tokens is None:
        return mark_safe(linebreaks(text, autoescape=True))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # The first two levels are the page's own.
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
    return mark_safe(CLEANER.clean(PARSER.renderer.render(tokens, PARSER.options, {})))
