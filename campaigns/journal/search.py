"""Finding entries and notes by their words."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns import hooks
from campaigns.journal.notes import briefly, notes_for
from campaigns.journal.words import sought_in
from campaigns.log import Log, rendered, rows_of
from campaigns.models import Member, Note

PAGE = 30


@dataclass(frozen=True)
class Hit:
    key: str
    html: str
    scene: hooks.EncounterLink | None


@dataclass(frozen=True)
class Found:
    notes: list[Note]
    hits: list[Hit]
    # The key to ask with for older hits.
    earlier: str | None = None


def search(member: Member, log: Log, query: str, before: str = "") -> Found:
    """Finds entries, newest first. Matching notes come with the first page."""
    holds_all = [Q(words__contains=word) for word in sought_in(query)]
    if not holds_all:
        return Found([], [])
    entries = log.entries().filter(*holds_all).order_by("-id")
    rows = rows_of(entries.filter(id__lt=log.id_of(before)) if before else entries, PAGE + 1)
    scenes, shown = {scene.id: scene for scene in log.encounters}, rows[:PAGE]
    return Found(
        [] if before or log.only else briefly(notes_for(member).filter(*holds_all)),
        [Hit(row.key, html, scenes.get(row.scene)) for row, html in zip(shown, rendered(shown), strict=True)],
        shown[-1].key if len(rows) > PAGE else None,
    )
