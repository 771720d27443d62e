"""What lies on the field when a fight is over."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from campaigns.access import require_gm
from campaigns.models import Member
from combat.la_rochelle.rules import fight as la_rochelle
from combat.models import Encounter, Loot, Step, fight_at
from combat.old_world.rules import fight as old_world
from combat.services.steps import changing
from common.errors import Refusal
from common.phrases import Text, phrase
from economy.la_rochelle.rules.weapons import FISTS, SHIELD
from economy.models import Entry
from economy.old_world.rules.loot import unlisted_weapon
from economy.price_list import measures_of
from economy.rules.dealings import Dealing
from economy.rules.goods import CRAFT_TO_HIT, CRAFTS, MAX_NAME, Catalogue, Craft, Goods
from economy.rules.money import WORTH, Coins
from economy.rules.packing import received
from economy.rules.things import MAX_COUNT, PLACE, Thing
from economy.services.transaction import inventory_transaction


@dataclass(frozen=True)
class Spoil:
    mark: str
    owner: str
    thing: Thing
    label: Text


def _la_rochelle(fight: la_rochelle.Fight, characters: set[str]) -> Iterator[tuple[str, str, Thing]]:
    """Its things have no catalogue, so each goes by its name in the looter's language."""
    for fighter in fight.fighters:
        if fighter.id not in characters and not fighter.fighting and fighter.left != "fled":
            for key, count in Counter(filter(None, (fighter.weapon, fighter.off_hand, fighter.spare))).items():
                if key != FISTS and (key != SHIELD or fighter.shield > 0):
                    name = phrase("Shield") if key == SHIELD else fight.weapons[key].label
                    yield f"{fighter.id}:{key}", fighter.label, Thing(own=Goods(name=str(name)), count=count)


def _thing(fight: old_world.Fight, goods: Catalogue, key: str, count: int) -> Thing | None:
    """A weapon that the price list lacks keeps the figures that it had in the fight."""
    kind, make, name = [*key.split(":", 2), "", ""][:3]
    kind, arm = "spear" if kind == "spear-thrown" else kind, fight.weapons.get(key)
    craft: Craft = next((each for each in CRAFTS if each == make), "common")
    if kind in goods and (goods[kind].weapon or not arm):
        return Thing(key=kind, count=count, craft=craft, name=name[:MAX_NAME])
    if not arm or kind == "horns":
        return None
    # A fight file may call its weapon by a key that means something else in a kit.
    kind = f"looted-{kind}" if kind in (*goods, *WORTH, PLACE, "") else kind
    craft = next((each for each, bonus in CRAFT_TO_HIT.items() if bonus and bonus == arm.to_hit), craft)
    return Thing(key=kind, own=unlisted_weapon(arm.name, arm.weapon, arm.first_round), count=count, craft=craft)


def _old_world(fight: old_world.Fight, characters: set[str], goods: Catalogue) -> Iterator[tuple[str, str, Thing]]:
    for fighter in fight.fighters:
        if fighter.id not in characters and not fighter.fighting and fighter.gone != "fled":
            for key, count in ((fighter.arms or Counter(fighter.held)) | (fighter.supplies or {})).items():
                if count and (thing := _thing(fight, goods, key, min(count, MAX_COUNT))):
                    yield f"{fighter.id}:{key}", fighter.label, thing


def characters_of(encounter: Encounter) -> set[str]:
    return set(Step.objects.values_list("sheets", flat=True).get(version=encounter.version))


def marks_taken(encounter: Encounter) -> set[str]:
    looted = encounter.loot.select_related("entry__reversal")
    return {mark for loot in looted if not loot.entry.latest_in_chain.dealing.reversal for mark in loot.taken}


def spoils_of(encounter: Encounter) -> list[Spoil]:
    """Those of the dead, the senseless and the surrendered that have not been taken. A character's stay his own."""
    fight, characters, measures = encounter.fight, characters_of(encounter), measures_of(encounter.campaign)
    if isinstance(fight, old_world.Fight):
        found = _old_world(fight, characters, measures.goods)
    else:
        found = _la_rochelle(fight, characters) if isinstance(fight, la_rochelle.Fight) else iter(())
    taken = marks_taken(encounter)
    return [Spoil(mark, owner, thing, measures.counted(thing)) for mark, owner, thing in found if mark not in taken]


def recovered(encounter: Encounter) -> list[tuple[str, Text, int, int]]:
    """For each character: what he had shot or thrown, how many he found, and of how many."""
    fight, characters = encounter.fight, characters_of(encounter)
    last = encounter.steps.filter(stage="fighting").order_by("id").values_list("version", flat=True).last()
    before = fight_at(last, gm=True) if last else None
    if not (isinstance(fight, old_world.Fight) and isinstance(before, old_world.Fight)):
        return []
    goods, rows = measures_of(encounter.campaign).goods, []
    for was in (each for each in before.fighters if each.id in characters):
        now = fight.find(was.id) or was
        had, has = (Counter(each.arms) + Counter(each.supplies) for each in (was, now))
        for key, count in was.strewn.items():
            label: Text = before.weapons[key].label if key in before.weapons else goods[key].label
            rows.append((was.label, label, has[key] - had[key], count))
    return rows


def loot(gm: Member, encounter: Encounter, marks: Collection[str], coins: Coins) -> None:
    """Into the party's pot, from which it can be split and handed out."""
    with changing(require_gm(gm), encounter), inventory_transaction(gm) as desk:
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
