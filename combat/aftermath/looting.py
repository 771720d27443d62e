from collections.abc import Collection

from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.aftermath.spoils import marks_taken, spoils_of
from combat.models import Encounter, Loot
from combat.services.steps import changing
from economy.models import Entry
from economy.rules.dealings import Dealing
from economy.rules.money import Coins
from economy.rules.packing import received
from economy.rules.things import Thing
from economy.services.desk import at_desk


def loot(gm: Member, encounter: Encounter, marks: Collection[str], coins: Coins) -> None:
    """Into the party's pot, from which it can be split and handed out."""
    with changing(require_gm(gm), encounter), at_desk(gm) as desk:
        if encounter.stage != "over":
            raise Refusal(phrase("The fight is not over."), "stages")
        spoils = [each for each in spoils_of(encounter) if each.mark in marks]
        if len(spoils) < len(set(marks)):
            raise Refusal(phrase("Some of that has been taken already, so nothing was done. Look again."), "stale")
        if not (spoils or coins):
            raise Refusal(phrase("Tick something to take, or say what coins are found."))
        things = [*(each.thing for each in spoils), *(Thing(key=coin, count=count) for coin, count in coins if count)]
        for thing in things:
            desk[desk.pot_id] = received(desk[desk.pot_id], [[thing]])
        entry = desk.enter(Dealing(kind="add", reason=encounter.name))
        encounter.loot.create(taken=[each.mark for each in spoils], entry=entry)


def check_still_there(entry: Entry) -> None:
    """Loot that was put back may have been taken by another row since."""
    for each in Loot.objects.filter(entry=entry).select_related("encounter"):
        if marks_taken(each.encounter) & set(each.taken):
            raise Refusal(phrase("Some of that loot has been taken again since."), "ledger")
