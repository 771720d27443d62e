"""Random characters, with any kit and in any state, made through the real services."""

from contextlib import suppress
from dataclasses import replace

from common.errors import Refusal
from economy.access import kits_of
from economy.la_rochelle.rules.weapons import CATALOGUE
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.services.kits import Trapping, give_starting_kit
from economy.rules.kit import RIDDEN
from economy.rules.money import Coins
from economy.services import things
from sheets import services
from sheets.downtime import services as downtime_services
from sheets.la_rochelle import services as la_rochelle_services
from sheets.la_rochelle.rules.profile import Horse, Profile
from sheets.models import Character
from sheets.old_world.equipped import equipped_character
from sheets.old_world.rules.adventurer import CareerRecord
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.services import advancement, compendium, creation, harm
from sheets.old_world.stored import compendium_of
from tests.support.people import fresh

NAMES = ["Greta", "Фёдор «Ёж»", "d'Artagnan / jr.", "<b>Ada</b> & co", "=1+1", "{name} 100%", "Ж" * 60]
WEAPONS = [key for key, goods in GOODS.items() if goods.weapon]
ARMOUR = [key for key, goods in GOODS.items() if goods.armour]
KITS = {
    "none": lambda random: [],
    "only a bow": lambda random: [Trapping("bow"), Trapping("arrow", 5)],
    "best and poor": lambda random: [
        Trapping(key, craft=random.choice(["best", "poor"]))
        for key in ("hand-weapon", *random.sample(WEAPONS, 2), *random.sample(ARMOUR, 2))
    ],
    "overloaded": lambda random: [Trapping("full-plate"), Trapping("great-weapon", 9), Trapping("chest", 3)],
    "mounted": lambda random: [Trapping("destrier"), Trapping("saddle"), Trapping("lance")],
    "anything": lambda random: [
        Trapping(key, random.choice([1, 1, 7])) for key in random.sample(sorted(GOODS), 12) if not GOODS[key].is_service
    ],
}
STATES = ("unfinished", "well", "at 0 Wounds", "dead", "retired", "withdrawn career")


def kit_of(character):
    return kits_of(character.campaign, [character.inventory_id])[character.inventory_id]


def equip(gm, character, kit, random):
    if marks := [each.mark for each in kit_of(character).things if not each.is_place]:
        things.discard(gm, character.inventory_id, marks)
    if trappings := KITS[kit](random):
        give_starting_kit(
            gm, character.inventory_id, trappings, Coins(gold=random.randint(0, 40), bronze=random.randint(0, 9))
        )
    if kit == "mounted":
        horse = next(each for each in kit_of(character).things if each.key == "destrier")
        things.move(gm, character.inventory_id, [horse.mark], RIDDEN, overrule=True)


def offered_careers(gm):
    withdrawn = compendium_of(gm.campaign_id).withdrawn
    return [key for key in CORE.careers if ("careers", key) not in withdrawn]


def adventurer(gm, player, race, career, kit, state, random):
    """He starts in a random career of his race, and `career` is his second."""
    character = services.create(player, random.choice(NAMES))
    first = random.choice([key for key in offered_careers(gm) if may_start_as(race, CORE.careers[key])])
    steps = [
        lambda: creation.choose(player, character, {"race": race, "career": first}),
        lambda: creation.throw(player, character),
        lambda: creation.choose_the_rest(player, character),
        lambda: creation.finish(player, character),
    ]
    for step in steps[: random.randrange(len(steps)) if state == "unfinished" else None]:
        step()
    if state == "unfinished":
        return character
    character.refresh_from_db()
    if career != first:
        character.sheet = replace(character.sheet, careers=(*character.sheet.careers, CareerRecord(career=career)))
        character.save()
    advancement.award(gm, [character.pk], 900, "Valour")
    for key in random.sample(sorted(CORE.careers[career].scheme), 2):
        with suppress(Refusal):
            advancement.buy(player, character, "advance", key, 1)
    equip(gm, character, kit, random)
    wounds = equipped_character(character.campaign, fresh(character)).profile.value("wounds")
    if state in ("at 0 Wounds", "dead"):
        harm.take_damage(gm, character, harm.Blow(damage=wounds, with_die=False, toughness=False, armour=False))
    if state == "dead":
        harm.face_death(gm, character, "A falling wall")
        if not fresh(character).sheet.body.dead:
            harm.meet_fate(player, character, spend=False)
    elif state == "retired":
        downtime_services.set_status(player, character, Character.Status.RETIRED)
    elif state == "withdrawn career":
        compendium.set_offered(gm, "careers", career, offered=False)
    return character


def may_start_as(race, career):
    allowed = [each for each in (career.only, career.only_as_first) if each]
    return not career.advanced and race not in career.barred and all(race in each for each in allowed)


def soldier(gm, player, state, random):
    character = services.create(player, random.choice(NAMES))
    if state == "unfinished":
        return character
    weapon = random.choice(sorted(CATALOGUE))
    character.sheet = Profile(
        max_health=6,
        health={"at 0 Wounds": 0, "dead": -2}.get(state, random.randint(1, 6)),
        **{stat: random.randint(3, 9) for stat in ("melee", "shooting")},
        **{stat: random.randint(0, 3) for stat in ("riding", "literacy", "piety", "armour")},
        **{limb: random.choice([0, 0, 2]) for limb in ("weapon_arm_wounds", "off_arm_wounds", "leg_wounds")},
        weapon=weapon,
        off_hand=random.choice([None, "shield"]) if not CATALOGUE[weapon].both_hands else None,
        spare=random.choice([None, *sorted(CATALOGUE)]),
        horse=random.choice([None, Horse(), Horse(health=0, armour=2)]),
    )
    character.save()
    la_rochelle_services.award(gm, character, 30, "Valour")
    if state == "retired":
        downtime_services.set_status(player, character, Character.Status.RETIRED)
    return character
