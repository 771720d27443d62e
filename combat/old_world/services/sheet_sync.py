"""Keeps an Old World fight in agreement with its characters' sheets and kits, both ways.

A step remembers each character as the fight believes his sheet to be. Where the fighter differs from that, the sheet
is written to; where the sheet does, the fight gets an override.
"""

from collections import Counter
from dataclasses import replace
from typing import Any, cast

from campaigns.models import Campaign, Member
from combat.games import SheetSync
from combat.models import Encounter
from combat.old_world.rules.commands import AnyCommand, Changes, Override
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import BODY_FIELDS, Armour, Fighter, Profile
from combat.old_world.rules.game import ENGINE
from combat.old_world.rules.sheet import MOST, body_for_sheet, changes_between, dents, profile_of
from combat.old_world.services import deltas
from combat.old_world.services.bestiary import PROFILE
from combat.old_world.services.deltas import SheetDelta, delta_between, refunded
from combat.services.conditions import condition_commands, lasting
from combat.services.seats import Known, Written, characters_in
from common.codec import Codec
from economy.old_world.rules import wearing
from economy.old_world.rules.armour import LOCATIONS, Location
from economy.rules.kit import Kit
from economy.services.transaction import InventoryTransaction, inventory_transaction
from sheets.models import Character, SkillTest
from sheets.old_world import blows
from sheets.old_world.equipped import equipped_characters, still_being_made
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.characteristics import CHARACTERISTICS
from sheets.old_world.rules.ordeals import between_fights
from sheets.old_world.rules.wounds import MAX_CONDITIONS, MAX_WOUNDS

SHEET_DELTA = Codec[SheetDelta](SheetDelta)
CARRIED = ("weapon", "off_hand", "arms", "supplies", "mounted")


def _as_known(name: str, profile: Profile) -> dict[str, Any]:
    return {"name": name, "profile": PROFILE.dump(profile)}


def _profiles(campaign: Campaign, characters: list[Character]) -> dict[str, Profile]:
    return {
        key: profile_of(each.profile, each.burden) for key, each in equipped_characters(campaign, characters).items()
    }


def _carried_over(old: Profile, new: Profile, fighter: Fighter) -> dict[str, Any]:
    """Returns a sheet's changes, adjusted for what the fight has done to the fighter meanwhile."""
    changes: dict[str, Any] = dict(changes_between(old, new))
    # An advance adds to the GM's override rather than wiping it.
    for key in changes.keys() & set(CHARACTERISTICS):
        value = getattr(fighter, key) + changes[key] - getattr(old, key)
        changes[key] = max(0, min(value, MOST.get(key, MAX_WOUNDS)))
    if "effects" in changes and "armour" not in changes:
        changes["effects"] += tuple(each for each in fighter.effects if each.kind == "dented")
    return changes


def _for_the_sheet(was: Profile, fighter: Fighter | None, *, fights_on: bool) -> Profile:
    """Returns the profile with all that a fight writes to a sheet. The GM's other overrides stay in the fight."""
    body = body_for_sheet(fighter) if fighter else was.body
    body = body if fighter and fights_on else between_fights(body)
    body = replace(body, conditions=lasting(body.conditions))
    carried = {name: getattr(fighter, name) for name in CARRIED if fighter}
    return replace(was, **{name: getattr(body, name) for name in BODY_FIELDS}, **carried)


def _new_dents(before: Fighter | None, fighter: Fighter | None) -> tuple[Location, ...]:
    return tuple((Counter(dents(fighter)) - Counter(dents(before))).elements()) if before and fighter else ()


def _close_tests(entering: set[str]) -> dict[str, str]:
    """Ends the chance to reroll the tests failed before the fight, and returns their ids by character."""
    latest = SkillTest.objects.filter(character__in=entering, fresh=True)
    if closed := dict(latest.values_list("character", "pk")):
        latest.update(fresh=False)
    return closed


def _is_touched(before: Fight, fight: Fight, key: str, known: dict[str, Any]) -> bool:
    old, new, fights_on = before.fighter(key), fight.find(key), fight.stage == "fighting"
    if new == old and fights_on:
        return False
    was = PROFILE.load(known["profile"])
    marked = new is not None and (new.disorders, new.cured) != (old.disorders, old.cured)
    return marked or bool(_new_dents(old, new)) or _for_the_sheet(was, new, fights_on=fights_on) != was


