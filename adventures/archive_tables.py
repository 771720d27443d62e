"""This app's part of an archive."""

from collections.abc import Iterator
from functools import partial

from adventures.models import ButtonPress, Clue, NoteVersion, Npc, PlayersNote, Secret, Stage
from adventures.news import HANDOUT, HANDOUTS
from adventures.notes import markup
from adventures.notes.links import Links
from adventures.notes.tree import notes_for
from adventures.npcs import pages
from adventures.npcs.reading import npcs_for
from adventures.presses import check_press
from campaigns.archive.format import require, unknown
from campaigns.archive.tables import ImportContext, RenderCheck, Rows, Table, everything, gms_only
from campaigns.archive_tables import DERIVED, require_slug
from campaigns.journal.words import words_in
from campaigns.models import Member, Note, NotePicture
from campaigns.services.locks import write_lock
from common.long_work import giving_way
from common.phrases import phrase


def _handouts(notes: Rows, reader: Member) -> Iterator[Note]:
    links = Links(reader)
    for note in notes.iterator():
        note.text, note.kind, note.within, note.position = links.readable(note.text), Note.Kind.HANDOUT, "", 0
        yield note


def _check_note(note: Note, context: ImportContext) -> None:
    require_slug("picture_key", note.picture_key or "none")
    context.need("notes", filter(None, [note.within]))
    if not note.kind:
        # It is from a release whose notes had no links or secret parts.
        note.text = markup.as_ordinary_markdown(note.text)
        note.kind = Note.Kind.HANDOUT if note.shared else Note.Kind.NOTE
    note.words = words_in(note.title, note.text)


def _as_known(npcs: Rows, reader: Member) -> Iterator[Npc]:
    links = Links(reader)
    for npc in npcs.iterator():
        mask = {"mask": npc.mask, "unmasked": True, "told_name_id": npc.told_name_id} if npc.unmasked else {}
        yield Npc(
            id=npc.pk,
            name=npc.public_name,
            met=True,
            portrait=npc.public_portrait,
            known=links.readable(npc.known),
            told_met_id=npc.told_met_id,
            **mask,
        )


def _check_npc(npc: Npc, context: ImportContext) -> None:
    context.need("notes", filter(None, [npc.within]))
    context.need("portraits", filter(None, [npc.portrait]))
    npc.words = words_in(npc.name, npc.mask, npc.known)


def _check_secret(secret: Secret, context: ImportContext) -> None:
    secret.words = words_in(secret.text)


def _revealed(secrets: Rows, reader: Member) -> Iterator[Secret]:
    links = Links(reader)
    for secret in secrets.iterator():
        secret.text = links.readable(secret.text)
        yield secret


TABLES = [
    Table(
        name="notes",
        model=Note,
        id="id",
        fields="id author title shared shelved picture_key announcement text kind within position readers",
        left_out={"words": DERIVED, "version": "It only tells two open editors apart."},
        visible=lambda rows, reader: notes_for(reader),
        for_players=_handouts,
        check=_check_note,
        label=phrase("Notes and handouts"),
    ),
    Table(
        name="note-pictures",
        model=NotePicture,
        fields="note webp",
        campaign="note__campaign",
        visible=lambda rows, reader: rows.filter(note__in=notes_for(reader)),
    ),
    Table(
        name="note-versions",
        model=NoteVersion,
        id="id",
        fields="id note author title text written",
        campaign="note__campaign",
        visible=gms_only,
    ),
    Table(
        name="button-presses",
        model=ButtonPress,
        fields="note button entries undo",
        campaign="note__campaign",
        visible=gms_only,
        check=check_press,
    ),
    Table(
        name="clues", model=Clue, id="id", fields="id text closed created", order=("created", "pk"), visible=everything
    ),
    Table(
        name="npcs",
        model=Npc,
        id="id",
        fields="id within name mask unmasked met portrait known stored belongings purse looted shelved "
        "told_met told_name",
        left_out={"words": DERIVED},
        visible=lambda rows, reader: npcs_for(reader),
        for_players=_as_known,
        check=_check_npc,
        label=phrase("NPCs"),
    ),
    Table(
        name="npc-secrets",
        model=Secret,
        id="id",
        fields="id npc text revealed told created",
        left_out={"words": DERIVED},
        campaign="npc__campaign",
        order=("created", "pk"),
        visible=lambda rows, reader: rows if reader.is_gm else rows.filter(revealed=True, npc__met=True),
        for_players=_revealed,
        check=_check_secret,
    ),
    Table(
        name="npc-notes",
        model=PlayersNote,
        fields="npc user text",
        campaign="npc__campaign",
        visible=lambda rows, reader: rows if reader.is_gm else rows.filter(user=reader.user_id, npc__met=True),
    ),
    Table(name="stage", model=Stage, fields="ref", visible=gms_only),
]


def render_checks(gm: Member) -> Iterator[RenderCheck]:
    links = Links(gm)
    for data in gm.campaign.log.filter(kind=HANDOUT).values_list("data", flat=True):
        key = HANDOUTS.load(data).note
        yield "log.jsonl", partial(require, f"note:{key}" in links.records, unknown(key))
    for npc in gm.campaign.npcs.filter(stored__isnull=False):
        yield npc.name, partial(pages.card, links, npc)


def index_links(gm: Member) -> None:
    """Adds the names behind links to the search words. They were not known yet when each row was read."""
    links = Links(gm)
    texts: list[tuple[Rows, str]] = [
        (gm.campaign.notes.all(), "text"),
        (gm.campaign.npcs.all(), "known"),
        (Secret.objects.filter(npc__campaign=gm.campaign), "text"),
    ]
    for rows, column in texts:
        linking = list(rows.filter(**{f"{column}__contains": "[["}).only(column, "words"))
        for row in giving_way(linking):
            row.words = words_in(row.words, links.plain(getattr(row, column)))
        for start in range(0, len(linking), 100):
            with write_lock():
                rows.bulk_update(linking[start : start + 100], ["words"])
