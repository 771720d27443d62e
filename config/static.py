"""Static files are served from the package itself, with no collecting step."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


def _version(name: str) -> str:
    found = finders.find(name)
    return hashlib.sha256(Path(found).read_bytes()).hexdigest()[:10] if found else ""


_known_version = cache(_version)


class VersionedStorage(StaticFilesStorage):
    """An address changes with its file, so browsers may keep each one for good."""

    def url(self, name: str | None) -> str:
        return f"{super().url(name)}?v={(_version if settings.DEBUG else _known_version)(name or '')}"
