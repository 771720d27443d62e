"""Checks on things that come from an imported file."""

from collections.abc import Iterable

from common.errors import Refusal
from common.json_files import shown
from common.phrases import phrase
from economy.rules.amounts import MAX_AMOUNT
from economy.rules.goods import MAX_NAME, MAX_WEIGHT
from economy.rules.kit import MAX_DEPTH, MAX_THINGS, Contents
from economy.rules.things import HANDS, MAX_COUNT, MAX_NOTE, SPOTS, Measures, Thing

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
