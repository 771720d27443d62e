"""The editor of notes, with its preview, its completion of links, its toolbar and earlier versions."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from adventures.hooks import button_kinds
from adventures.models import NoteVersion
from adventures.notes import markup, services, tree
from adventures.notes.links import Links
from adventures.notes.rendering import rendered
from adventures.notes.views import note_for
from campaigns.access import gm_of, player_of, require_player, signed_in
from campaigns.editing import merged
from campaigns.forms import LineField
from campaigns.models import Member, Note
from campaigns.responses import cleaned, error_response, htmx_ok, idempotent, redirect_to
from common.errors import Refusal
from common.phrases import phrase
from common.web.languages import MAX_QUERY, folded, matches
from common.web.pictures import re_encoded

OFFERED = 8


class PlacingForm(forms.Form):
    kind = forms.ChoiceField(label=pgettext_lazy("heading", "Kind"), choices=Note.Kind.choices, required=False)
    within = LineField(label=_("Kept under"), max_length=20, required=False)


class NoteForm(PlacingForm):
    title = LineField(label=_("Title"), max_length=80)
    picture = forms.FileField(label=_("Picture"), required=False)


def _placing(note: Note) -> PlacingForm:
    return PlacingForm(initial={"kind": note.kind, "within": note.within})


def _written(request: HttpRequest, member: Member, data: QueryDict) -> dict[str, Any]:
    """Reads the posted note. Its picture is decoded here, before the campaign is locked."""
    values = cleaned(NoteForm(data, request.FILES))
    upload, unchanged = values["picture"], b"" if "no_picture" in request.POST else None
    picture = re_encoded(upload, upload.size) if upload else unchanged
    placing = {name: values[name] for name in ("kind", "within") if member.is_gm and name in request.POST}
    return {"title": values["title"], "text": request.POST.get("text", ""), "picture": picture, **placing}


def _saved(request: HttpRequest, note: Note) -> HttpResponse:
    return redirect_to(request, note.get_absolute_url(), used=["title", "text"])


def _editor(request: HttpRequest, member: Member, note: Note, *, is_new: bool) -> HttpResponse:
    context = {"member": member, "note": note, "is_new": is_new, "text": Links(member).to_edit(note.text)}
    if member.is_gm:
        parents = tree.parent_choices(member.campaign_id, note.pk, keeping=note.within)
        context |= {
            "kinds": Note.Kind.choices,
            "parents": parents,
            "buttons": button_kinds(),
            "placing": _placing(note),
        }
    return render(request, "adventures/notes/editor.html", context)


def _own_note(request: HttpRequest, campaign_id: str, note_id: str) -> tuple[Member, Note]:
    member, note = note_for(request, campaign_id, note_id)
    if not services.may_change(require_player(member), note):
        raise PermissionDenied
    return member, note


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = player_of(request, campaign_id)
    if request.method != "POST":
        wanted = {name: request.GET.get(name, "")[:80] for name in ("title", "within")}
        return _editor(request, member, Note(kind=request.GET.get("kind", Note.Kind.NOTE), **wanted), is_new=True)
    written = _written(request, member, request.POST)
    with idempotent(request):
        return _saved(request, services.add(member, shared="shared" in request.POST, **written))


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    member, note = _own_note(request, campaign_id, note_id)
    if request.method != "POST":
        return _editor(request, member, note, is_new=False)
    # Replacing somebody's text must not also make a handout again of what they have hidden.
    written = _written(request, member, merged(request, _placing(note), asks=False))
    try:
        with idempotent(request):
            services.rewrite(member, note, version=request.POST.get("version", ""), **written)
    except services.NoteConflict as refusal:
        context = {"note": note, "clashed": True, "text": Links(member).to_edit(note.text)}
        return error_response(request, refusal.reason, 409, render_to_string("adventures/notes/clash.html", context))
    return _saved(request, note)


@signed_in
@require_POST
def preview(request: HttpRequest, campaign_id: str) -> HttpResponse:
    links = Links(player_of(request, campaign_id))
    stored = services.bound_text(links, request.POST.get("text", ""))
    reader = links.players if "as_players" in request.POST else links
    html = rendered(reader, stored, for_players=request.POST.get("kind") == Note.Kind.HANDOUT)
    return htmx_ok(render_to_string("adventures/notes/preview.html", {"html": html}))


@signed_in
@require_safe
def complete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Lists what the link that is being typed may lead to."""
    links, query = Links(player_of(request, campaign_id)), request.GET.get("q", "")[:MAX_QUERY].strip()
    among = [*links.records.values(), *(links.pages.values() if query else ())]
    fitting = [each for each in among if not each.shelved and matches(query, each.name)]
    fitting.sort(key=lambda each: (each.ref not in links.records, not folded(str(each.name)).startswith(folded(query))))
    offers = [
        {"name": str(each.name), "kind": str(each.kind), "text": markup.bracketed(links.link_to(each).inside)}
        for each in fitting[:OFFERED]
    ]
    return JsonResponse({"offers": offers})


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def insert(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    """Asks what a new button should do, and answers with the text that the editor puts in. It stores nothing."""
    links, kind = Links(gm_of(request, campaign_id)), button_kinds().get(key)
    if kind is None:
        raise Http404
    if request.method != "POST":
        context = {"kind": kind, "form": kind.form(links, None), "url": request.path}
        return htmx_ok(render_to_string("adventures/notes/insert.html", context))
    typed = markup.without_marks(kind.typed(links, cleaned(kind.form(links, request.POST))))
    inside = f"{kind.label}: {kind.readable(links, kind.stored(links, typed))}"
    if len(inside) > markup.MAX_MENTION:
        raise Refusal(phrase("A button can hold at most {limit} characters.", limit=markup.MAX_MENTION), "limits")
    return htmx_ok(render_to_string("adventures/notes/inserted.html", {"text": markup.bracketed(inside)}))


def _versions(member: Member, note: Note) -> QuerySet[NoteVersion]:
    """A player sees only their own, since a GM's may be from before the note was shown."""
    versions = note.versions.select_related("author").order_by("-written")
    return versions if member.is_gm else versions.filter(author=member.user_id)


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def versions(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    member, note = _own_note(request, campaign_id, note_id)
    if request.method == "POST":
        old = get_object_or_404(_versions(member, note), pk=request.POST.get("restore", "").replace("\0", ""))
        with idempotent(request):
            services.restore(member, note, old)
        return redirect_to(request, note.get_absolute_url())
    links = Links(member)
    listed = [
        (each, links.to_edit(each.text), (each.title, each.text) == (note.title, note.text))
        for each in _versions(member, note)
    ]
    return render(request, "adventures/notes/versions.html", {"member": member, "note": note, "versions": listed})
