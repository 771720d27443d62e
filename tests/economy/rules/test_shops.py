import pytest

from economy.old_world.rules.catalogue import GOODS
from economy.rules.goods import CRAFTS
from economy.rules.kit import Thing
from economy.rules.money import CROWN, Coins
from economy.rules.shops import TRADES, Lot, Shelf, Stock, Ware, bid, bought, check_basket, offers, total
from tests.support.old_world.kits import kit_with, places, refused

MARKET = TRADES["market"][1]


@pytest.mark.parametrize(
    ("key", "price"),
    [
        ("hand-weapon", "10 gc"),
        ("full-plate", "400 gc"),
        ("beer", "1 p"),
        ("keg-of-beer", "1 s 6 p – 3 s"),
        ("cart-ride", "up to 1 s 3 p"),
        ("fine-coach", "up to 4 gc"),
        ("doctors-visit", "5 s"),
        ("arrow", "1 s for 5"),
        ("war-dog", "30 gc"),
    ],
)
def test_the_price_list_gives_the_rules_prices(key, price):
    assert str(GOODS[key].price_text) == price


def test_craftsmanship_halves_triples_or_multiplies_a_price_by_ten():
    assert [GOODS["hand-weapon"].price_of(craft) // CROWN for craft in CRAFTS] == [5, 10, 30, 100]


def test_a_market_sells_all_that_has_a_price():
    assert {ware.key for ware in offers(MARKET, GOODS)} == {key for key, goods in GOODS.items() if goods.price}


def test_a_shelf_has_the_last_word_on_price_and_stock():
    stock = Stock(sections=("melee",), sells_at=150, shelves=(Shelf(Ware("dagger"), price=100, count=2),))
    found = offers(stock, GOODS)
    assert (found[Ware("dagger")].price, found[Ware("spear")].price, Ware("bow") in found) == (100, 15 * CROWN, False)
    assert "only 2 left" in refused(check_basket, [Lot(Ware("dagger"), 3)], found)


def test_part_of_a_lot_is_rounded_up_to_a_penny():
    assert [total([Lot(Ware("arrow"), count)], offers(MARKET, GOODS)) for count in (5, 1, 7)] == [12, 3, 17]


def test_a_service_leaves_no_item():
    kit = bought(kit_with("sack", silver=2), [Lot(Ware("bath"), 1), Lot(Ware("torch"), 1)], 17)
    assert (places(kit, "bath"), places(kit, "torch"), kit.coins) == ({}, {"sack": 1}, Coins(bronze=7))


def test_goods_resell_at_half_and_a_gem_at_half_its_worth():
    assert bid(MARKET, Thing(key="hand-weapon", craft="good"), GOODS["hand-weapon"], 1) == 15 * CROWN
    assert bid(MARKET, Thing(key="jewellery", value=100), GOODS["jewellery"], 2) == 100
    assert bid(MARKET, Thing(key="dead-rat"), GOODS["dead-rat"], 1) is None


@pytest.mark.parametrize("terms", [{}, {"sells_at": 30}, {"buys_at": 200}, {"shelves": (Shelf(Ware("bow"), 1),)}])
def test_no_shop_pays_more_for_a_ware_than_it_asks(terms):
    stock = Stock(sections=MARKET.sections, crafts=tuple(CRAFTS), **terms)
    for ware, offer in offers(stock, GOODS).items():
        for count in (1, 7):
            assert bid(stock, Thing(key=ware.key, craft=ware.craft), offer.goods, count) <= offer.cost(count)
