from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import signed_in
from campaigns.live.opening import open_stream
from campaigns.replies import done, once
from campaigns.rules.phrases import phrase
from combat.access import encounter_for, encounter_to_run
from combat.aftermath import looting
from combat.aftermath.page import AftermathFeed
from economy.services.rolls import coins_typed


@signed_in
@require_safe
def page(request: HttpRequest, encounter_id: str) -> HttpResponse:
    member, encounter = encounter_for(request, encounter_id)
    frame = AftermathFeed(member.campaign_id, member.pk, encounter.pk).frame()
    return render(request, "combat/aftermath/page.html", {"member": member, "encounter": encounter, "frame": frame})


@signed_in
@require_safe
def stream(request: HttpRequest, encounter_id: str) -> HttpResponse:
    member, encounter = encounter_for(request, encounter_id)
    return open_stream(request, AftermathFeed(member.campaign_id, member.pk, encounter.pk), member)


@signed_in
@require_POST
def loot(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    with once(request):
        coins = coins_typed(gm, request.POST.get("amount", ""))
        looting.loot(gm, encounter, set(request.POST.getlist("spoil")), coins)
    return done(text=phrase("It is in the party’s pot."), used=["amount"])
