"""Notes, which the GMs keep to themselves, and handouts, which anybody who plays may write."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import member_of, player_of, require_player, signed_in
from campaigns.forms import LineField
from campaigns.journal.words import words_in
from campaigns.models import Audience, Member, Note, NotePicture
from campaigns.responses import cleaned, error_response, idempotent, redirect_to
from campaigns.services.log import record, revise, tidy_prose
from campaigns.services.writing import writing
from common import ids
from common.codec import Codec
from common.errors import Refusal
from common.log_lines import Line, Story
from common.phrases import phrase
from common.web.pictures import re_encoded


def notes_for(member: Member) -> QuerySet[Note]:
    """Returns the notes that a member may read: all for a GM, and for others the handouts and their own put away."""
    notes = Note.objects.filter(campaign=member.campaign_id)
    return notes if member.is_gm else notes.filter(Q(shelved=False) | Q(author=member.user_id), shared=True)


def briefly(notes: QuerySet[Note]) -> list[Note]:
    """Lists the notes by title, without their text."""
    return sorted(notes.only("campaign", "title", "shared", "shelved"), key=lambda note: note.title.casefold())


HANDOUT = "handout"
MAX_NOTE = 20_000
MAX_NOTES = 200
MAX_NOTES_KEPT = 1000


@dataclass(frozen=True)
class Handout:
    note: str
    title: str


HANDOUTS = Codec[Handout](Handout)


class NoteConflict(Refusal):
    """Somebody else saved the note while this member was writing."""


def may_change(member: Member, note: Note) -> bool:
    """Allows a GM, and the author of a handout that no GM has hidden."""
    own = note.shared and note.author_id == member.user_id
    return note.campaign_id == member.campaign_id and (member.is_gm or own)


def _require_say(member: Member, note: Note) -> None:
    if not may_change(require_player(member), note):
        raise PermissionDenied


def _check_room(member: Member, *, shared: bool) -> None:
    """Counts notes and handouts apart, so that a refusal does not tell a player how much the GM hides."""
    if member.campaign.notes.filter(shared=shared, shelved=False).count() >= MAX_NOTES:
        reason = phrase("A campaign holds {limit} handouts and as many notes. Put one away first.", limit=MAX_NOTES)
        raise Refusal(reason, "limits")


def add(member: Member, title: str, text: str, *, shared: bool, picture: bytes | None = None) -> Note:
    note = Note(campaign_id=member.campaign_id, author_id=member.user_id, shared=shared)
    _require_say(member, note)
    with writing(member):
        _check_room(member, shared=shared)
        if member.campaign.notes.filter(shared=shared).count() >= MAX_NOTES_KEPT:
            reason = phrase(
                "With the archived ones, a campaign keeps {limit} handouts and as many notes. Rewrite an old one.",
                limit=MAX_NOTES_KEPT,
            )
            raise Refusal(reason, "limits")
        _write(member, note, title, text, picture)
    return note


def rewrite(member: Member, note: Note, title: str, text: str, *, version: str, picture: bytes | None = None) -> None:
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
        _write(member, note, title, text, picture)


def _write(member: Member, note: Note, title: str, text: str, picture: bytes | None) -> None:
    note.title, note.text, note.version = title, tidy_prose(text, MAX_NOTE), ids.new_id()
    note.words = words_in(title, note.text)
    if picture is not None:
        note.picture_key = ids.new_id() if picture else ""
        NotePicture.objects.filter(note=note.pk).delete()
    _keep(member, note)
    if picture:
        NotePicture.objects.create(note=note, webp=picture)


def file(member: Member, note: Note, *, shared: bool | None = None, shelved: bool | None = None) -> None:
    """Shows or hides it, puts it away or brings it back. Nothing is ever deleted."""
    with writing(member):
        note.refresh_from_db()
        _require_say(member, note)
        wanted = (note.shared if shared is None else shared, note.shelved if shelved is None else shelved)
        if wanted == (note.shared, note.shelved):
            return
        # Whoever is editing it must learn that its readers have changed.
        note.shared, note.shelved, note.version = *wanted, ids.new_id()
        _require_say(member, note)
        if not note.shelved:
            _check_room(member, shared=note.shared)
        _keep(member, note)


def _keep(member: Member, note: Note) -> None:
    """Saves the note and updates its journal entry, which only GMs see once the note stops being a handout."""
    told, handout = note.announcement, HANDOUTS.dump(Handout(note.pk, note.title))
    if told and not note.is_handout:
        told.audience, told.secret, note.announcement = Audience.GM, True, None
        revise(told)
    elif told and told.data != handout:
        told.data = handout
        revise(told)
    elif note.is_handout and not told:
        note.announcement = record(member, HANDOUT, handout)
    note.save()


def narrate_handout(data: object) -> Story:
    return Story((Line(phrase("Handout: {title}", title=HANDOUTS.load(data).title)),))


class NoteForm(forms.Form):
    title = LineField(label=_("Title"), max_length=80)
    picture = forms.FileField(label=_("Picture"), required=False)


def _written(request: HttpRequest) -> dict[str, Any]:
    """Reads the posted note. Its picture is decoded here, before the campaign is locked."""
    values = cleaned(NoteForm(request.POST, request.FILES))
    upload, unchanged = values["picture"], b"" if "no_picture" in request.POST else None
    picture = re_encoded(upload, upload.size) if upload else unchanged
    return {"title": values["title"], "text": request.POST.get("text", ""), "picture": picture}


def _saved(request: HttpRequest, note: Note) -> HttpResponse:
    return redirect_to(request, note.get_absolute_url(), used=["title", "text"])


def _note_for(request: HttpRequest, campaign_id: str, note_id: str) -> tuple[Member, Note]:
    member = member_of(request, campaign_id)
    return member, get_object_or_404(notes_for(member), pk=note_id)


@signed_in
@require_safe
def index(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    listed = briefly(notes_for(member))
    context = {
        "member": member,
        "notes": [note for note in listed if not note.shelved],
        "shelved": [note for note in listed if note.shelved],
    }
    return render(request, "campaigns/journal/notes.html", context)


@signed_in
@require_safe
def page(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    member, note = _note_for(request, campaign_id, note_id)
    context = {"member": member, "note": note, "changes": member.plays and may_change(member, note)}
    return render(request, "campaigns/journal/note.html", context)


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = player_of(request, campaign_id)
    if request.method != "POST":
        return render(request, "campaigns/journal/note_form.html", {"member": member})
    written = _written(request)
    with idempotent(request):
        return _saved(request, add(member, shared="shared" in request.POST, **written))


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    member, note = _note_for(request, campaign_id, note_id)
    if not may_change(require_player(member), note):
        raise PermissionDenied
    if request.method != "POST":
        return render(request, "campaigns/journal/note_form.html", {"member": member, "note": note})
    written = _written(request)
    try:
        with idempotent(request):
            rewrite(member, note, version=request.POST.get("version", ""), **written)
    except NoteConflict as refusal:
        clash = render_to_string("campaigns/journal/clash.html", {"note": note, "clashed": True})
        return error_response(request, refusal.reason, 409, clash)
    return _saved(request, note)


@signed_in
@require_POST
def file_note(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    member, note = _note_for(request, campaign_id, note_id)
    asked = {name: request.POST[name] == "yes" for name in ("shared", "shelved") if name in request.POST}
    file(member, note, **asked)
    return redirect_to(request, note.get_absolute_url())


@signed_in
@require_safe
def picture(request: HttpRequest, campaign_id: str, note_id: str, picture_key: str) -> HttpResponse:
    _member, note = _note_for(request, campaign_id, note_id)
    if picture_key != note.picture_key:
        raise Http404
    return HttpResponse(bytes(get_object_or_404(NotePicture, note=note).webp), content_type="image/webp")
