from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import signed_in
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from common.errors import Refusal
from common.phrases import phrase
from economy.price_list import price_list_of
from economy.services.money import coins_typed
from sheets.old_world.book import compendium_of
from sheets.old_world.forms.creation import PaperForm, ThrowsForm, usual_for
from sheets.old_world.forms.reading import MAX_LIST
from sheets.old_world.services import creation
from sheets.old_world.views.pages import own_hero_for


@signed_in
@require_POST
def choose(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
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
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        if "careers" in request.POST:
            creation.throw_careers(member, character)
        else:
            creation.throw(member, character, again="again" in request.POST)
    return htmx_ok()


@signed_in
@require_POST
def type_in(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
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
    member, character = own_hero_for(request, character_id)
    with idempotent(request):
        creation.finish(member, character)
    return redirect_to(request, character.get_absolute_url())


@signed_in
@require_POST
def keep_paper(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    book, typed = compendium_of(member.campaign_id), {}
    for field in PaperForm(book):
        typed[field.name] = request.POST.get(field.name, "").replace("\r\n", "\n").replace("\x00", "")
        if len(typed[field.name]) > MAX_LIST:
            raise Refusal(phrase("{field}: at most {limit} characters.", field=field.label, limit=MAX_LIST))
    creation.keep_typed(member, character, typed | (usual_for(book, typed) if "usual" in request.POST else {}))
    return htmx_ok()


@signed_in
@require_POST
def copy_in(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_hero_for(request, character_id)
    form = PaperForm(compendium_of(member.campaign_id), price_list_of(member.campaign_id).goods, data=request.POST)
    values = cleaned(form)
    if any(len(choice) > 1 for choice in values["trappings"]):
        raise Refusal(phrase("List what is owned, with no “or”."))
    sides = [choice[0] for choice in values["trappings"]]
    with idempotent(request):
        coins = coins_typed(member, values["money"])
        creation.copy_in(member, character, form.paper(), xp=values["xp"] or 0, sides=sides, coins=coins)
    return redirect_to(request, character.get_absolute_url())
