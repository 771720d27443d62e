from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import member_of, signed_in
from campaigns.models import Campaign, Member
from sheets.access import sheet_for
from sheets.downtime.pages import running
from sheets.models import Character
from sheets.old_world.book import book_of
from sheets.old_world.standing import standings_of
from sheets.page import SheetFeed
from sheets.paper import la_rochelle, old_world


def _blank(campaign: Campaign) -> dict[str, Any]:
    figures = old_world.blank(book_of(campaign.pk)) if campaign.is_old_world else la_rochelle.blank()
    return figures | {"blank": True}


def _figures(campaign: Campaign, character: Character) -> dict[str, Any]:
    """One who is still being made gets a blank sheet with his name on it."""
    if not campaign.is_old_world:
        return la_rochelle.filled(campaign, character) | running.context(character)
    standing = standings_of(campaign, [character]).get(character.pk)
    return old_world.filled(standing) | running.context(character) if standing else _blank(campaign)


def _page(request: HttpRequest, member: Member, context: dict[str, Any]) -> HttpResponse:
    game = "old_world" if member.campaign.is_old_world else "la_rochelle"
    return render(request, f"sheets/paper/{game}.html", context | {"campaign": member.campaign})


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
