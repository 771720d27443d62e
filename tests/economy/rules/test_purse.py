from itertools import product

from economy.rules.money import Coins, coins_for
from economy.rules.packing import pack_dropped
from economy.rules.purse import exchanged, gathered_up, paid, split_loot, with_coins
from tests.support.old_world.kits import kit_with, places, put, refused


def test_paying_5_pence_with_a_crown_leaves_19_shillings_7_pence_in_26_coins():
    kit, handed = paid(kit_with(gold=1), Coins(bronze=5))
    assert (kit.coins, kit.coins.count, handed) == (Coins(0, 19, 7), 26, Coins(bronze=5))


def test_a_penny_more_than_he_has_is_refused():
    reason = refused(paid, kit_with(gold=1), Coins(bronze=241))
    assert reason == "Otto: not enough money. It takes 1 gc 1 p, and there is 1 gc."


def test_he_pays_in_the_coins_named_and_the_others_are_not_merged():
    assert paid(kit_with(gold=1, silver=30, bronze=70), Coins(bronze=60))[0].coins == Coins(1, 30, 10)


def test_small_coins_pay_for_a_large_one():
    assert paid(kit_with(silver=19, bronze=30), Coins(gold=1))[0].coins == Coins(bronze=18)


def test_every_small_purse_pays_every_price_with_its_own_coins_and_takes_change_only_if_it_must():
    for purse in (Coins(*counts) for counts in product((0, 1, 2), (0, 1, 19, 21), (0, 5, 11, 13))):
        exact = {Coins(*some).pennies for some in product(*(range(count + 1) for _coin, count in purse))}
        for price in range(1, purse.pennies + 1):
            handed, change = coins_for(purse, Coins.fewest(price))
            assert (purse.includes(handed), handed.pennies - change.pennies) == (True, price)
            assert bool(change) == (price not in exact)


def test_money_left_elsewhere_cannot_be_spent_and_the_refusal_says_so():
    kit = pack_dropped(put(put(kit_with("backpack", gold=5, silver=1), "gold", "backpack"), "backpack", "worn"))
    assert "Another 5 gc was left elsewhere" in refused(paid, kit, Coins(gold=1))


def test_coins_fill_the_purse_and_then_the_backpack():
    kit = with_coins(kit_with("backpack", "purse"), Coins(silver=130))
    assert places(kit, "silver") == {"purse": 100, "backpack": 30}


def test_coins_are_changed_down_and_up_and_what_is_over_stays():
    assert exchanged(kit_with(gold=2), Coins(gold=1), "silver").coins == Coins(1, 20, 0)
    assert exchanged(kit_with(bronze=30), Coins(bronze=30), "silver").coins == Coins(0, 2, 6)
    assert "not at hand" in refused(exchanged, kit_with(gold=1), Coins(silver=20), "bronze")
    assert "makes no new coin" in refused(exchanged, kit_with(bronze=11), Coins(bronze=11), "silver")


def test_all_can_be_changed_into_the_fewest_coins():
    assert gathered_up(kit_with(silver=25, bronze=30)).coins == Coins(1, 7, 6)
    assert "already" in refused(gathered_up, kit_with(gold=1))


def test_what_a_split_leaves_over_stays_in_the_pot():
    split = split_loot(kit_with(gold=10, bronze=2, person=False), None, 3)
    assert (split.share, split.left_over, split.pot.coins) == (Coins(3, 6, 8), 2, Coins(bronze=2))


def test_with_no_change_each_kind_of_coin_is_dealt_by_itself():
    split = split_loot(kit_with(gold=10, silver=4, person=False), None, 3, change=False)
    assert (split.share, split.pot.coins) == (Coins(3, 1, 0), Coins(1, 1, 0))


def test_found_loot_leaves_the_pots_own_money_alone():
    split = split_loot(kit_with(gold=5, person=False), Coins(bronze=10), 3, found=True)
    assert (split.share, split.pot.coins) == (Coins(bronze=3), Coins(5, 0, 1))


def test_a_split_needs_money_and_somebody_to_share_it():
    pot = kit_with(bronze=2, person=False)
    assert "too little" in refused(split_loot, pot, None, 3)
    assert "not enough money" in refused(split_loot, pot, Coins(bronze=3), 2)
    assert "Tick who" in refused(split_loot, pot, None, 0)
    assert refused(split_loot, kit_with(person=False), None, 2) == "The pot is empty."
