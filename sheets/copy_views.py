"""A sheet on paper, and as a post for a forum."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import member_of, signed_in
from campaigns.journal.forum_views import Secrets, copy_page, wants_secrets
from campaigns.models import Campaign, Member
from common.forum_posts import Heading
from common.phrases import phrase
from sheets.access import sheet_for
from sheets.downtime.pages import health
from sheets.forum_parts import story
from sheets.la_rochelle import forum, printing
from sheets.la_rochelle.page import SheetFeed
from sheets.models import Character
from sheets.old_world import forum as old_world_forum
from sheets.old_world import printing as old_world_printing
from sheets.old_world.book import compendium_of
from sheets.old_world.equipped import equipped_characters, still_being_made

NOTES = Secrets(phrase("With the private notes"), phrase("This copy holds the private notes."))


@signed_in
@require_safe
def copy(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    if not member.campaign.is_old_world:
        figures = forum.sheet(member.campaign, character)
    elif standing := equipped_characters(member.campaign, [character]).get(character.pk):
        figures = old_world_forum.sheet(standing)
    else:
        return copy_page(request, member, character, (), empty=still_being_made(character).reason)
    has_notes = SheetFeed.of(member, character).reads_notes and bool(character.notes)
    post = [Heading(character.name), *figures, *story(character, with_notes=has_notes and wants_secrets(request))]
    return copy_page(request, member, character, post, secrets=NOTES if has_notes else None)


def _blank(campaign: Campaign) -> dict[str, Any]:
    figures = old_world_printing.blank(compendium_of(campaign.pk)) if campaign.is_old_world else printing.blank()
    return figures | {"blank": True}


def _figures(campaign: Campaign, character: Character) -> dict[str, Any]:
    """One who is still being made gets a blank sheet with his name on it."""
    if not campaign.is_old_world:
        return printing.filled(campaign, character) | health.context(character)
    standing = equipped_characters(campaign, [character]).get(character.pk)
    return old_world_printing.filled(standing) | health.context(character) if standing else _blank(campaign)


def _page(request: HttpRequest, member: Member, context: dict[str, Any]) -> HttpResponse:
    game = "old_world" if member.campaign.is_old_world else "la_rochelle"
    return render(request, f"sheets/printing/{game}.html", context | {"campaign": member.campaign})


@signed_in
@require_safe
def sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    notes = character.notes if SheetFeed.of(member, character).reads_notes else ""
    return _page(request, member, _figures(member.campaign, character) | {"character": character, "notes": notes})


@signed_in
@require_safe
def blank(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    return _page(request, member, _blank(member.campaign))
