"""What is rolled on a sheet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import signed_in
from campaigns.responses import cleaned, htmx_ok, idempotent
from common.dice_box import read_modifier
from common.errors import Refusal
from common.phrases import phrase
from sheets.old_world.equipped import equipped_character
from sheets.old_world.forms.playing import BlowForm, CastForm, ReasonForm, TestForm, TreatmentForm
from sheets.old_world.rules.casting import Attempt
from sheets.old_world.rules.ordeals import id_of, ordeals_due
from sheets.old_world.rules.rolls import MAX_MODIFIER
from sheets.old_world.services import care, harm, rolls
from sheets.old_world.views.pages import hero_for, own_hero_for
from sheets.responses import told


def modifier_of(values: dict[str, Any]) -> int:
    total: int = (values["difficulty"] or 0) + read_modifier(values["modifier"], MAX_MODIFIER)
    return total


def _dice(request: HttpRequest) -> dict[str, Any]:
    return {"ticked": request.POST.getlist("tick"), "typed": request.POST.get("die", "")}


@signed_in
@require_POST
def roll(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    values, secret = cleaned(TestForm(request.POST)), "secret" in request.POST
    with idempotent(request):
        return told(rolls.roll(member, character, values["test"], modifier_of(values), secret=secret, **_dice(request)))


@signed_in
@require_POST
def answer(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        return told(rolls.answer(member, character, _which(request), **_dice(request)))


def _which(request: HttpRequest) -> str:
    return request.POST.get("which", "")[:100].replace("\x00", "")


@signed_in
@require_POST
def face_ordeal(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        for ordeal in ordeals_due(equipped_character(member.campaign, character).hero):
            if ordeal.id == _which(request):
                return told(rolls.face(member, character, ordeal, **_dice(request)))
        raise Refusal(rolls.OVER, "tests")


@signed_in
@require_POST
def reroll(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    if "stand" in request.POST:
        rolls.let_stand(member, character, _which(request))
        return htmx_ok()
    with idempotent(request):
        return told(rolls.reroll(member, character, _which(request), typed=request.POST.get("die", "")))


@signed_in
@require_POST
def take_damage(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    blow = harm.Blow(**cleaned(BlowForm(request.POST)))
    with idempotent(request):
        return told(harm.take_damage(member, character, blow, typed=request.POST.get("die", "")))


@signed_in
@require_POST
def suffer(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    befall = {"death": harm.face_death, "insanity": harm.madden}.get(_which(request))
    if befall is None:
        raise Refusal(phrase("That is not on offer. Pick another."))
    with idempotent(request):
        return told(befall(member, character, **cleaned(ReasonForm(request.POST))))


@signed_in
@require_POST
def meet_fate(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        return told(harm.meet_fate(member, character, spend=_which(request) != "die"))


@signed_in
@require_POST
def bleed(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        return told(harm.bleed(member, character, typed=request.POST.get("die", "")))


@signed_in
@require_POST
def lift(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        for effect in equipped_character(member.campaign, character).hero.body.effects:
            if id_of(effect) == _which(request):
                return told(harm.lift(member, character, effect))
        raise Refusal(phrase("That effect has already ended."), "stale")


@signed_in
@require_POST
def cast(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    spell, way = cleaned(CastForm(request.POST)).values()
    attempt = Attempt(count=int(way[0]), ingredient="i" in way, dark="d" in way, ritual="r" in way)
    with idempotent(request):
        return told(harm.cast(member, character, spell, attempt, typed=request.POST.get("die", "")))


@signed_in
@require_POST
def treat(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = hero_for(request, character_id)
    values = cleaned(TreatmentForm(request.POST))
    with idempotent(request):
        return told(care.treat(member, character, **values, typed=request.POST.get("die", "")))
