"""What a new character carries, and what he leaves at his lodgings."""

from collections import Counter

import pytest

from campaigns.old_world.rules import OldWorldRules
from common.dice import ListedDice
from economy.old_world.rules.burden import burden_of
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.services.kits import lightened
from economy.rules.kit import Kit, Measures, Thing
from economy.rules.load import Bearer
from economy.rules.money import CROWNS
from economy.rules.packing import outfitted
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.trappings import CROWN_KEY, STARTING_KIT, read_kit


def whole_kit(career):
    lines = (*CORE.careers[career].trappings, *STARTING_KIT)
    pieces = [each.settled(ListedDice([5] * 20), GOODS) for line in lines for each in read_kit(line[0])]
    things = [Thing(key="gold" if each.key == CROWN_KEY else each.key, count=each.amount.count) for each in pieces]
    return outfitted(Kit(Measures(GOODS, CROWNS, OldWorldRules())), [*things, Thing(key="gold", count=10)])


def owned(kit):
    return Counter(thing.key for thing in kit.things if not thing.is_place for _ in range(thing.count))


@pytest.mark.parametrize("limit", [120, 220, 300, 400])
def test_every_first_career_starts_armed_and_within_its_limit_and_loses_nothing(limit):
    for career in (key for key, each in CORE.careers.items() if not each.advanced):
        whole, bearer = whole_kit(career), Bearer(limit=limit, movement=4)
        kit = lightened(whole, bearer)
        burden = burden_of(kit, bearer)
        assert (burden.load.over, owned(kit), bool(burden.main_hand)) == (0, owned(whole), True), career
        assert all(each in kit.carried for each in kit.things if each.coin), career


def test_one_who_is_too_weak_for_his_halberd_keeps_his_armour_and_a_lighter_weapon():
    bearer = Bearer(limit=220, movement=4)
    burden = burden_of(lightened(whole_kit("soldier"), bearer), bearer)
    assert (burden.main_hand.key, burden.armour["body"]) == ("hand-weapon", 1)
