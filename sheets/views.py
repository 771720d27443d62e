from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import player_of, require_game, require_gm, signed_in
from campaigns.live.streaming import open_stream
from campaigns.log import story_of
from campaigns.models import Game, Member
from campaigns.responses import cleaned, error_response, htmx_ok, idempotent, redirect_to
from common.dice_box import read_modifier
from economy.la_rochelle.weapons import weapon_list_of
from sheets import conditions, services
from sheets.access import own_sheet_for, sheet_for
from sheets.la_rochelle import services as la_rochelle_services
from sheets.la_rochelle.fields import EDITABLE, Editable, SheetField
from sheets.la_rochelle.forms import AwardForm, CharacterForm, RaiseForm, StatForm
from sheets.la_rochelle.page import SheetFeed
from sheets.la_rochelle.rules.rolls import MAX_MODIFIER
from sheets.models import Character
from sheets.old_world.fields import EDITABLE as HERO_FIELDS
from sheets.old_world.services import editing
from sheets.old_world.views import pages as old_world
from sheets.responses import told


@signed_in
@require_POST
def new_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = player_of(request, campaign_id)
    with idempotent(request):
        character = services.create(member, **cleaned(CharacterForm(request.POST)))
    return redirect_to(request, character.get_absolute_url())


@signed_in
@require_safe
def sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    if member.campaign.is_old_world:
        return old_world.show(request, member, character, "sheet")
    context = {"member": member, "character": character, "frame": SheetFeed.of(member, character).frame()}
    return render(request, "sheets/page.html", context)


@signed_in
@require_safe
def stream(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    if member.campaign.is_old_world:
        return old_world.stream(request, member, character)
    return open_stream(request, SheetFeed.of(member, character), member)


def _la_rochelle(found: tuple[Member, Character]) -> tuple[Member, Character]:
    require_game(found[0], Game.LA_ROCHELLE)
    return found


def _field(member: Member, character: Character, name: str) -> Editable:
    if member.campaign.is_old_world:
        return editing.field_of(member, character, name)
    return SheetField(name, character, character.profile, weapon_list_of(member.campaign_id))


def _editor(field: Editable, **context: object) -> str:
    return render_to_string("sheets/editor.html", {"field": field, "editable": True, **context})


@signed_in
@require_POST
def edit(request: HttpRequest, character_id: str, name: str) -> HttpResponse:
    member, character = own_sheet_for(request, character_id)
    if name not in (HERO_FIELDS if member.campaign.is_old_world else EDITABLE):
        raise Http404
    typed, mark = request.POST.get("value", ""), request.POST.get("mark", "")
    if "theirs" in request.POST:
        return htmx_ok(_editor(_field(member, character, name)), used=["value"])
    save = editing.edit if member.campaign.is_old_world else services.edit
    try:
        field = save(member, character, name, typed, request.POST.get("over", mark))
    except services.Overtaken as overtaken:
        # The old mark goes back, so that only the button that says so can write over the other's text.
        text = _("Somebody changed this while you were editing it. Your version is kept here, unsaved.")
        return error_response(request, text, 409, _editor(overtaken.field, stale_mark=mark or "?", mine=typed))
    return htmx_ok(_editor(field), text=_("Saved."), used=["value"])


@signed_in
@require_POST
def raise_stat(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = _la_rochelle(own_sheet_for(request, character_id))
    with idempotent(request):
        la_rochelle_services.raise_stat(member, character, **cleaned(RaiseForm(request.POST)))
    return htmx_ok()


@signed_in
@require_POST
def take_back(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = _la_rochelle(own_sheet_for(request, character_id))
    with idempotent(request):
        la_rochelle_services.take_back(member, character, **cleaned(RaiseForm(request.POST)))
    return htmx_ok()


@signed_in
@require_POST
def award(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = _la_rochelle(sheet_for(request, character_id))
    with idempotent(request):
        la_rochelle_services.award(require_gm(member), character, **cleaned(AwardForm(request.POST)))
    return htmx_ok(text=_("Awarded."), used=["amount", "reason"])


@signed_in
@require_POST
def roll(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = _la_rochelle(own_sheet_for(request, character_id))
    stat = cleaned(StatForm(request.POST))["stat"]
    modifier = read_modifier(request.POST.get("modifier", ""), MAX_MODIFIER)
    with idempotent(request):
        typed, secret = request.POST.get("die", ""), "secret" in request.POST
        entry = la_rochelle_services.roll_stat(member, character, stat, modifier, typed=typed, secret=secret)
    return htmx_ok(text=story_of(entry).lines[0], used=["die"])


@signed_in
@require_POST
def lift_condition(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    with idempotent(request):
        return told(conditions.lift(require_gm(member), character, request.POST.get("condition", "")))
