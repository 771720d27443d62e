"""The tabs of an Old World character."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.access import require_game, signed_in
from campaigns.models import Game, Member
from sheets.access import own_sheet_for, sheet_for
from sheets.feed import SheetFeed
from sheets.models import Character
from sheets.old_world.equipped import equipped_characters
from sheets.old_world.pages import paths as paths_page
from sheets.old_world.pages.party import Line
from sheets.views import render_tab


def hero_for(request: HttpRequest, character_id: str) -> tuple[Member, Character]:
    member, character = sheet_for(request, character_id)
    return require_game(member, Game.OLD_WORLD), character


def own_hero_for(request: HttpRequest, character_id: str) -> tuple[Member, Character]:
    member, character = own_sheet_for(request, character_id)
    return require_game(member, Game.OLD_WORLD), character


@signed_in
@require_safe
def tab(request: HttpRequest, character_id: str, name: str) -> HttpResponse:
    return render_tab(request, *hero_for(request, character_id), name)


@signed_in
@require_safe
def paths(request: HttpRequest, character_id: str) -> HttpResponse:
    """Shows routes between careers. The page is not live, since a route is too slow to find again at every roll."""
    member, character = hero_for(request, character_id)
    standing = equipped_characters(member.campaign, [character]).get(character.pk)
    if standing is None:
        return redirect(character)
    xp, goal, edits = character.xp, request.GET.get("goal", ""), SheetFeed.of(member, character).edits
    context = {
        "member": member,
        "character": character,
        "line": Line(character, standing.profile),
        "plans": edits,
        "controlled": edits,
        "xp": xp,
        "tab": "paths",
    }
    return render(request, "sheets/old_world/paths.html", context | paths_page.context(standing, xp, goal))
