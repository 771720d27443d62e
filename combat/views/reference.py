"""The rules reference as one fight plays by it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaigns.access import public, signed_in
from campaigns.reference.reading import Reading
from campaigns.reference.views import reference
from combat.access import encounter_for
from combat.models import Encounter


def _fight_rules(encounter: Encounter) -> object:
    """Returns the fight's settings, or None while it has not started and follows the campaign's."""
    return encounter.fight.settings if encounter.own_rules or encounter.stage != "muster" else None


@signed_in
@require_safe
def of_encounter(request: HttpRequest, encounter_id: str) -> HttpResponse:
    member, encounter = encounter_for(request, encounter_id)
    reading = Reading(encounter.game, member.campaign, _fight_rules(encounter))
    return reference(request, reading, member=member, encounter=encounter)


@public
@require_safe
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    """Shows the rules to a watcher, who learns nothing of the campaign but this fight's settings."""
    encounter = get_object_or_404(Encounter, watch_token=token)
    reading = Reading(encounter.game, fight_rules=encounter.fight.settings)
    response = reference(request, reading, encounter=encounter, token=token)
    response["X-Robots-Tag"] = "noindex"
    return response
