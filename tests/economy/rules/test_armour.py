from itertools import permutations

import pytest

from economy.old_world.rules.catalogue import GOODS
from economy.rules.load import dented, overruled, repaired
from economy.rules.picking import destinations
from tests.support.old_world.kits import burden, kit_with, places, put, refused, the, wearing


@pytest.mark.parametrize("order", list(permutations(["leather-jerkin", "mail-shirt", "breastplate"])))
def test_leather_mail_and_plate_in_any_order_give_5_and_cost_10_agility_once(order):
    found = burden(wearing(*order))
    assert (found.armour, found.agility_penalty) == ({"head": 0, "arms": 0, "body": 5, "legs": 0}, -10)


@pytest.mark.parametrize(
    ("pieces", "penalty"),
    [
        ("mail-coif", 0),
        ("mail-coif full-leather", 0),
        ("full-studded-leather", 0),
        ("mail-coif mail-leggings", -10),
        ("helmet", -10),
        ("scale-coif", -10),
        ("hides", -10),
    ],
)
def test_only_light_armour_and_a_mail_coif_cost_no_agility(pieces, penalty):
    assert burden(wearing(*pieces.split())).agility_penalty == penalty


@pytest.mark.parametrize(
    ("pair", "reason"),
    [
        (("studded-jerkin", "helmet"), "studded leather goes with no other armour"),
        (("hides", "leather-leggings"), "hides go only with headgear"),
        (("scale-shirt", "breastplate"), "never with mail or plate"),
        (("scale-shirt", "mail-shirt"), "never with mail or plate"),
        (("leather-jack", "leather-jerkin"), "one piece of each layer (body)"),
        (("full-mail", "leather-skullcap"), "one piece of each layer (head)"),
    ],
)
def test_a_forbidden_pair_is_refused_with_its_reason_whichever_goes_on_first(pair, reason):
    assert all(reason in refused(wearing, *order) for order in permutations(pair))


def test_scale_goes_over_leather_and_hides_under_a_helmet():
    assert burden(wearing("scale-shirt", "leather-jerkin")).armour["body"] == 4
    assert burden(wearing("hides", "helmet")).armour == dict.fromkeys(("head", "arms", "body", "legs"), 2)


def test_the_full_suits_give_what_the_tables_say_everywhere():
    suits = {key: set(burden(wearing(key)).armour.values()) for key in GOODS if key.startswith("full-")}
    assert suits == {
        "full-leather": {1},
        "full-studded-leather": {2},
        "full-mail": {3},
        "full-scale": {4},
        "full-plate": {5},
    }


def test_the_gm_can_overrule_and_five_is_still_the_most():
    kit = put(kit_with("full-plate", "scale-shirt"), "full-plate", "worn")
    assert "never with mail" in str(destinations(kit, [the(kit, "scale-shirt")])[0].forbidden)
    kit = put(kit, "scale-shirt", "worn", overrule=True)
    assert (burden(kit).armour["body"], len(overruled(kit))) == (5, 1)


def test_only_one_of_a_stack_is_put_on_and_the_rest_protect_nothing():
    kit = put(kit_with(("helmet", 3)), "helmet", "worn")
    assert (places(kit, "helmet"), burden(kit).armour["head"]) == ({"loose": 2, "worn": 1}, 2)


def test_damage_stays_with_the_piece_until_it_is_repaired():
    kit = dented(wearing("leather-jack", "mail-shirt"), "body")
    assert (burden(kit).armour["body"], burden(put(kit, "mail-shirt", "loose")).armour["body"]) == (2, 1)
    assert burden(repaired(kit, the(kit, "mail-shirt"))).armour["body"] == 3
    assert "not damaged" in refused(repaired, kit, the(kit, "leather-jack"))
