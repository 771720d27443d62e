"""Notes and handouts."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import member_of, player_of, require_player, signed_in
from campaigns.forms import Line
from campaigns.journal import notes
from campaigns.journal.notes import briefly, notes_for
from campaigns.models import Member, Note, NotePicture
from campaigns.responses import cleaned, error_response, idempotent, redirect_to
from common.web.pictures import re_encoded


class NoteForm(forms.Form):
    title = Line(label=_("Title"), max_length=80)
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
    context = {"member": member, "note": note, "changes": member.plays and notes.may_change(member, note)}
    return render(request, "campaigns/journal/note.html", context)


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = player_of(request, campaign_id)
    if request.method != "POST":
        return render(request, "campaigns/journal/note_form.html", {"member": member})
    written = _written(request)
    with idempotent(request):
        return _saved(request, notes.add(member, shared="shared" in request.POST, **written))


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    member, note = _note_for(request, campaign_id, note_id)
    if not notes.may_change(require_player(member), note):
        raise PermissionDenied
    if request.method != "POST":
        return render(request, "campaigns/journal/note_form.html", {"member": member, "note": note})
    written = _written(request)
    try:
        with idempotent(request):
            notes.rewrite(member, note, version=request.POST.get("version", ""), **written)
    except notes.Overtaken as refusal:
        clash = render_to_string("campaigns/journal/clash.html", {"note": note, "clashed": True})
        return error_response(request, refusal.reason, 409, clash)
    return _saved(request, note)


@signed_in
@require_POST
def file(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    member, note = _note_for(request, campaign_id, note_id)
    asked = {name: request.POST[name] == "yes" for name in ("shared", "shelved") if name in request.POST}
    notes.file(member, note, **asked)
    return redirect_to(request, note.get_absolute_url())


@signed_in
@require_safe
def picture(request: HttpRequest, campaign_id: str, note_id: str, picture_key: str) -> HttpResponse:
    _member, note = _note_for(request, campaign_id, note_id)
    if picture_key != note.picture_key:
        raise Http404
    return HttpResponse(bytes(get_object_or_404(NotePicture, note=note).webp), content_type="image/webp")
