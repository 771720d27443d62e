"""Keeps an Old World fight in agreement with its characters' sheets and kits, by differences that undo can subtract.

A step remembers each character as the fight believes his sheet to be. Where the fighter differs from that, the sheet
is written to; where the sheet does, the fight gets an override.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from campaigns.models import Campaign, Member
from combat.games import SheetSync
from combat.models import Encounter
from combat.old_world.rules.commands import AnyCommand, Changes, Override
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import BODY_FIELDS, Armour, Fighter, Profile
from combat.old_world.rules.game import ENGINE
from combat.old_world.rules.sheet import MOST, body_for_sheet, changes_between, dents, profile_of
from combat.old_world.services.bestiary import PROFILE
from combat.services.sheets import Known, Written, characters_in
from common.codec import Codec
from economy.old_world.rules import burden
from economy.old_world.rules.burden import arm_key
from economy.rules import animals, load
from economy.rules.goods import LOCATIONS, Location
from economy.rules.item_placement import move, put, split
from economy.rules.kit import HANDS, LOOSE, RIDDEN, Kit, Thing
from economy.rules.ledger import Change, change_between, taken_back
from economy.rules.packing import place_named, stowed
from economy.services.transaction import InventoryTransaction, inventory_transaction
from sheets.models import Character, SkillTest
from sheets.old_world import stored
from sheets.old_world.equipped import equipped_characters, ingredient_keys, still_being_made
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.casting import INGREDIENT
from sheets.old_world.rules.effects import Effect
from sheets.old_world.rules.entries import CHARACTERISTICS
from sheets.old_world.rules.ordeals import between_fights
from sheets.old_world.rules.recovery import Care, injuries_in
from sheets.old_world.rules.wounds import MAX_POINTS, MAX_WOUNDS, Body
from sheets.rules.effects import MAX_EFFECTS, UPGRADES, less


@dataclass(frozen=True, kw_only=True)
class Wear:
    """What one step did to a kit."""

    # Weapons that it left on the ground, or with a minus picked up. They keep their names and notes there.
    thrown: dict[str, int] = field(default_factory=dict)
    spent: Change = field(default_factory=Change)
    dents: tuple[Location, ...] = ()
    # As they were, if it changed them.
    hands: tuple[str | None, str | None] | None = None
    mounted: bool | None = None
    # The id of the animal that it hurt, mounted or dismounted, and the Wounds that it took from it.
    mount: str = ""
    mount_lost: int = 0


def _more(now: Mapping[str, int] | None, was: Mapping[str, int] | None) -> dict[str, int]:
    change = Counter(now)
    change.subtract(was or {})
    return {key: count for key, count in change.items() if count}


def _lying(kit: Kit, key: str) -> list[Thing]:
    ground = (place.id for place in kit.places if not place.name)
    return [each for each in kit.at(*ground) if arm_key(each) == key]


def _laid_down(kit: Kit, key: str) -> Kit:
    on_him = sorted((each for each in kit.carried if arm_key(each) == key), key=lambda each: each.at not in HANDS)
    kit, ground = place_named(kit, "")
    return put(kit, on_him[0], ground.id, 1) if on_him else kit


def _picked_up(kit: Kit, key: str) -> Kit:
    lying = _lying(kit, key)
    return stowed(*split(kit, lying[0], 1)) if lying else kit


def _shifted(kit: Kit, thrown: Mapping[str, int]) -> Kit:
    for key, count in thrown.items():
        for _one in range(abs(count)):
            kit = (_laid_down if count > 0 else _picked_up)(kit, key)
    return kit


def _ridden(kit: Kit, thing_id: str, mounted: bool) -> Kit:
    """Puts the animal first in the kit too, so that it is still the fighter's mount when they are on foot."""
    mount = kit.by_id.get(thing_id) if thing_id else animals.mount_in(kit)
    if mount is None or mount not in kit.following or mount.has_fallen:
        return kit
    kit = replace(kit, things=(mount, *(each for each in kit.things if each.id != mount.id)))
    return move(kit, mount, RIDDEN if mounted else LOOSE)


