"""Kits for the rules' tests, with things called by their keys."""

import pytest

from common.errors import Refusal
from economy.old_world.rules.burden import burden_of
from economy.old_world.rules.catalogue import GOODS
from economy.rules.kit import SPOTS, Kit, LoadRules, Measures, Thing
from economy.rules.load import Bearer
from economy.rules.money import CROWNS
from economy.rules.picking import moved

HUMAN = Bearer(limit=300, movement=4)


def kit_with(*keys, person=True, **more):
    """All loose. A key may come with its count, and `more` has counts of coins or house rules."""
    coins = [(coin, more.pop(coin)) for coin in ("gold", "silver", "bronze") if coin in more]
    kit = Kit(Measures(GOODS, CROWNS, LoadRules(**more)), owner="Otto", person=person)
    for key in (*keys, *coins):
        given = key if isinstance(key, tuple) else (key, 1)
        kit = kit.added(key if isinstance(key, Thing) else Thing(key=given[0], count=given[1]))[0]
    return kit


def the(kit, key):
    return next(thing for thing in kit.things if thing.key == key)


def put(kit, keys, to, count=None, **options):
    """`keys` are separated by spaces, and `to` is a spot or the key of a container."""
    spot = to if to in (*SPOTS, "hands") else the(kit, to).id
    return moved(kit, [the(kit, key) for key in keys.split()], spot, count, **options)


def wearing(*keys):
    kit = kit_with(*keys)
    for thing in kit.things:
        kit = moved(kit, [thing], "worn")
    return kit


def places(kit, key):
    """How many are at each spot, or in each kind of container."""
    found = {}
    for thing in (each for each in kit.things if each.key == key):
        where = kit.by_id[thing.at].key if thing.at in kit.by_id else thing.at
        found[where] = found.get(where, 0) + thing.count
    return found


def burden(kit, bearer=HUMAN):
    return burden_of(kit, bearer)


def refused(deed, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        deed(*arguments, **options)
    return str(caught.value.reason)
