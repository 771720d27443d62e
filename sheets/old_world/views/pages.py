"""A character's pages, and the fields that are edited in place."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.access import require_game, signed_in
from campaigns.live.streaming import open_stream
from campaigns.models import Game, Member
from sheets.access import own_sheet_for, sheet_for
from sheets.models import Character
from sheets.old_world.equipped import equipped_characters
from sheets.old_world.pages import paths as paths_page
from sheets.old_world.pages.feed import TABS, OldWorldSheetFeed
from sheets.old_world.pages.party import Line


def hero_for(request: HttpRequest, character_id: str) -> tuple[Member, Character]:
    member, character = sheet_for(request, character_id)
    return require_game(member, Game.OLD_WORLD), character


def own_hero_for(request: HttpRequest, character_id: str) -> tuple[Member, Character]:
    member, character = own_sheet_for(request, character_id)
    return require_game(member, Game.OLD_WORLD), character


def show(request: HttpRequest, member: Member, character: Character, tab: str) -> HttpResponse:
    context = {
        "member": member,
        "character": character,
        "tab": tab,
        "frame": OldWorldSheetFeed.at(member, character, tab).frame(),
    }
    return render(request, "sheets/old_world/page.html", context)


def stream(request: HttpRequest, member: Member, character: Character) -> HttpResponse:
    tab = request.GET.get("tab", "sheet")
    if tab not in TABS:
        raise Http404
    return open_stream(request, OldWorldSheetFeed.at(member, character, tab), member)


@signed_in
@require_safe
def tab(request: HttpRequest, character_id: str, name: str) -> HttpResponse:
    return show(request, *hero_for(request, character_id), name)


@signed_in
@require_safe
def paths(request: HttpRequest, character_id: str) -> HttpResponse:
    """It is not live: a route is too much work to find again each time that somebody rolls."""
    member, character = hero_for(request, character_id)
    standing = equipped_characters(member.campaign, [character]).get(character.pk)
    if standing is None:
        return redirect(character)
    xp, goal, edits = character.xp, request.GET.get("goal", ""), OldWorldSheetFeed.of(member, character).edits
    context = {
        "member": member,
        "character": character,
        "line": Line(character, standing.profile),
        "plans": edits,
        "controlled": edits,
        "xp": xp,
        "old_world": True,
        "tab": "paths",
    }
    return render(request, "sheets/old_world/paths.html", context | paths_page.context(standing, xp, goal))