def _with_mount(kit: Kit, wear: Wear, was: Profile, fighter: Fighter) -> tuple[Kit, Wear]:
    mount = animals.mount_in(kit)
    if mount is None or (was.mounted, was.mount_lost) == (fighter.mounted, fighter.mount_lost):
        return kit, wear
    kit = animals.hurt(kit, mount.id, fighter.mount_lost - was.mount_lost)
    wear = replace(wear, mount=mount.id, mount_lost=kit.by_id[mount.id].wounds_lost - mount.wounds_lost)
    if was.mounted == fighter.mounted:
        return kit, wear
    return _ridden(kit, mount.id, fighter.mounted), replace(wear, mounted=was.mounted)


def worn_by(kit: Kit, was: Profile, fighter: Fighter, dents: tuple[Location, ...]) -> tuple[Kit, Wear]:
    """Applies to a kit what changed between `was` and `fighter`. A fight picks weapons up, but never makes one."""
    thrown, changes = {}, _more(fighter.supplies, was.supplies)
    if INGREDIENT in changes:
        keys = ingredient_keys(kit)
        changes[next((each.key for each in kit.carried if each.key in keys), keys[-1])] = changes.pop(INGREDIENT)
    for key, more in (arms := _more(fighter.arms, was.arms)).items():
        if more > 0:
            thrown[key] = -min(more, sum(each.count for each in _lying(kit, key)))
        else:
            thrown[key] = min(-more, fighter.strewn.get(key, 0))
            changes[key] = more + thrown[key]
    kit = before = _shifted(kit, thrown)
    for key, more in changes.items():
        kit = burden.given_back(kit, key, more) if more > 0 else burden.used_up(kit, key, -more)
    spent = change_between(before, kit)
    for location in dents:
        kit = load.dented(kit, location)
    hands = (
        (was.weapon, was.off_hand) if arms or (was.weapon, was.off_hand) != (fighter.weapon, fighter.off_hand) else None
    )
    kit = burden.with_hands(kit, fighter.weapon, fighter.off_hand) if hands else kit
    return _with_mount(kit, Wear(thrown=thrown, spent=spent, dents=dents, hands=hands), was, fighter)


def restored_kit(kit: Kit, wear: Wear) -> Kit:
    for location in wear.dents:
        kit = load.undented(kit, location)
    kit = _shifted(taken_back(kit, wear.spent), {key: -count for key, count in wear.thrown.items()})
    if wear.hands:
        kit = burden.with_hands(kit, *wear.hands)
    if wear.mount_lost:
        kit = animals.hurt(kit, wear.mount, -wear.mount_lost)
    return kit if wear.mounted is None else _ridden(kit, wear.mount, wear.mounted)


COUNTED = {
    "lost": MAX_WOUNDS,
    "fate": MAX_POINTS,
    "fortune": MAX_POINTS,
    "insanity": MAX_POINTS,
}
STATES = ("dead", "doomed")


@dataclass(frozen=True, kw_only=True)
class SheetDelta:
    added: dict[str, int] = field(default_factory=dict)
    # As they were, if it changed them.
    states: dict[str, bool] = field(default_factory=dict)
    began: tuple[Effect, ...] = ()
    ended: tuple[Effect, ...] = ()
    breakdowns: int = 0
    fights: int = 0
    wear: Wear | None = None
    # His recovery as it was, if the step wounded or cured him.
    care: Care | None = None
    # The latest test on his sheet, if his entering the fight ended the chance to reroll it.
    closed_test: str = ""

    @property
    def is_wound(self) -> bool:
        return self.added.get("lost", 0) > 0 or injuries_in(self.began) > injuries_in(self.ended)


def delta_between(old: Adventurer, new: Adventurer) -> SheetDelta:
    was, now = vars(old.body), vars(new.body)
    return SheetDelta(
        added={name: now[name] - was[name] for name in COUNTED if now[name] != was[name]},
        states={name: was[name] for name in STATES if now[name] != was[name]},
        began=less(new.body.effects, old.body.effects),
        ended=less(old.body.effects, new.body.effects),
        breakdowns=new.breakdowns - old.breakdowns,
    )


