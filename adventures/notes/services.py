"""Writing notes, and showing them to the players. Anybody who plays may write a handout."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Max, QuerySet

from adventures import stage
from adventures.models import NoteVersion, Secret
from adventures.news import HANDOUT, HANDOUTS, Handout, take_back
from adventures.notes import markup, tree
from adventures.notes.links import Links, audience
from campaigns.access import require_gm, require_player
from campaigns.hosting.disk import within_cap
from campaigns.journal.words import words_in
from campaigns.models import Audience, Campaign, Member, Note, NotePicture
from campaigns.services.log import record, revise, tidy_prose
from campaigns.services.writing import writing
from common import ids
from common.errors import Refusal
from common.phrases import phrase
from common.web.languages import folded

MAX_NOTE = 20_000
MAX_MENTIONS = 300
MAX_NOTES = 1000
MAX_NOTES_KEPT = 2000
MAX_VERSIONS = 30


class NoteConflict(Refusal):
    """Somebody else saved the note while this member was writing."""


def may_change(member: Member, note: Note) -> bool:
    """Allows a GM, and the author of a handout that no GM has hidden."""
    own = note.shared and note.author_id == member.user_id
    return note.campaign_id == member.campaign_id and (member.is_gm or own)


def _require_say(member: Member, note: Note) -> None:
    if not may_change(require_player(member), note):
        raise PermissionDenied


def check_room(member: Member, *, shared: bool, more: int = 1) -> None:
    """Counts notes and handouts apart, so that a refusal does not tell a player how much the GM hides."""
    if member.campaign.notes.filter(shared=shared, shelved=False).count() + more > MAX_NOTES:
        reason = phrase("A campaign holds {limit} handouts and as many notes. Archive one first.", limit=MAX_NOTES)
        raise Refusal(reason, "limits")


def check_room_to_keep(member: Member, *, shared: bool, more: int = 1) -> None:
    check_room(member, shared=shared, more=more)
    if member.campaign.notes.filter(shared=shared).count() + more > MAX_NOTES_KEPT:
        reason = phrase(
            "With the archived ones, a campaign keeps {limit} handouts and as many notes. Rewrite an old one.",
            limit=MAX_NOTES_KEPT,
        )
        raise Refusal(reason, "limits")


def bound_text(links: Links, typed: str, limit: int = MAX_NOTE) -> str:
    """Returns typed text as it is stored, or refuses text that is past a limit."""
    text = tidy_prose(typed, limit)
    if len(markup.MENTION.findall(text)) > MAX_MENTIONS:
        raise Refusal(phrase("A text can have at most {limit} links and buttons.", limit=MAX_MENTIONS), "limits")
    links.check_buttons(text)
    return tidy_prose(links.to_store(text), limit)


def add(
    member: Member,
    title: str,
    text: str,
    *,
    shared: bool = False,
    kind: str = "",
    within: str = "",
    picture: bytes | None = None,
) -> Note:
    kind = kind or (Note.Kind.HANDOUT if shared else Note.Kind.NOTE)
    note = Note(campaign_id=member.campaign_id, author_id=member.user_id, shared=shared, kind=kind)
    _require_say(member, note)
    with writing(member):
        check_room_to_keep(member, shared=shared)
        _place(note, within)
        _write(member, note, title, bound_text(Links(member), text), picture)
        bind_loose_links(member, title)
    return note


def rewrite(
    member: Member,
    note: Note,
    title: str,
    text: str,
    *,
    version: str,
    kind: str = "",
    within: str | None = None,
    picture: bytes | None = None,
) -> None:
    """Saves a note, unless it has changed since `version`.

    An empty `picture` removes the old one, and None keeps it.
    """
    with writing(member):
        note.refresh_from_db()
        _require_say(member, note)
        if version != note.version:
            raise NoteConflict(
                phrase("Somebody changed this while you were writing. Save again to replace their text.")
            )
        note.kind = kind or note.kind
        if within not in (None, note.within):
            _place(note, within or "")
        # A player never saw the buttons and secret parts that a GM has added, and must not wipe them.
        links = Links(member)
        stored = bound_text(links, text) + ("" if member.is_gm else _gms_parts(links, note.text))
        is_renamed = title != note.title
        _write(member, note, title, tidy_prose(stored, MAX_NOTE), picture)
        if is_renamed:
            bind_loose_links(member, title)
            index_links_to(member.campaign, note.pk)


def _gms_parts(links: Links, stored: str) -> str:
    """Returns what a player was not given to edit: buttons, secret parts and, as secret parts, hidden links."""
    in_the_open = [each.inside for each in markup.mentions_in(markup.without_secrets(stored))]
    buttons = [markup.bracketed(each) for each in in_the_open if links.button(each)]
    refs = (markup.Link.read(each).ref for each in in_the_open if not links.button(each))
    hidden = [f"{markup.SECRET}[[@{ref}]]{markup.SECRET}" for ref in refs if ref and not links.get(ref)]
    return "".join(f"\n\n{each}" for each in (*buttons, *hidden)) + markup.secrets_in(stored)


def restore(member: Member, note: Note, old: NoteVersion) -> None:
    with writing(member):
        note.refresh_from_db()
        rewrite(member, note, old.title, Links(member).readable(old.text), version=note.version)


def _place(note: Note, within: str) -> None:
    """Puts a note last under another."""
    note.within = within
    if not within:
        note.position = 0
        return
    branches = tree.branches_of(note.campaign_id)
    own = list(branches[note.pk].walk()) if note.pk in branches else []
    if within not in branches or any(each.note.pk == within for each in own):
        raise Refusal(phrase("A note cannot be kept under that one. Pick another."))
    height = max((each.depth - own[0].depth for each in own), default=0)
    if branches[within].depth + 1 + height >= tree.MAX_DEPTH:
        raise Refusal(phrase("Notes can be at most {limit} levels deep.", limit=tree.MAX_DEPTH), "limits")
    last = Note.objects.filter(campaign=note.campaign_id, within=within).aggregate(last=Max("position"))["last"]
    note.position = min((last or 0) + 1, 10**6)


def move(gm: Member, note: Note, step: int) -> None:
    """Moves a note up or down among those that are kept with it."""
    with writing(require_gm(gm)) as campaign:
        note.refresh_from_db()
        order = tree.briefly(campaign.notes.filter(within=note.within, shelved=note.shelved))
        order.insert(max(0, order.index(note) + step), order.pop(order.index(note)))
        for position, each in enumerate(order, 1):
            each.position = position
        Note.objects.bulk_update(order, ["position"])


def _write(member: Member, note: Note, title: str, stored: str, picture: bytes | None) -> None:
    is_new, was = note._state.adding, (note.title, note.text)
    if not is_new and not note.versions.exists():
        note.versions.create(title=note.title, text=note.text, author_id=note.author_id)
    note.title, note.text, note.version = title, stored, ids.new_id()
    note.words = words_in(title, Links(member).plain(stored), stored)
    if picture is not None:
        note.picture_key = ids.new_id() if picture else ""
    note.save()
    _announce(member, note)
    if picture is not None:
        with within_cap(member.campaign):
            NotePicture.objects.filter(note=note.pk).delete()
            if picture:
                NotePicture.objects.create(note=note, webp=picture)
    if (title, stored) != was:
        _keep_ticks(note, was[1])
        note.versions.create(title=title, text=stored, author_id=member.user_id)
        note.versions.filter(
            pk__in=list(note.versions.order_by("-written").values_list("pk", flat=True))[MAX_VERSIONS:]
        ).delete()


def _keep_ticks(note: Note, old_text: str) -> None:
    """Moves a button's tick to its reworded self, so that mending a slip does not hand its loot out twice."""
    old, new = ({each.key for each in markup.mentions_in(text)} for text in (old_text, note.text))
    for key in sorted(set(note.presses.values_list("button", flat=True)) & (old - new)):
        word = key.partition(" ")[2].partition(":")[0]
        alike = [
            each for each in sorted(new - old) if each.partition(" ")[2].startswith(f"{word}: ") and "@" not in each
        ]
        if reworded := get_close_matches(key, alike, 1, 0.75):
            note.presses.filter(button=key).update(button=reworded[0])
            new.remove(reworded[0])


