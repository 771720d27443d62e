"""The view that only an Old World encounter has, with its address under it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from campaigns.access import signed_in
from campaigns.responses import cleaned, htmx_ok, idempotent
from combat.access import encounter_to_run
from combat.old_world.forms.rulings import RULINGS
from combat.old_world.rules.game import ENGINE
from combat.services.given import Given
from combat.services.playing import play


@signed_in
@require_POST
def ruling(request: HttpRequest, encounter_id: str, fighter_id: str, kind: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    fight = encounter.fight_in(ENGINE)
    if kind not in RULINGS:
        raise Http404
    form = RULINGS[kind](request.POST)
    given = Given(typed=cleaned(form).get("die", ""))
    with idempotent(request):
        play(gm, encounter, form.command(fighter_id, fight.round), given=given)
    return htmx_ok()


urlpatterns = [path("fighters/<slug:fighter_id>/rulings/<slug:kind>/", ruling, name="ruling")]
