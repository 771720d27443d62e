"""The page that follows a fight, and its loot."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Subquery, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import require_gm, signed_in
from campaigns.hooks import Frame, implementing
from campaigns.live.feeds import Feed
from campaigns.live.streaming import open_stream
from campaigns.log import Log
from campaigns.models import Campaign, Member
from campaigns.responses import htmx_ok, idempotent
from combat.access import encounter_for, encounter_to_run
from combat.games import game_of
from combat.hooks import FightHooks
from combat.models import Encounter, Loot, state_at
from combat.services.steps import changing
from common.errors import Refusal
from common.phrases import Text, phrase, signed
from economy.games import measures_of
from economy.models import Entry
from economy.rules.kit import Thing
from economy.rules.ledger import Dealing
from economy.rules.money import Coins
from economy.rules.packing import received
from economy.services.money import coins_typed
from economy.services.parcels import coin_stacks, rolled_things
from economy.services.transaction import inventory_transaction
from sheets.downtime.pages import cards, reader
from sheets.games import game_of as sheets_game_of


@dataclass(frozen=True)
class Spoil:
    mark: str
    owner: str
    # One thing, or a parcel whose dice are yet to be rolled.
    thing: Thing | str
    label: Text


def characters_of(encounter: Encounter) -> set[str]:
    return set(state_at(encounter.version).sheets)


def marks_taken(encounter: Encounter) -> set[str]:
    looted = encounter.loot.select_related("entry__reversal")
    return {mark for loot in looted if not loot.entry.latest_in_chain.dealing.reversal for mark in loot.taken}


def _parcels(encounter: Encounter) -> Iterator[Spoil]:
    """Lists the loot that the GM has prepared on kinds of foe, and on other apps' fighters."""
    characters, kinds = characters_of(encounter), encounter.campaign.foes.exclude(loot="").order_by("-retired")
    beaten = (it for it in encounter.fight.fighters if it.id not in characters and not it.fighting)
    # One who is up but no longer stands on the map has fled.
    fallen = [it for it in beaten if it.state != "up" or it.stands]
    by_name = dict(kinds.values_list("name", "loot"))
    own = {key: text for app in implementing(FightHooks) for key, text in app.parcels(encounter, fallen).items()}
    for fighter in fallen:
        if text := own.get(fighter.id, by_name.get(fighter.name)):
            yield Spoil(fighter.id, fighter.label, text, text)


def spoils_of(encounter: Encounter) -> list[Spoil]:
    """Lists what is left on the dead, unconscious and surrendered foes. Characters keep their things."""
    fight, characters, measures = encounter.fight, characters_of(encounter), measures_of(encounter.campaign)
    found = game_of(encounter).spoils(fight, characters, measures.goods)
    arms = (Spoil(mark, owner, thing, measures.counted(thing)) for mark, owner, thing in found)
    taken = marks_taken(encounter)
    return sorted((it for it in (*arms, *_parcels(encounter)) if it.mark not in taken), key=lambda it: it.owner)


def arms_taken_from(campaign: Campaign, fighter_id: str) -> list[Text]:
    """Names the weapons and supplies that the party has taken from a fighter, in any fight."""
    names = list[Text]()
    for loot in Loot.objects.filter(encounter__campaign=campaign).order_by("id"):
        marks = {mark for mark in loot.taken if mark.startswith(f"{fighter_id}:")}
        if marks and not loot.entry.latest_in_chain.dealing.reversal:
            measures = measures_of(campaign)
            found = game_of(campaign).spoils(loot.encounter.fight, set(), measures.goods)
            names += [measures.counted(thing) for mark, _owner, thing in found if mark in marks]
    return names


def take_loot(gm: Member, encounter: Encounter, marks: Collection[str], coins: Coins) -> None:
    """Moves the ticked things and the coins into the party's pot."""
    with changing(require_gm(gm), encounter), inventory_transaction(gm) as inventories:
        if encounter.stage != "over":
            raise Refusal(phrase("The fight is not over."), "stages")
        spoils = [each for each in spoils_of(encounter) if each.mark in marks]
        if len(spoils) < len(set(marks)):
            raise Refusal(phrase("Some of that has been taken already, so nothing was done. Look again."), "stale")
        if not (spoils or coins):
            raise Refusal(phrase("Tick something to take, or say what coins are found."))
        things = list[Thing]()
        for found in (each.thing for each in spoils):
            things += rolled_things(gm, found, inventories.measures) if isinstance(found, str) else [found]
        for thing in (*things, *coin_stacks(coins)):
            inventories[inventories.pot_id] = received(inventories[inventories.pot_id], [[thing]])
        entry = inventories.enter(Dealing(kind="add", reason=encounter.name))
        encounter.loot.create(taken=[each.mark for each in spoils], entry=entry)
        for app in implementing(FightHooks):
            app.on_looted(encounter, marks, entry)


def check_still_there(entry: Entry) -> None:
    """Refuses to reinstate a ledger entry whose loot has been taken again since it was reversed."""
    for each in Loot.objects.filter(entry=entry).select_related("encounter"):
        if marks_taken(each.encounter) & set(each.taken):
            raise Refusal(phrase("Some of that loot has been taken again since."), "ledger")


def _awards(encounter: Encounter, ids: set[str]) -> list[tuple[str, str]]:
    """Sums each character's XP or points since the fight first ended."""
    ledger = sheets_game_of(encounter.game).ledger
    ended = encounter.steps.filter(stage="over").order_by("id").values("created")[:1]
    rows = ledger.objects.filter(character__in=ids, kind=ledger.Kind.AWARD, created__gte=Subquery(ended))
    sums = rows.values_list("character", "character__name").annotate(Sum("amount")).order_by("character__created")
    return [(name, signed(amount)) for _id, name, amount in sums if amount]


@dataclass(frozen=True)
class AftermathFeed(Feed):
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
                "cards": cards(member, ids, only_usable=True),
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