def bind_loose_links(member: Member, name: str = "") -> None:
    """Binds the links to a name that were written before it was given. What players can read stays as it is."""
    links, name, campaign = Links(member), folded(name), member.campaign
    unshown: list[tuple[QuerySet[Any], str]] = [
        (campaign.notes.filter(shared=False, readers=None), "text"),
        (campaign.npcs.filter(met=False), "known"),
        (Secret.objects.filter(npc__campaign=campaign, revealed=False), "text"),
    ]
    for rows, column in unshown if member.is_gm else ():
        for key, text in rows.filter(**{f"{column}__contains": "[["}).values_list("pk", column):
            is_loose = any("@" not in it.inside and name in folded(it.inside) for it in markup.mentions_in(text))
            if is_loose and (stored := links.to_store(text)) != text and len(stored) <= MAX_NOTE:
                rows.model.objects.filter(pk=key).update(**{column: stored})


def index_links_to(campaign: Campaign, key: str) -> None:
    """Lets the search find the notes that link to a record by its new name."""
    links = Links(audience(campaign, gm=True))
    for note in campaign.notes.filter(text__contains=key).only("title", "text"):
        Note.objects.filter(pk=note.pk).update(words=words_in(note.title, links.plain(note.text), note.text))


def file(member: Member, note: Note, *, shared: bool | None = None, shelved: bool | None = None) -> None:
    """Shares or hides a note, archives it or brings it back. Nothing is ever deleted."""
    with writing(member):
        note.refresh_from_db()
        _require_say(member, note)
        wanted = (note.shared if shared is None else shared, note.shelved if shelved is None else shelved)
        if shared is not None:
            note.readers.clear()
        if wanted != (note.shared, note.shelved) and not wanted[1]:
            check_room(member, shared=wanted[0])
        # Whoever is editing it must learn that its readers have changed.
        note.shared, note.shelved, note.version = *wanted, ids.new_id()
        _require_say(member, note)
        note.save()
        _announce(member, note)