def _without(effects: tuple[Effect, ...], began: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Removes the effects that a step began, even if the clock has shortened one or a limb at risk has been lost."""
    changed = less(began, effects)
    lost = tuple(replace(each, kind="maimed") for each in changed if each.kind == "at_risk")
    return tuple(each for each in less(effects, began + lost) if not any(map(each.is_like, changed)))


def _without_consequences(body: Body, delta: SheetDelta, then: Body) -> Body:
    """Removes what a wound has led to since the fight: infection, and bleeding to the point of death."""
    if delta.is_wound and not then.has("infected"):
        body = body.rid_of("infected")
    if any(each.kind == "bleeding" for each in delta.began) and not then.has("bleeding"):
        if body.has("spared") and not then.has("spared") and all(each.kind != "spared" for each in delta.began):
            body = replace(body, fate=min(MAX_POINTS, body.fate + 1)).rid_of("spared")
        if body.has("bleeding"):
            body = replace(body, dead=then.dead, doomed=then.doomed)
    return body


def refunded(sheet: Adventurer, delta: SheetDelta, then: Body) -> Adventurer:
    """Takes a step's changes back from a sheet. `then` is the body as it was before the step."""
    body = _without_consequences(sheet.body, delta, then)
    changes: dict[str, Any] = {
        name: max(0, min(getattr(body, name) - amount, COUNTED[name]))
        for name, amount in delta.added.items()
        if name in COUNTED
    }
    effects = (*_without(body.effects, delta.began), *delta.ended)[-MAX_EFFECTS:]
    if Counter(effects) == Counter(then.effects):
        # In another order they would come back into the fight as an override.
        effects = then.effects
    changes |= delta.states
    body = replace(body, **changes, effects=effects)
    return replace(sheet, body=body, breakdowns=max(0, sheet.breakdowns - delta.breakdowns))


SHEET_DELTA = Codec[SheetDelta](SheetDelta, UPGRADES)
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
    carried = {name: getattr(fighter, name) for name in CARRIED if fighter}
    # A mount that only the GM's override gave is in no kit, so its Wounds stay in the fight.
    body = body if was.mount else replace(body, mount_lost=0)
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
    old, new, sheet = before.find(character.pk), fight.find(character.pk), cast(Adventurer, character.sheet)
    profile, dented = _for_the_sheet(was, new, fights_on=fight.stage == "fighting"), _new_dents(old, new)
    disorders = new.disorders - old.disorders if old and new else 0
    body = replace(profile.body, mount_lost=0)
    character.sheet = changed = replace(sheet, body=body, breakdowns=sheet.breakdowns + disorders)
    delta = _note_wounds(character, delta_between(sheet, changed), old, new)
    if new and (dented or any(getattr(was, name) != getattr(new, name) for name in (*CARRIED, "mount_lost"))):
        kit, wear = worn_by(inventories[character.inventory_id], was, new, dented)
        inventories[character.inventory_id], delta = kit, replace(delta, wear=wear)
        profile = replace(profile, armour=_armour_of(kit)) if dented else profile
    return delta, profile


def _note_wounds(character: Character, delta: SheetDelta, old: Fighter | None, new: Fighter | None) -> SheetDelta:
    care = stored.care_of(character)
    if new and new.cured and (delta.is_wound or not (old and old.cured)):
        stored.protect(character, new.body)
    elif delta.is_wound:
        stored.count_blow(character)
    else:
        return delta
    return replace(delta, care=care)


def _armour_of(kit: Kit) -> Armour:
    return Armour(**{location: load.points(kit, location) for location in LOCATIONS})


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
                delta, sheet = SHEET_DELTA.load(written[character.pk]), cast(Adventurer, character.sheet)
                then = PROFILE.load(restored[character.pk]["profile"]).body if character.pk in restored else sheet.body
                character.sheet = refunded(sheet, delta, then)
                character.fights -= delta.fights
                if delta.care or delta.is_wound:
                    stored.undo_blow(character, delta.care)
                if delta.closed_test and not character.tests.filter(fresh=True).exists():
                    character.tests.filter(pk=delta.closed_test).update(fresh=True)
                # Older steps kept a mount's Wounds with its rider.
                if lost := delta.added.get("mount_lost"):
                    inventories[character.inventory_id] = animals.mount_hurt(inventories[character.inventory_id], -lost)
                if delta.wear:
                    inventories[character.inventory_id] = restored_kit(inventories[character.inventory_id], delta.wear)
        Character.objects.bulk_update(characters, ["stored", "recovery", "fights"])

    def can_take_back(self, added: dict[str, Any]) -> bool:
        return bool(SHEET_DELTA.load(added))
