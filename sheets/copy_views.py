"""A sheet on paper, and as a post for a forum."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import member_of, signed_in
from campaigns.journal.forum_views import Secrets, copy_page, wants_secrets
from campaigns.models import Campaign
from common.errors import Refusal
from common.forum_posts import Heading
from common.phrases import phrase
from sheets.access import reads_notes, sheet_for
from sheets.forum_parts import story
from sheets.games import game_of
from sheets.models import Character

NOTES = Secrets(phrase("With the private notes"), phrase("This copy holds the private notes."))


@signed_in
@require_safe
def copy(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    try:
        figures = game_of(member.campaign).forum_post(member.campaign, character)
    except Refusal as refusal:
        return copy_page(request, member, character, (), empty=refusal.reason)
    has_notes = reads_notes(member, character) and bool(character.notes)
    post = [Heading(character.name), *figures, *story(character, with_notes=has_notes and wants_secrets(request))]
    return copy_page(request, member, character, post, secrets=NOTES if has_notes else None)


def _printed(request: HttpRequest, campaign: Campaign, character: Character | None, notes: str = "") -> HttpResponse:
    game = game_of(campaign)
    figures = character and game.printed(campaign, character)
    context: dict[str, object] = {"campaign": campaign, "character": character, "notes": notes, "blank": not figures}
    context["running"] = game.downtime.running(character) if character and figures else []
    return render(request, game.templates["print"], (figures or game.printed_blank(campaign)) | context)


@signed_in
@require_safe
def sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    notes = character.notes if reads_notes(member, character) else ""
    return _printed(request, member.campaign, character, notes)


@signed_in
@require_safe
def blank(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _printed(request, member_of(request, campaign_id).campaign, None)
