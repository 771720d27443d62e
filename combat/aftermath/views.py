"""The page that follows a fight."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Subquery, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import signed_in
from campaigns.hooks import Frame
from campaigns.live.streaming import open_stream
from campaigns.log import Log
from campaigns.responses import htmx_ok, idempotent
from combat.access import encounter_for, encounter_to_run
from combat.aftermath.spoils import characters_of, spoils_of, take_loot
from combat.games import game_of
from combat.models import Encounter
from common.phrases import phrase, signed
from economy.services.money import coins_typed
from sheets.downtime.pages.care import cards, reader
from sheets.games import game_of as sheets_game_of


def _awards(encounter: Encounter, ids: set[str]) -> list[tuple[str, str]]:
    """Sums each character's XP or points since the fight first ended."""
    ledger = sheets_game_of(encounter.game).ledger
    ended = encounter.steps.filter(stage="over").order_by("id").values("created")[:1]
    rows = ledger.objects.filter(character__in=ids, kind=ledger.Kind.AWARD, created__gte=Subquery(ended))
    sums = rows.values_list("character", "character__name").annotate(Sum("amount")).order_by("character__created")
    return [(name, signed(amount)) for _id, name, amount in sums if amount]


@dataclass(frozen=True)
class AftermathFeed:
    campaign_id: str
    member_id: str
    encounter_id: str

    def frame(self) -> Frame:
        member = reader(self.member_id)
        encounter = get_object_or_404(Encounter.objects.select_related("campaign"), pk=self.encounter_id)
        context: dict[str, Any] = {"encounter": encounter, "member": member}
        if encounter.stage == "over":
            ids = characters_of(encounter)
            party = member.campaign.characters.in_the_party().filter(pk__in=ids).briefly()
            context |= {
                "sheets": sheets_game_of(member.campaign),
                "cards": cards(member, ids),
                "awards": _awards(encounter, ids),
                "recovered": game_of(encounter).recovered(encounter, ids),
                "spoils": spoils_of(encounter) if member.leads else [],
                "living": [each for each in party if not each.is_dead] if member.leads else [],
            }
        return {
            "aftermath": render_to_string("combat/aftermath/aftermath.html", context),
            "log": Log(self.campaign_id, member.is_gm).latest(12),
        }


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
    with idempotent(request):
        coins = coins_typed(gm, request.POST.get("amount", ""))
        take_loot(gm, encounter, set(request.POST.getlist("spoil")), coins)
    return htmx_ok(text=phrase("It is in the party’s pot."), used=["amount"])
