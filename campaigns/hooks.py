"""How this app reaches the ones above it. Each of them registers in its `registrations` module."""

from collections.abc import Callable
from typing import Any

from django.utils.module_loading import autodiscover_modules

from campaigns.rules.lines import Story

Frame = dict[str, str | dict[str, str]]

# Puts a log entry's data into words, by the entry's kind.
narrators: dict[str, Callable[[Any], Story]] = {}
# Live parts of a campaign's page, given the campaign's id and whether the reader is a GM.
campaign_pieces: list[Callable[[str, bool], Frame]] = []
# Sections of the home page, given the user's id.
home_sections: list[Callable[[int], str]] = []


def discover() -> None:
    autodiscover_modules("registrations")
