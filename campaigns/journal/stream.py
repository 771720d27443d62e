"""The journal: the campaign's log together with its fights' logs, a page at a time."""

from dataclasses import dataclass, replace

from django.template.loader import render_to_string

from campaigns import hooks
from campaigns.journal.notes import briefly
from campaigns.log import LATEST, Log, Row, rows_of
from campaigns.models import Member, Note

# How many entries are shown before one that is looked up.
LEAD_IN = 3


def journal_of(campaign_id: str, *, gm: bool, only: str = "") -> Log:
    return Log(campaign_id, gm, encounters=hooks.encounters(campaign_id, gm=gm), only=only)


def own_journal(member: Member, only: str = "") -> Log:
    return replace(journal_of(member.campaign_id, gm=member.is_gm, only=only), reader=member.user_id)


def shelf(campaign_id: str, *, gm: bool) -> str:
    """Renders the list of notes and handouts beside the journal."""
    notes = Note.objects.filter(campaign=campaign_id, shelved=False)
    listed = briefly(notes if gm else notes.filter(shared=True))
    return render_to_string("campaigns/journal/shelf.html", {"notes": listed, "gm": gm})


@dataclass(frozen=True)
class JournalFeed:
    campaign_id: str
    gm: bool
    only: str = ""

    def frame(self) -> hooks.Frame:
        log = journal_of(self.campaign_id, gm=self.gm, only=self.only)
        return {"log": log.latest(), "shelf": shelf(self.campaign_id, gm=self.gm)}


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    # The keys to ask with for the pages on either side. The newest page, which is the live one, has no `later`.
    earlier: str | None = None
    later: str | None = None


def page_before(log: Log, key: str) -> Page:
    return Page(*log.rows_before(key, LATEST), later=key or None)


def page_from(log: Log, key: str, lead_in: int = 0) -> Page:
    first, entries = log.id_of(key), log.entries()
    before = rows_of(entries.filter(id__lt=first).order_by("-id"), lead_in + 1)
    rows = before[:lead_in][::-1] + rows_of(entries.filter(id__gte=first).order_by("id"), LATEST + 1)
    if len(rows) <= LATEST:
        return page_before(log, "")
    return Page(rows[:LATEST], rows[0].key if len(before) > lead_in else None, rows[LATEST].key)