def show(gm: Member, note: Note, user_ids: Collection[int] | None = None) -> None:
    """Shows a note to everybody, on the stage, or else to these users alone. It opens on their screens."""
    with writing(require_gm(gm)):
        file(gm, note, shared=user_ids is None, shelved=False)
        if user_ids is None:
            stage.put_on_stage(gm, f"note:{note.pk}")
        else:
            note.readers.set(user_ids)
            _announce(gm, note)
        stage.deliver(gm, f"note:{note.pk}", user_ids)


def _announce(member: Member, note: Note) -> None:
    """Keeps a note's entry in the journal true. Those who may no longer read the note lose the entry too."""
    told, handout = note.announcement, HANDOUTS.dump(Handout(note.pk, note.title))
    readers = [] if note.shelved else list(note.readers.order_by("folded_name"))
    names = ", ".join(each.username for each in readers)
    # Those who could not read it and still cannot are sent nothing, or they would learn that it exists.
    is_public = note.is_handout or (told and told.audience == Audience.ALL)
    concerned = None if is_public else [each.pk for each in (*readers, *(told.hearers.all() if told else ()))]
    if told and not (note.is_handout if told.audience == Audience.ALL else names and told.whispered_to == names):
        take_back(told)
        told = None
    if told and told.data != handout:
        told.data = handout
        revise(told)
    elif note.is_handout and not told:
        told = record(member, HANDOUT, handout)
    elif readers and not told:
        told = record(member, HANDOUT, handout, audience=Audience.WHISPER, whispered_to=names)
        told.hearers.add(member.user_id, *readers)
    stage.refresh_deliveries(note.campaign_id, concerned)
    note.announcement = told
    note.save(update_fields=["announcement"])
