from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import signed_in
from campaigns.models import Member
from combat.access import encounter_for
from combat.desks import DESKS
from combat.review.pages import Review
from combat.rules.battlefield import BRUSHES


def _review(request: HttpRequest, encounter_id: str) -> tuple[Member, Review]:
    member, encounter = encounter_for(request, encounter_id)
    return member, Review(encounter, gm=member.is_gm and request.GET.get("as") != "player")


@signed_in
@require_safe
def page(request: HttpRequest, encounter_id: str) -> HttpResponse:
    member, review = _review(request, encounter_id)
    context: dict[str, object] = {"member": member, "encounter": review.encounter}
    if not review.moments:
        return render(request, "combat/review/none.html", context)
    step = review.step_from(request.GET.get("step", ""))
    context |= {
        "base": f"{DESKS[review.encounter.game].TEMPLATES}/page.html",
        "as_player": member.is_gm and not review.gm,
        "review": review,
        "step": step,
        "brushes": BRUSHES,
        "frame": review.frame(step),
    }
    return render(request, "combat/review/page.html", context)


@signed_in
@require_safe
def step(request: HttpRequest, encounter_id: str) -> HttpResponse:
    _member, review = _review(request, encounter_id)
    if not review.moments:
        raise Http404
    frame = review.frame(review.step_from(request.GET.get("step", "")))
    return JsonResponse({key: part if isinstance(part, str) else "".join(part.values()) for key, part in frame.items()})
