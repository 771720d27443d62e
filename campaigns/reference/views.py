from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import member_of, public, signed_in
from campaigns.models import game_choices
from campaigns.reference.reading import Reading
from campaigns.responses import is_htmx
from common.games import FOLDERS
from common.web.languages import MAX_QUERY


def reference(request: HttpRequest, reading: Reading, **context: object) -> HttpResponse:
    """Shows the whole reference, the results of a search, or the one rule that a dialog asks for."""
    if key := request.GET.get("rule"):
        return render(request, "campaigns/reference/rule.html", {"rule": reading.rule(key), "key": key})
    query = request.GET.get("q", "")[:MAX_QUERY].strip()
    context |= {"reading": reading, "query": query, "max_query": MAX_QUERY, "found": query and reading.found(query)}
    if is_htmx(request):
        return render(request, "campaigns/reference/body.html", context)
    context |= {
        "frame": "campaigns/frame.html" if "member" in context else "campaigns/reference/frame.html",
        "game": dict(game_choices()).get(reading.game),
        "games": game_choices(),
    }
    return render(request, "campaigns/reference/page.html", context)


@signed_in
@require_safe
def of_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    return reference(request, Reading(member.campaign.game, member.campaign), member=member)


@public
@require_safe
def of_game(request: HttpRequest, game: str = "") -> HttpResponse:
    if game and game not in FOLDERS:
        raise Http404
    return reference(request, Reading(game))
