"""The app's icons, and the emblem that stands for a name. Both are decoration, so screen readers skip them."""

import zlib

from django.utils.html import format_html
from django.utils.safestring import SafeString

# Strokes on a grid of 24 by 24.
PATHS = {
    "bin": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "die": "M12 2l9 8v4l-9 8-9-8v-4zM12 2l-5 12 5 3 5-3zM3 14h4M17 14h4M12 17v5",
    "journal": "M20 3C11 3 6 9 5 21M20 3c0 8-5 13-13 13M11 11h6",
    "library": "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
    "market": "M12 3v18M7 21h10M4 6h16M5 6l-3 8a3 3 0 0 0 6 0zM19 6l-3 8a3 3 0 0 0 6 0z",
    "party": "M6 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M2 20a7 6 0 0 1 14 0M16 5a3 3 0 0 1 0 6M18 15a6 6 0 0 1 4 5",
    "search": "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M15 15l6 6",
    "secret": "M3 9c4 7 14 7 18 0M6 13l-2 3M12 15v3M18 13l2 3",
    "settings": "M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0M10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0M12 2v3M12 19v3M2 12h3M19 12h3"
    "M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2",
    "whisper": "M4 5h16v11h-9l-5 4v-4H4zM8 10.5h.1M12 10.5h.1M16 10.5h.1",
}
# As many as components.css has.
COLOURS, PATTERNS = 10, 7


def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', PATHS[name])


def emblem(name: str) -> SafeString:
    """Renders a shield with the name's initial. The name picks its colour and pattern."""
    number, initial = zlib.crc32(name.encode()), next((each for each in name if each.isalnum()), "")
    classes = f"emblem c{number % COLOURS} p{number // COLOURS % PATTERNS}"
    return format_html('<span class="{}" data-text="{}" aria-hidden="true"></span>', classes, initial.title())
