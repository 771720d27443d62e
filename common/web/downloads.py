"""Files that a person saves."""

import re
import unicodedata

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# File systems allow 255 bytes, and a letter takes up to four.
LONGEST_STEM = 60
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def file_name(title: str, suffix: str, fallback: str = "muster-roll") -> str:
    """Turns a title in any alphabet into a name that every file system takes."""
    stem = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", title)))[:LONGEST_STEM].strip("-") or fallback
    return f"{stem}{'_' if WINDOWS_DEVICE.fullmatch(stem) else ''}.{suffix}"


def attachment(title: str, suffix: str, fallback: str = "muster-roll") -> dict[str, str]:
    """The headers of a response that is saved and not shown."""
    return {"Content-Disposition": content_disposition_header(True, file_name(title, suffix, fallback)) or ""}


def download(
    content: str | bytes, content_type: str, title: str, suffix: str, fallback: str = "muster-roll"
) -> HttpResponse:
    if isinstance(content, str):
        content_type += "; charset=utf-8"
    return HttpResponse(content, content_type=content_type, headers=attachment(title, suffix, fallback))
