"""The loot of a finished fight."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.access import require_gm
from campaigns.models import Member
from combat.games import game_of
from combat.models import Encounter, Loot, Step
from combat.services.steps import changing
from common.errors import Refusal
from common.phrases import Text, phrase
from economy.models import Entry
from economy.price_list import measures_of
from economy.rules.dealings import Dealing
from economy.rules.money import Coins
from economy.rules.packing import received
from economy.rules.things import Thing
from economy.services.transaction import inventory_transaction


@dataclass(frozen=True)
class Spoil:
    mark: str
    owner: str
    thing: Thing
    label: Text


def characters_of(encounter: Encounter) -> set[str]:
    return set(Step.objects.values_list("sheets", flat=True).get(version=encounter.version))


def marks_taken(encounter: Encounter) -> set[str]:
    looted = encounter.loot.select_related("entry__reversal")
    return {mark for loot in looted if not loot.entry.latest_in_chain.dealing.reversal for mark in loot.taken}


def spoils_of(encounter: Encounter) -> list[Spoil]:
    """Lists what is left on the dead, unconscious and surrendered foes. Characters keep their things."""
    fight, characters, measures = encounter.fight, characters_of(encounter), measures_of(encounter.campaign)
    found = game_of(encounter).spoils(fight, characters, measures.goods)
    taken = marks_taken(encounter)
    return [Spoil(mark, owner, thing, measures.counted(thing)) for mark, owner, thing in found if mark not in taken]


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
        things = [*(each.thing for each in spoils), *(Thing(key=coin, count=count) for coin, count in coins if count)]
        for thing in things:
            inventories[inventories.pot_id] = received(inventories[inventories.pot_id], [[thing]])
        entry = inventories.enter(Dealing(kind="add", reason=encounter.name))
        encounter.loot.create(taken=[each.mark for each in spoils], entry=entry)


def check_still_there(entry: Entry) -> None:
    """Refuses to reinstate a ledger entry whose loot has been taken again since it was reversed."""
    for each in Loot.objects.filter(entry=entry).select_related("encounter"):
        if marks_taken(each.encounter) & set(each.taken):
            raise Refusal(phrase("Some of that loot has been taken again since."), "ledger")
