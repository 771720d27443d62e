"""Reading the log."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import get_language

from campaigns import hooks
from campaigns.models import Audience, LogEntry
from campaigns.rules.lines import Story

LATEST = 50
PAGE = 200


@dataclass(frozen=True)
class Log:
    """A campaign's own log, or with `scene` that of one encounter, as one audience reads it."""

    campaign_id: str
    gm: bool
    scene: str = ""

    def entries(self) -> QuerySet[LogEntry]:
        entries = LogEntry.objects.filter(campaign=self.campaign_id)
        entries = entries.filter(scene=self.scene) if self.scene else entries.filter(in_campaign_log=True)
        return entries.filter(audience__in=[Audience.ALL, Audience.GM if self.gm else Audience.PLAYERS])

    def latest(self, count: int = LATEST) -> dict[str, str]:
        rows = list(self.entries().order_by("-id").values_list("key", "undone")[:count])
        return _pieces(rows[::-1])

    def page(self, before: str) -> tuple[dict[str, str], str | None]:
        """A page of entries, and the key to ask with for the page before it."""
        entries = self.entries()
        if before:
            entries = entries.filter(id__lt=get_object_or_404(entries, key=before).pk)
        rows = list(entries.order_by("-id").values_list("key", "undone")[: PAGE + 1])
        return _pieces(rows[:PAGE][::-1]), rows[PAGE - 1][0] if len(rows) > PAGE else None


def story_of(entry: LogEntry) -> Story:
    return hooks.narrators[entry.kind](entry.data)


@dataclass
class _Slot:
    html: str = ""


@lru_cache(maxsize=5000)
def _slot(key: str, undone: bool, language: str) -> _Slot:
    return _Slot()


def _pieces(rows: list[tuple[str, bool]]) -> dict[str, str]:
    """An entry never changes but for being undone, so each is read and rendered once a language."""
    language = get_language()
    slots = {key: _slot(key, undone, language) for key, undone in rows}
    undone = dict(rows)
    for entry in LogEntry.objects.filter(key__in=[key for key, slot in slots.items() if not slot.html]):
        context = {"entry": entry, "undone": undone[entry.key], "story": story_of(entry)}
        slots[entry.key].html = render_to_string("campaigns/log_entry.html", context)
    return {f"entry-{key}": slot.html for key, slot in slots.items()}
