"""What a step of a fight does to a character and his kit, kept as differences so that undo spares later changes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from combat.old_world.rules.fighter import Fighter, Profile
from combat.services.conditions import conditions_not_in, conditions_undone
from economy.old_world.rules import fight_wear, wearing
from economy.old_world.rules.armour import Location
from economy.old_world.rules.burden import arm_key
from economy.rules.changes import Change, change_between, taken_back
from economy.rules.item_placement import move, put, split
from economy.rules.kit import Kit
from economy.rules.packing import place_named, stowed
from economy.rules.things import HANDS, LOOSE, RIDDEN, Thing
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.effects import Condition, Effect
from sheets.old_world.rules.recovery import Care, injuries_in
from sheets.old_world.rules.wounds import MAX_CONDITIONS, MAX_EFFECTS, MAX_POINTS, MAX_WOUNDS, Body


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


def _ridden(kit: Kit, mounted: bool) -> Kit:
    steeds = [each for each in kit.following if kit.goods(each).mount]
    return move(kit, steeds[0], RIDDEN if mounted else LOOSE) if steeds else kit


def worn_by(kit: Kit, was: Profile, fighter: Fighter, dents: tuple[Location, ...]) -> tuple[Kit, Wear]:
    """Applies to a kit what changed between `was` and `fighter`. A fight picks weapons up, but never makes one."""
    thrown, changes = {}, _more(fighter.supplies, was.supplies)
    for key, more in (arms := _more(fighter.arms, was.arms)).items():
        if more > 0:
            thrown[key] = -min(more, sum(each.count for each in _lying(kit, key)))
        else:
            thrown[key] = min(-more, fighter.strewn.get(key, 0))
            changes[key] = more + thrown[key]
    kit = before = _shifted(kit, thrown)
    for key, more in changes.items():
        kit = fight_wear.given_back(kit, key, more) if more > 0 else fight_wear.used_up(kit, key, -more)
    spent = change_between(before, kit)
    for location in dents:
        kit = wearing.dented(kit, location)
    hands = (
        (was.weapon, was.off_hand) if arms or (was.weapon, was.off_hand) != (fighter.weapon, fighter.off_hand) else None
    )
    mounted = was.mounted if was.mounted != fighter.mounted else None
    kit = fight_wear.with_hands(kit, fighter.weapon, fighter.off_hand) if hands else kit
    kit = kit if mounted is None else _ridden(kit, fighter.mounted)
    return kit, Wear(thrown=thrown, spent=spent, dents=dents, hands=hands, mounted=mounted)


def restored(kit: Kit, wear: Wear) -> Kit:
    for location in wear.dents:
        kit = wearing.undented(kit, location)
    kit = _shifted(taken_back(kit, wear.spent), {key: -count for key, count in wear.thrown.items()})
    if wear.hands:
        kit = fight_wear.with_hands(kit, *wear.hands)
    return kit if wear.mounted is None else _ridden(kit, wear.mounted)


COUNTED = {"lost": MAX_WOUNDS, "fate": MAX_POINTS, "fortune": MAX_POINTS, "insanity": MAX_POINTS}
STATES = ("dead", "doomed")


@dataclass(frozen=True, kw_only=True)
class SheetDelta:
    added: dict[str, int] = field(default_factory=dict)
    # As they were, if it changed them.
    states: dict[str, bool] = field(default_factory=dict)
    began: tuple[Effect, ...] = ()
    ended: tuple[Effect, ...] = ()
    conditions_began: tuple[Condition, ...] = ()
    conditions_ended: tuple[Condition, ...] = ()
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


def _less(these: tuple[Effect, ...], those: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return tuple((Counter(these) - Counter(those)).elements())


def delta_between(old: Adventurer, new: Adventurer) -> SheetDelta:
    was, now = vars(old.body), vars(new.body)
    return SheetDelta(
        added={name: now[name] - was[name] for name in COUNTED if now[name] != was[name]},
        states={name: was[name] for name in STATES if now[name] != was[name]},
        began=_less(new.body.effects, old.body.effects),
        ended=_less(old.body.effects, new.body.effects),
        conditions_began=conditions_not_in(new.body.conditions, old.body.conditions),
        conditions_ended=conditions_not_in(old.body.conditions, new.body.conditions),
        breakdowns=new.breakdowns - old.breakdowns,
    )


def _without(effects: tuple[Effect, ...], began: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Removes the effects that a step began, even if the clock has shortened one or a limb at risk has been lost."""
    changed = _less(began, effects)
    lost = tuple(replace(each, kind="maimed") for each in changed if each.kind == "at_risk")
    return tuple(each for each in _less(effects, began + lost) if not any(map(each.is_like, changed)))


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
        name: max(0, min(getattr(body, name) - amount, COUNTED[name])) for name, amount in delta.added.items()
    }
    changes["conditions"] = conditions_undone(
        body.conditions, delta.conditions_began, delta.conditions_ended, limit=MAX_CONDITIONS
    )
    effects = (*_without(body.effects, delta.began), *delta.ended)[-MAX_EFFECTS:]
    if Counter(effects) == Counter(then.effects):
        # In another order they would come back into the fight as an override.
        effects = then.effects
    changes |= delta.states
    body = replace(body, **changes, effects=effects)
    return replace(sheet, body=body, breakdowns=max(0, sheet.breakdowns - delta.breakdowns))
