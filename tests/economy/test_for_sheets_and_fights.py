"""What the apps above ask of an inventory."""

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.models import Game
from common.errors import Refusal
from economy.access import kits_of, owned_in
from economy.models import Entry
from economy.old_world.rules import burden as rules_burden
from economy.old_world.rules.burden import burden_of
from economy.old_world.services import kits
from economy.old_world.services.kits import Trapping, give_starting_kit
from economy.rules.load import Bearer
from economy.rules.money import CROWN, Coins
from economy.services import money, transaction
from economy.services.transaction import inventory_transaction
from tests.support.factories import CampaignFactory
from tests.support.old_world.party import count, inventory_of, kit_of, purse, where

KIT = ["common-clothes", "cloak", "dagger", "hand-weapon", "backpack", "blanket", "purse"]
SQUIRE = ["demilance", "mail-shirt", "mail-coif", "leather-jack", "shield", "riding-horse", "saddle", "harness"]
HUMAN = Bearer(limit=300, movement=4)


@pytest.fixture
def campaign(database):
    return CampaignFactory(game=Game.OLD_WORLD)


@pytest.fixture
def squire(player):
    return inventory_of(player, "Otto", *KIT, *SQUIRE, "bow", ("arrow", 10), ("javelin", 2), gold=45)


def in_a_fight(person, inventory, change, *arguments):
    with inventory_transaction(person.member, in_a_fight=True) as kits:
        kits[inventory.pk] = change(kits[inventory.pk], *arguments)


def burden(inventory):
    return burden_of(kit_of(inventory), HUMAN)


def test_a_starting_kit_is_worn_held_packed_and_saddled(squire):
    assert {key: where(squire, key) for key in ("mail-shirt", "cloak", "hand-weapon", "shield", "blanket")} == {
        "mail-shirt": "worn",
        "cloak": "worn",
        "hand-weapon": "main",
        "shield": "off",
        "blanket": "Backpack",
    }
    assert [where(squire, key) for key in ("gold", "saddle", "harness")] == ["Purse", "Riding horse", "Riding horse"]
    assert kit_of(squire).loose == []
    assert squire.legs.get().pennies == 45 * CROWN


def test_nobody_endows_another_players_character(squire, other_player):
    with pytest.raises(PermissionDenied):
        give_starting_kit(other_player.member, squire.pk, [Trapping("dagger")], Coins())


def test_a_burden_says_what_the_kit_does_to_him(squire):
    found = burden(squire)
    assert (found.load.weight, found.load.movement) == (545, 0)
    assert (found.agility_penalty, str(found.agility_cause), found.casting_penalty) == (-10, "mail", -4)
    assert found.armour == {"head": 2, "arms": 1, "body": 3, "legs": 0}
    assert (found.main_hand.key, found.off_hand.key, found.supplies["arrow"]) == ("hand-weapon", "shield", 10)
    assert {arm.key: arm.count for arm in found.arms if arm.weapon.missile} == {"bow": 1, "javelin": 2}


def test_many_kits_take_two_queries(campaign, player, django_assert_num_queries):
    ids = [inventory_of(player, "Otto", *KIT).pk for _each in range(4)]
    with django_assert_num_queries(2):
        assert len(kits_of(campaign, ids)) == 4


def test_what_is_on_his_horse_is_his(squire):
    owned = owned_in(kit_of(squire))
    assert (owned.counts["saddle", "common"], owned.counts["arrow", "common"], owned.pennies) == (1, 10, 45 * CROWN)


def test_a_fee_is_paid_and_refunded_once(squire, player, gm):
    key = money.pay_fee(player.member, squire.pk, 40 * CROWN, "The college")
    assert purse(squire) == "5 gc"
    with pytest.raises(Refusal, match="not enough money"):
        money.pay_fee(player.member, squire.pk, 40 * CROWN, "The college")
    transaction.reverse(gm.member, Entry.objects.get(key=key))
    money.refund_fee(gm.member, key)
    assert purse(squire) == "45 gc"


def test_a_fight_changes_hands_and_the_sword_goes_to_its_sheath(squire, other_player):
    in_a_fight(other_player, squire, rules_burden.with_hands, "bow", None)
    assert [where(squire, key) for key in ("bow", "hand-weapon", "shield")] == ["main", "worn", "worn"]
    in_a_fight(other_player, squire, rules_burden.with_hands, "javelin", "javelin")
    assert (burden(squire).main_hand.key, burden(squire).off_hand.key, count(squire, "javelin")) == ("javelin",) * 2 + (
        2,
    )


def test_a_fight_uses_up_arrows_and_gives_them_back(squire, gm):
    in_a_fight(gm, squire, rules_burden.used_up, "arrow", 12)
    assert count(squire, "arrow") == 0
    in_a_fight(gm, squire, rules_burden.given_back, "arrow", 4)
    assert (count(squire, "arrow"), where(squire, "arrow")) == (4, "worn")


def test_a_blow_damages_the_outermost_armour_and_undo_mends_it(squire, gm):
    before = kit_of(squire)
    kits.damage_armour(gm.member, squire.pk, "body", 3)
    assert (burden(squire).armour["body"], burden(squire).armour["arms"]) == (0, 1)
    kits.damage_armour(gm.member, squire.pk, "body", -1)
    assert [thing.key for thing in kit_of(squire).things if thing.damage] == ["mail-shirt"]
    kits.damage_armour(gm.member, squire.pk, "body", -2)
    assert kit_of(squire) == before


def test_bearers_hear_of_every_change_but_a_fights_own(squire, gm, monkeypatch):
    heard = []
    monkeypatch.setattr("sheets.extension.EXTENSION.on_inventories_changed", lambda member, ids: heard.append(ids))
    in_a_fight(gm, squire, rules_burden.used_up, "arrow", 1)
    money.pay_fee(gm.member, squire.pk, 1, "Toll")
    assert heard == [[squire.pk]]
