"""Makes a fighter from a character's sheet, and says what goes back to the sheet."""

from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, cast

from combat.old_world.rules.commands import Changes
from combat.old_world.rules.fighter import MAX_ARMOUR, MAX_ATTACKS, Arm, Armour, Fighter, Knack, Mount, Profile
from combat.old_world.rules.other_actions import HEALING_DRAUGHT, POULTICE
from combat.old_world.rules.targets import characteristic_knacks, core_knack, knack_in
from common.phrases import Name, Phrase
from economy.old_world.rules.burden import SHIELD_CASTING, Burden
from sheets.old_world.rules.casting import INGREDIENT, PENALTIES, plain_key
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.effects import ZONE_OF, Zone
from sheets.old_world.rules.entries import CHARACTERISTICS
from sheets.old_world.rules.profile import Profile as Sheet
from sheets.old_world.rules.wounds import INSANITY_LIMIT, MAX_POINTS, MAX_WOUNDS, Body

MOST = {"attacks": MAX_ATTACKS, "movement": MAX_POINTS, "magic": MAX_POINTS}


def _name(label: object) -> str:
    """Names a weapon without its make. A catalogue's name stays in English, to be translated for each reader."""
    if isinstance(label, Phrase):
        return _name(dict(label.values).get("thing", label.template))
    return (label.text if isinstance(label, Name) else str(label))[:120]


def _arms(burden: Burden) -> dict[str, Arm]:
    return {
        arm.key: Arm(name=_name(arm.label), weapon=arm.weapon, to_hit=arm.to_hit, first_round=arm.first_round)
        for arm in burden.arms
    }


def _knacks(character: Sheet, talents: tuple[str, ...]) -> dict[str, Knack]:
    return dict(_own_knacks(character.book, tuple(character.sheet.known("skill")), tuple(character.talents), talents))


@lru_cache(maxsize=200)
def _own_knacks(
    book: Compendium, skills: tuple[str, ...], families: tuple[str, ...], talents: tuple[str, ...]
) -> dict[str, Knack]:
    """Returns his figures for the skills that differ from the core book's."""
    known = {key: book.talents[key] for key in families}
    found = {plain_key(key): knack_in(book, key, known) for key in (*skills, *book.basic_skills)}
    own = {key: knack for key, knack in found.items() if knack != core_knack(key, talents)}
    return own | characteristic_knacks(book, known)


def profile_of(character: Sheet, burden: Burden) -> Profile:
    sheet, steed = character.sheet, burden.mount
    talents = tuple(sorted(map(plain_key, sheet.known("talent"))))
    held = [arm for arm in (burden.main_hand, burden.off_hand) if arm]
    worn = burden.casting_penalty - SHIELD_CASTING * any(arm.weapon.shield for arm in held)
    used = {key for arm in burden.arms if arm.weapon.missile for key in arm.weapon.missile.ammunition}
    figures: dict[str, Any] = {
        key: max(0, min(character.unhurt(key).total, MOST.get(key, MAX_WOUNDS))) for key in CHARACTERISTICS
    }
    # A weapon for both hands is the main hand's, wherever the kit has it.
    both = next((arm.key for arm in held if arm.weapon.hands == 2), None)
    return Profile(
        **figures | vars(replace(sheet.body, mount_lost=steed.wounds_lost if steed else 0)),
        armour=Armour(**{zone: min(MAX_ARMOUR, points) for zone, points in burden.armour.items()}),
        wears=next(kind for kind, penalty in PENALTIES.items() if penalty <= worn),
        skills={plain_key(key): sheet.mastery(key) for key in sorted(sheet.known("skill"))},
        talents=talents,
        weapon=both or (burden.main_hand.key if burden.main_hand else None),
        off_hand=burden.off_hand.key if burden.off_hand and not both else None,
        arms={arm.key: arm.count for arm in burden.arms},
        supplies={key: count for key, count in burden.supplies.items() if key in (*used, HEALING_DRAUGHT, POULTICE)}
        # A caster's count is there even at nought: with none, as in older fights, ingredients are not counted.
        | ({INGREDIENT: burden.supplies.get(INGREDIENT, 0)} if figures["magic"] or character.spells else {}),
        mount=Mount(name=_name(steed.label), movement=steed.load.movement) if steed else None,
        mounted=burden.ridden is not None,
        overload=min(MAX_POINTS, burden.load.lost),
        excess_load=min(MAX_POINTS, max(0, -character.unhurt("movement").total)),
        sanity=min(MAX_POINTS, character.insanity_limit - INSANITY_LIMIT),
        knacks=_knacks(character, talents),
        weapons=_arms(burden),
        spells=character.spells,
    )


def changes_between(old: Profile, new: Profile) -> Changes:
    """Returns what an override must set for a sheet's change to reach the fight."""
    names = (each.name for each in fields(Profile))
    changes = {name: getattr(new, name) for name in names if getattr(new, name) != getattr(old, name)}
    # These only hold together.
    if changes.keys() & {"weapon", "off_hand", "arms"}:
        changes |= {"weapon": new.weapon, "off_hand": new.off_hand, "arms": new.arms}
    return cast(Changes, changes)


def body_for_sheet(fighter: Fighter) -> Body:
    """Returns his body without the damage to armour, which the inventory keeps: see `dents`."""
    return fighter.body.rid_of("dented")


def dents(fighter: Fighter) -> list[Zone]:
    return [ZONE_OF[effect.location] for effect in fighter.effects if effect.kind == "dented" and effect.location]
