"""Moving a thing within one kit, and the rules of where a thing may be, which imported kits must obey too."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from common.errors import Refusal
from common.json_files import shown
from common.phrases import Text, phrase
from economy.rules import load
from economy.rules.goods import MAX_NAME, MAX_WEIGHT
from economy.rules.kit import (
    CHANGED,
    HANDS,
    LOOSE,
    MAIN_HAND,
    MAX_COUNT,
    MAX_DEPTH,
    MAX_NOTE,
    MAX_THINGS,
    MOUNT_WOUNDS,
    OFF_HAND,
    RIDDEN,
    SPOTS,
    WORN,
    Contents,
    Kit,
    Measures,
    Thing,
)
from economy.rules.money import MAX_AMOUNT


def why_not(kit: Kit, thing: Thing, to: str) -> Text:
    """Says why the thing cannot go there, or returns nothing if it can. Not even the GM can overrule this."""
    goods, label = kit.goods(thing), kit.label(thing)
    if thing.is_place or to not in (*SPOTS, *kit.by_id):
        return CHANGED
    if to not in SPOTS:
        return _why_not_into(kit, thing, kit.by_id[to])
    if to != LOOSE and not kit.person:
        return phrase("The party holds, wears and rides nothing. Give it to somebody first.")
    if to == RIDDEN and not goods.mount:
        return phrase("“{thing}” cannot be ridden.", thing=label)
    if to == RIDDEN and thing.has_fallen:
        return phrase("“{thing}” has no Wounds left, and cannot be ridden.", thing=label)
    if to == WORN and not goods.can_be_worn:
        return phrase("“{thing}” cannot be worn. Hold it, or pack it.", thing=label)
    if to in HANDS and (goods.apart or thing.coin):
        return phrase("“{thing}” cannot be kept in hand.", thing=label)
    if to == OFF_HAND and takes_both_hands(kit, thing):
        return phrase("“{thing}” takes both hands.", thing=label)
    return ""


def _why_not_into(kit: Kit, thing: Thing, outer: Thing) -> Text:
    goods, holds, names = kit.goods(thing), kit.holds(outer), {"thing": kit.label(thing), "outer": kit.label(outer)}
    around = [outer, *kit.around(outer)]
    if thing.id in (each.id for each in around):
        return phrase("“{thing}” cannot go into itself, or into anything that is inside it.", **names)
    if not kit.goods(outer).takes_things or (goods.apart and not outer.is_place):
        return phrase("“{thing}” cannot go into “{outer}”.", **names)
    if len(around) + _height(kit, thing) > MAX_DEPTH:
        return phrase("Things can be packed at most {limit} deep.", limit=MAX_DEPTH)
    # A ring or a key slips in anywhere.
    trinket = not (thing.coin or goods.weight or goods.takes_things)
    if holds and holds.unit == "coins" and not (thing.coin or trinket):
        return phrase("“{outer}” is for coins, so “{thing}” cannot go into it.", **names)
    if holds and holds.unit == "sheets" and not (goods.sheet or trinket):
        return phrase("“{outer}” is for sheets, so “{thing}” cannot go into it.", **names)
    return ""


def _height(kit: Kit, thing: Thing) -> int:
    return max((1 + _height(kit, each) for each in kit.at(thing.id)), default=0)


def takes_both_hands(kit: Kit, thing: Thing) -> bool:
    weapon = kit.goods(thing).weapon
    return bool(weapon and weapon.hands == 2)


def in_the_way(kit: Kit, thing: Thing, to: str) -> list[Thing]:
    """Lists what must be put away, or dismounted, before the thing can go there."""
    if to not in (*HANDS, RIDDEN):
        return []
    both = to in HANDS and any(takes_both_hands(kit, each) for each in (thing, *kit.at(MAIN_HAND)))
    return [each for each in (kit.at(*HANDS) if both else kit.at(to)) if each.id != thing.id]


def is_free(kit: Kit, thing: Thing, to: str) -> bool:
    """Says whether the thing can go there without putting anything away or overruling a rule."""
    forbidden = why_not(kit, thing, to) or (to == WORN and load.why_not_worn(kit, thing))
    return not (forbidden or in_the_way(kit, thing, to))


def at_rest(kit: Kit, thing: Thing) -> str:
    """Returns where a thing goes when it leaves a hand: it is worn if it can be, and otherwise loose."""
    goods = kit.goods(thing)
    return WORN if kit.person and goods.can_be_worn and not goods.armour else LOOSE


def check_count(kit: Kit, thing: Thing, count: int) -> None:
    if not 0 < count <= thing.count:
        raise Refusal(phrase("“{thing}”: pick between 1 and {count}.", thing=kit.label(thing), count=thing.count))


def split(kit: Kit, thing: Thing, count: int) -> tuple[Kit, Thing]:
    """Splits `count` off a stack, and returns the kit and the new stack."""
    check_count(kit, thing, count)
    if count == thing.count:
        return kit, thing
    return kit.without(thing, count).added(replace(thing, id="", count=count))


def _goes_singly(kit: Kit, thing: Thing, to: str) -> bool:
    return to in HANDS or (to == WORN and bool(kit.goods(thing).armour)) or not kit.goods(thing).stacks


def put(kit: Kit, thing: Thing, to: str, count: int | None = None) -> Kit:
    """Puts the thing there without checking any rule. It joins a stack of its like if there is one."""
    count = thing.count if count is None else count
    singly, likeness = _goes_singly(kit, thing, to), thing.likeness
    like = (each for each in kit.at(to) if each.key == thing.key and each.id != thing.id and each.likeness == likeness)
    stack = None if singly else next(like, None)
    if stack and 0 < count <= thing.count:
        return kit.without(thing, count).changed(replace(stack, count=stack.count + count))
    kit, part = split(kit, thing, 1 if singly else count)
    return kit.changed(replace(part, at=to))


def move(kit: Kit, thing: Thing, to: str, count: int | None = None, *, overrule: bool = False) -> Kit:
    """Moves the thing if the rules allow. A container that is too small takes it, and is shown as overfull."""
    if reason := why_not(kit, thing, to):
        raise Refusal(reason, "things")
    if thing.at == to:
        return kit
    if to == WORN and not overrule and (reason := load.why_not_worn(kit, thing)):
        raise Refusal(reason, load.RULE)
    for other in in_the_way(kit, thing, to):
        kit = put(kit, other, at_rest(kit, other))
    return put(kit, kit.by_id[thing.id], to, count)


def hands_for(kit: Kit, things: Sequence[Thing]) -> list[tuple[Thing, str]]:
    """Pairs one or two things with hands. A shield or a parrying weapon goes to the off hand."""
    if len(things) > 2 or (len(things) == 2 and any(takes_both_hands(kit, thing) for thing in things)):
        raise Refusal(phrase("Two hands cannot hold all that."), "things")

    def guards(thing: Thing) -> bool:
        weapon = kit.goods(thing).weapon
        return bool(weapon and weapon.for_off_hand and weapon.hands == 1)

    if len(things) == 1:
        return [(things[0], OFF_HAND if guards(things[0]) else MAIN_HAND)]
    return list(zip(sorted(things, key=guards), HANDS, strict=False))


def merged(kit: Kit, things: Sequence[Thing]) -> Kit:
    """Merges each of the stacks into the first one like it."""
    firsts: dict[Thing, Thing] = {}
    before = kit
    for thing in (each for each in things if not _goes_singly(before, each, each.at)):
        first = kit.by_id[firsts.setdefault(thing.likeness, thing).id]
        if first.id != thing.id:
            kit = kit.without(thing).changed(replace(first, count=first.count + thing.count))
    if kit == before:
        raise Refusal(phrase("Only stacks of the same thing can be merged. Pick two or more."), "things")
    return kit


# Coins are limited by their sum, and not by the stack.
MOST_COINS = 1000 * MAX_AMOUNT
MOST_DENTS = 100


def _refusal(thing: Thing, field: str) -> Refusal:
    name = thing.name or (thing.own and thing.own.name) or thing.key
    value = shown(getattr(thing, field))
    return Refusal(
        phrase(
            "“{thing}” ({id}): its “{field}” cannot be “{value}”",
            thing=shown(name),
            id=shown(thing.id),
            field=field,
            value=value,
        )
    )


def check_things(things: Iterable[Thing], measures: Measures) -> None:
    for thing in things:
        sound = {
            "key": thing.own or thing.coin or thing.is_place or thing.key in measures.goods,
            "own": not (thing.own and (thing.coin or thing.is_place)),
            "count": 0 < thing.count <= (MOST_COINS if thing.coin else MAX_COUNT),
            "name": len(thing.name) <= MAX_NAME,
            "note": len(thing.note) <= MAX_NOTE,
            "value": 0 <= (thing.value or 0) <= MAX_AMOUNT,
            "size": 0 <= (thing.size or 0) <= MAX_WEIGHT,
            "damage": len(thing.damage) <= MOST_DENTS,
            "wounds_lost": 0 <= thing.wounds_lost <= MOUNT_WOUNDS - (thing.at == RIDDEN),
        }
        if faulty := [field for field, holds in sound.items() if not holds]:
            raise _refusal(thing, faulty[0])


def check_contents(contents: Contents, measures: Measures) -> None:
    if len(contents.things) > MAX_THINGS:
        raise Refusal(phrase("An inventory has at most {limit} entries.", limit=MAX_THINGS))
    check_things(contents.things, measures)
    by_id = {thing.id: thing for thing in contents.things}
    for thing in contents.things:
        number = thing.id.removeprefix("t")
        issued = thing.id != number and number.isascii() and number.isdigit() and len(number) < 16
        if not (issued and int(number) <= contents.serial and by_id[thing.id] is thing):
            raise _refusal(thing, "id")
        spot = thing.at
        # A place or a mount is one more thing around what it holds.
        for _depth in range(MAX_DEPTH + 2):
            spot = by_id[spot].at if spot in by_id else spot
        shares_a_hand = thing.at in HANDS and sum(each.at == thing.at for each in contents.things) > 1
        if spot not in SPOTS or shares_a_hand:
            raise _refusal(thing, "at")
