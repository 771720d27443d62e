"""The tabs of an Old World character, and the views that make and advance him."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import require_game, require_gm, signed_in
from campaigns.editing import marks_html, merged
from campaigns.models import Game, Member
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from economy.old_world.price_list import price_list_of
from economy.services.money import coins_typed
from sheets.access import own_sheet_for, sheet_for
from sheets.feed import SheetFeed
from sheets.models import Character
from sheets.old_world.equipped import equipped_characters
from sheets.old_world.forms.creation import PaperForm, ThrowsForm, usual_for
from sheets.old_world.forms.fields import MAX_LIST
from sheets.old_world.forms.playing import CareerForm, GainForm, GiftForm
from sheets.old_world.pages import career
from sheets.old_world.pages.party import Line
from sheets.old_world.rules.advancement import step_label
from sheets.old_world.services import advancement, creation
from sheets.old_world.stored import compendium_of
from sheets.views import render_tab


def old_world_character(request: HttpRequest, character_id: str) -> tuple[Member, Character]:
    member, character = sheet_for(request, character_id)
    return require_game(member, Game.OLD_WORLD), character


def own_old_world_character(request: HttpRequest, character_id: str) -> tuple[Member, Character]:
    member, character = own_sheet_for(request, character_id)
    return require_game(member, Game.OLD_WORLD), character


@signed_in
@require_safe
def tab(request: HttpRequest, character_id: str, name: str) -> HttpResponse:
    return render_tab(request, *old_world_character(request, character_id), name)


@signed_in
@require_safe
def paths(request: HttpRequest, character_id: str) -> HttpResponse:
    """Shows routes between careers. The page is not live, since its goal is only in its address."""
    member, character = old_world_character(request, character_id)
    equipped = equipped_characters(member.campaign, [character]).get(character.pk)
    if equipped is None:
        return redirect(character)
    xp, goal, edits = character.xp, request.GET.get("goal", ""), SheetFeed.of(member, character).edits
    context = {
        "member": member,
        "character": character,
        "line": Line(character, equipped.profile),
        "plans": edits,
        "controlled": edits,
        "xp": xp,
        "tab": "paths",
    }
    return render(request, "sheets/old_world/paths.html", context | career.paths_context(equipped, xp, goal))


def _gain(request: HttpRequest) -> dict[str, Any]:
    """A button or an option says all of it in one value, such as `skill dodge-blow 2`."""
    return dict(zip(("kind", "what", "level"), request.POST.get("gain", "").split(" "), strict=False))


@signed_in
@require_POST
def buy(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    gain = cleaned(GainForm(_gain(request))).values()
    with idempotent(request):
        advancement.buy(member, character, *gain)
    label = step_label(compendium_of(member.campaign_id), *gain)
    return htmx_ok(text=phrase("Bought: {what}. XP left: {xp}.", what=label, xp=character.xp))


@signed_in
@require_POST
def take_back(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    with idempotent(request):
        advancement.take_back(member, character, *cleaned(GainForm(_gain(request))).values())
    return htmx_ok(text=phrase("Taken back. XP left: {xp}.", xp=character.xp))


@signed_in
@require_POST
def grant(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    with idempotent(request):
        advancement.grant(require_gm(member), character, *cleaned(GiftForm(_gain(request))).values())
    return htmx_ok(text=phrase("Saved."), used=["gain"])


@signed_in
@require_POST
def strike_out(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    with idempotent(request):
        advancement.strike_out(require_gm(member), character, *cleaned(GainForm(_gain(request))).values())
    return htmx_ok(text=phrase("Saved."), used=["gain"])


@signed_in
@require_POST
def plan(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    values = cleaned(CareerForm(request.POST))
    advancement.plan(member, character, values["career"], jump=values["jump"])
    return redirect_to(request, reverse("career", args=[character.pk]))


@signed_in
@require_POST
def career_step(request: HttpRequest, character_id: str, service: Callable[..., None], field: str = "") -> HttpResponse:
    """Any step that names the career which its sender saw, and perhaps one more `field`."""
    member, character = own_old_world_character(request, character_id)
    values = cleaned(CareerForm(request.POST))
    with idempotent(request):
        service(member, character, values["career"], *([values[field]] if field else []))
    return htmx_ok(text=phrase("Saved.") if field == "condition" else "", used=["condition"])


@signed_in
@require_POST
def waive(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    values = cleaned(CareerForm(request.POST))
    advancement.waive(member, character, values["career"], values["line"] or 0, waived="again" not in request.POST)
    return htmx_ok()


@signed_in
@require_POST
def choose(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    if "rest" in request.POST:
        creation.choose_the_rest(member, character)
    elif "way" in request.POST:
        creation.set_way(member, character, as_he_stands=request.POST["way"] == "paper")
    else:
        creation.choose(member, character, {request.POST.get("question", ""): request.POST.get("answer", "")})
    return htmx_ok()


@signed_in
@require_POST
def throw(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    with idempotent(request):
        if "careers" in request.POST:
            creation.throw_careers(member, character)
        else:
            creation.throw(member, character, again="again" in request.POST)
    return htmx_ok()


@signed_in
@require_POST
def type_in(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    making = creation.making_of(character)
    if not making.race:
        raise Refusal(phrase("Pick a race."))
    values = cleaned(ThrowsForm(making, compendium_of(member.campaign_id), request.POST))
    with idempotent(request):
        creation.type_in(member, character, request.POST.get("race", making.race), **values)
    return htmx_ok(text=phrase("Saved."))


@signed_in
@require_POST
def finish(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    with idempotent(request):
        creation.finish(member, character)
    return redirect_to(request, character.get_absolute_url())


@signed_in
@require_POST
def keep_paper(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    book, typed = compendium_of(member.campaign_id), {}
    with writing(member):
        character.refresh_from_db()
        stored = PaperForm(book, initial=getattr(character.sheet, "typed", {}))
        data = merged(request, stored, asks=False)
        for field in stored:
            typed[field.name] = data.get(field.name, "").replace("\r\n", "\n").replace("\x00", "")
            if len(typed[field.name]) > MAX_LIST:
                raise Refusal(phrase("{field}: at most {limit} characters.", field=field.label, limit=MAX_LIST))
        creation.keep_typed(member, character, typed | (usual_for(book, typed) if "usual" in request.POST else {}))
    # The marks follow what this page shows, which may be stale.
    return htmx_ok(marks_html([PaperForm(book, initial=request.POST.dict())]))


@signed_in
@require_POST
def copy_in(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_old_world_character(request, character_id)
    form = PaperForm(compendium_of(member.campaign_id), price_list_of(member.campaign_id).goods, data=request.POST)
    values = cleaned(form)
    sides, unlisted = values["trappings"]
    with idempotent(request):
        coins = coins_typed(member, values["money"])
        creation.copy_in(
            member, character, form.paper(), xp=values["xp"] or 0, sides=sides, coins=coins, unlisted=unlisted
        )
    return redirect_to(request, character.get_absolute_url())
