from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import signed_in
from campaigns.models import Game, Member
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.access import encounter_to_play, own_fighters
from combat.desks import DESKS
from combat.models import Encounter
from combat.odds.drawing import drawn
from combat.odds.menu import may_see
from combat.rules.outcomes import la_rochelle, old_world
from combat.rules.outcomes.chart import Chart

CHARTS: dict[str, Callable[[Any, Any], Chart | None]] = {
    Game.LA_ROCHELLE: la_rochelle.chart_of,
    Game.OLD_WORLD: old_world.chart_of,
}


def _drawn(request: HttpRequest, member: Member, encounter: Encounter) -> dict[str, Any]:
    """From the fight as this member sees it, so that no figure can tell what is hidden."""
    fight, fields = encounter.fight_for(gm=member.is_gm), request.GET.copy()
    if not may_see(member, fight):
        raise Refusal(phrase("The GM has turned the charts off."), "charts")
    fields["command"] = fields.get("chart", "")
    commands = DESKS[encounter.game].read_commands(fields)
    if not (member.is_gm or {vars(each).get("by") for each in commands} <= own_fighters(member, fight)):
        raise PermissionDenied
    if (chart := CHARTS[encounter.game](fight, commands)) is None:
        raise Refusal(phrase("That strikes no blow just now, so it has no chart."), "charts")
    return drawn(chart) | {"target": fight.find(chart.target)}


@signed_in
@require_safe
def chart(request: HttpRequest, encounter_id: str) -> HttpResponse:
    member, encounter = encounter_to_play(request, encounter_id)
    try:
        context = _drawn(request, member, encounter)
    except Refusal as refusal:
        context = {"why_not": refusal.cited}
    return render(request, "combat/odds/chart.html", context)
