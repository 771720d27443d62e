"""What is rolled on a sheet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import signed_in
from campaigns.replies import cleaned, done, once
from campaigns.rules.dice_box import read_modifier
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from sheets.old_world.forms.playing import BlowForm, CastForm, ReasonForm, TestForm
from sheets.old_world.services import perils, rolls
from sheets.old_world.standing import standing_of
from sheets.old_world.views.pages import own_hero_for
from sheets.replies import told as told
from sheets.rules.old_world.casting import Attempt
from sheets.rules.old_world.ordeals import id_of, ordeals_due
from sheets.rules.old_world.rolls import MAX_MODIFIER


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
    with once(request):
        return told(rolls.roll(member, character, values["test"], modifier_of(values), secret=secret, **_dice(request)))


@signed_in
@require_POST
def answer(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with once(request):
        return told(rolls.answer(member, character, _which(request), **_dice(request)))


def _which(request: HttpRequest) -> str:
    return request.POST.get("which", "")[:100].replace("\x00", "")


@signed_in
@require_POST
def face_ordeal(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with once(request):
        for ordeal in ordeals_due(standing_of(member.campaign, character).hero):
            if ordeal.id == _which(request):
                return told(rolls.face(member, character, ordeal, **_dice(request)))
        raise Refusal(rolls.OVER, "tests")


@signed_in
@require_POST
def reroll(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    if "stand" in request.POST:
        rolls.let_stand(member, character, _which(request))
        return done()
    with once(request):
        return told(rolls.reroll(member, character, _which(request), typed=request.POST.get("die", "")))


@signed_in
@require_POST
def take_damage(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    blow = perils.Blow(**cleaned(BlowForm(request.POST)))
    with once(request):
        return told(perils.take_damage(member, character, blow, typed=request.POST.get("die", "")))


@signed_in
@require_POST
def suffer(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    befall = {"death": perils.face_death, "insanity": perils.madden}.get(_which(request))
    if befall is None:
        raise Refusal(phrase("That is not on offer. Pick another."))
    with once(request):
        return told(befall(member, character, **cleaned(ReasonForm(request.POST))))


@signed_in
@require_POST
def meet_fate(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with once(request):
        return told(perils.meet_fate(member, character, spend=_which(request) != "die"))


@signed_in
@require_POST
def bleed(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with once(request):
        return told(perils.bleed(member, character, typed=request.POST.get("die", "")))


@signed_in
@require_POST
def lift(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    with once(request):
        for effect in standing_of(member.campaign, character).hero.body.effects:
            if id_of(effect) == _which(request):
                return told(perils.lift(member, character, effect))
        raise Refusal(phrase("That effect has already ended."), "stale")


@signed_in
@require_POST
def cast(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    spell, way = cleaned(CastForm(request.POST)).values()
    attempt = Attempt(count=int(way[0]), ingredient="i" in way, dark="d" in way, ritual="r" in way)
    with once(request):
        return told(perils.cast(member, character, spell, attempt, typed=request.POST.get("die", "")))