def _write(
    inventories: InventoryTransaction, character: Character, was: Profile, before: Fight, fight: Fight
) -> tuple[SheetDelta, Profile]:
    old, new, sheet = before.find(character.pk), fight.find(character.pk), cast(Adventurer, character.hero)
    profile, dented = _for_the_sheet(was, new, fights_on=fight.stage == "fighting"), _new_dents(old, new)
    disorders = new.disorders - old.disorders if old and new else 0
    character.hero = changed = replace(sheet, body=profile.body, breakdowns=sheet.breakdowns + disorders)
    delta = _note_wounds(character, delta_between(sheet, changed), old, new)
    if new and (dented or any(getattr(was, name) != getattr(new, name) for name in CARRIED)):
        kit, wear = deltas.worn_by(inventories[character.inventory_id], was, new, dented)
        inventories[character.inventory_id], delta = kit, replace(delta, wear=wear)
        profile = replace(profile, armour=_armour_of(kit)) if dented else profile
    return delta, profile


def _note_wounds(character: Character, delta: SheetDelta, old: Fighter | None, new: Fighter | None) -> SheetDelta:
    care = blows.care_of(character)
    if new and new.cured and (delta.is_wound or not (old and old.cured)):
        blows.protect(character, new.body)
    elif delta.is_wound:
        blows.count_blow(character)
    else:
        return delta
    return replace(delta, care=care)


def _armour_of(kit: Kit) -> Armour:
    return Armour(**{location: wearing.points(kit, location) for location in LOCATIONS})


class OldWorldSheetSync(SheetSync):
    def read_sheets(self, characters: list[Character]) -> dict[str, tuple[Profile, dict[str, Any]]]:
        profiles = _profiles(characters[0].campaign, characters)
        if unmade := [each for each in characters if each.pk not in profiles]:
            raise still_being_made(unmade[0])
        return {each.pk: (profiles[each.pk], _as_known(each.name, profiles[each.pk])) for each in characters}

    def overrides(self, encounter: Encounter, fight: Fight, known: Known) -> tuple[list[AnyCommand], Known]:
        overrides, now, characters = (
            list[AnyCommand](),
            dict(known),
            characters_in(encounter, set(known)) if known else [],
        )
        profiles = _profiles(Campaign.objects.get(pk=encounter.campaign_id), characters) if characters else {}
        for character in (each for each in characters if each.pk in profiles):
            was, new = known[character.pk], profiles[character.pk]
            now[character.pk] = _as_known(character.name, new)
            old, fighter = PROFILE.load(was["profile"]), fight.fighter(character.pk)
            changes = _carried_over(old, new, fighter)
            if changes.pop("conditions", None) is not None:
                orders = condition_commands(
                    fighter.id, fighter.conditions, old.conditions, new.conditions, limit=MAX_CONDITIONS
                )
                overrides += ENGINE.commands.read([*orders])
            if character.name != was["name"]:
                changes["name"] = character.name
            if changes:
                overrides.append(Override(do="override", fighter=character.pk, set=cast(Changes, changes)))
        return overrides, now

    def write_sheets(self, encounter: Encounter, fight: Fight, known: Known, member: Member) -> tuple[Written, Known]:
        before, now = encounter.fight_in(ENGINE), dict(known)
        written: Written = {}
        entering = {key for key in known if before.stage != "fighting" or not before.find(key)}
        due = [key for key in known if key in entering or _is_touched(before, fight, key, known[key])]
        if due and "fighting" in (before.stage, fight.stage):
            characters, closed = characters_in(encounter, set(due)), _close_tests(entering)
            with inventory_transaction(member, in_a_fight=True) as inventories:
                for character in characters:
                    delta, profile = _write(
                        inventories, character, PROFILE.load(known[character.pk]["profile"]), before, fight
                    )
                    delta = replace(
                        delta, fights=int(character.pk in entering), closed_test=closed.get(character.pk, "")
                    )
                    character.fights += delta.fights
                    written[character.pk], now[character.pk] = (
                        SHEET_DELTA.dump(delta),
                        _as_known(character.name, profile),
                    )
            Character.objects.bulk_update(characters, ["stored", "recovery", "fights"])
        return written, {key: each for key, each in now.items() if fight.find(key)}

    def take_back(self, encounter: Encounter, written: Written, restored: Known, member: Member) -> None:
        if not written:
            return
        characters = characters_in(encounter, set(written))
        with inventory_transaction(member, in_a_fight=True) as inventories:
            for character in characters:
                delta, sheet = SHEET_DELTA.load(written[character.pk]), cast(Adventurer, character.hero)
                then = PROFILE.load(restored[character.pk]["profile"]).body if character.pk in restored else sheet.body
                character.hero = refunded(sheet, delta, then)
                character.fights -= delta.fights
                if delta.care or delta.is_wound:
                    blows.undo_blow(character, delta.care)
                if delta.closed_test and not character.tests.filter(fresh=True).exists():
                    character.tests.filter(pk=delta.closed_test).update(fresh=True)
                if delta.wear:
                    inventories[character.inventory_id] = deltas.restored(
                        inventories[character.inventory_id], delta.wear
                    )
        Character.objects.bulk_update(characters, ["stored", "recovery", "fights"])

    def can_take_back(self, added: dict[str, Any]) -> bool:
        return bool(SHEET_DELTA.load(added))
