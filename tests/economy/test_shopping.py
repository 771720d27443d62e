"""Shops and the price list, through their pages."""

import json
from dataclasses import replace
from itertools import product

import pytest

from common.errors import Refusal
from economy.models import Entry, Shop
from economy.old_world.forms import GoodsEditor
from economy.old_world.price_list import offers_of, price_list_of, save_goods
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.services import shops
from economy.rules.goods import Goods
from economy.rules.kit import Thing
from economy.rules.money import CROWN
from economy.rules.shops import Shelf, Ware
from economy.services import things
from tests.support.old_world.party import button, count, find, in_dialog, kit_of, part, purse, told, where
from tests.support.people import accepted, filled_in, fresh, refusal, soup, words


@pytest.fixture
def campaign(old_world):
    return old_world


def put_in(person, shop, customer, *keys, **fields):
    return [person.post("basket", shop, customer=customer.pk, ware=f"{key}.common", **fields) for key in keys][-1]


def till(person, shop, customer):
    """The Buy button, with the customer that the page sends along."""
    form = person.page("shop", shop, customer=customer.pk).select_one("#buying")
    form.append(soup(f'<input name="customer" value="{customer.pk}">'))
    return form


def left(shop, key):
    return offers_of(fresh(shop))[Ware(key)].left


def test_the_basket_shows_purse_and_load_as_they_will_be_after_buying(player, otto, market):
    put_in(player, market, otto, "great-weapon", "arrow", "arrow", "bath", "fodder")
    basket = words(player.page("shop", market).select_one("#basket"))
    assert "Money 30 gc 9 gc 16 s 7 p Load 104/300 374/300 Movement 4 3" in basket
    assert told(player.submit(till(player, market, otto))).startswith("Purchase · Market · Bath · Otto: −20 gc 3 s 5 p")
    assert (purse(otto), count(otto, "arrow"), count(otto, "bath")) == ("9 gc 16 s 7 p", 10, 0)
    assert "Carrying 374 of 300" in part(player, otto, "#load")
    assert "Tap a price" in player.reads("shop", market)


def test_armour_that_is_carried_and_could_be_worn_is_pointed_out_in_the_shop_and_the_kit(player, otto, market):
    put_in(player, market, otto, "leather-skullcap", "leather-skullcap", "leather-jerkin")
    accepted(player.submit(till(player, market, otto)))
    # The jerkin cannot go over the jack that he has on.
    assert part(player, otto, "#armour .unworn") == "Leather skullcap not worn Put it on"
    wear = player.page("shop", market).select_one("#basket .unworn button")
    accepted(player.client.post(wear["hx-post"], json.loads(wear["hx-vals"])))
    assert part(player, otto, "#armour-head").startswith("Head 1")
    assert not player.page("inventory", otto).select(".unworn")


def test_what_he_cannot_afford_is_said_and_refused(player, otto, market):
    put_in(player, market, otto, "full-plate")
    assert button(form := till(player, market, otto), "Buy").has_attr("disabled")
    assert "It takes 400 gc, and there is 30 gc" in refusal(player.submit(form))


def test_nobody_pays_a_price_that_he_did_not_see(player, gm, otto, market):
    put_in(player, market, otto, "dagger")
    seen = till(player, market, otto)
    accepted(in_dialog(gm, "shelf", market, "dagger", price="2 gc"))
    assert "have changed" in refusal(player.submit(seen))
    accepted(player.submit(till(player, market, otto)))
    assert purse(otto) == "28 gc"


def test_only_the_gm_agrees_another_price(player, gm, otto, market):
    put_in(player, market, otto, "dagger")
    assert player.post("buy", market, **filled_in(till(player, market, otto), {}), agreed="1 p").status_code == 403
    accepted(gm.submit(till(gm, market, otto), agreed="15 s"))
    assert purse(otto) == "29 gc 5 s"


def test_the_last_one_goes_to_the_first_buyer_and_comes_back_if_that_is_reversed(gm, otto, ulla, market):
    shops.shelve(gm.member, market.pk, Shelf(Ware("dagger"), count=1))
    put_in(gm, market, otto, "dagger")
    put_in(gm, market, ulla, "dagger")
    assert "only 1 left" in refusal(put_in(gm, market, ulla, "dagger"))
    accepted(gm.submit(till(gm, market, otto)))
    assert "only 0 left" in refusal(gm.submit(till(gm, market, ulla)))
    gm.do("reverse_entry", Entry.objects.latest("pk").key)
    assert (left(market, "dagger"), count(otto, "dagger"), purse(otto)) == (1, 0, "30 gc")


def test_a_new_price_does_not_bring_back_what_was_bought_meanwhile(gm, otto, market):
    shops.shelve(gm.member, market.pk, Shelf(Ware("dagger"), count=5))
    form = gm.page("shelf", market, "dagger").select_one("form")
    put_in(gm, market, otto, "dagger")
    accepted(gm.submit(till(gm, market, otto)))
    accepted(gm.submit(form, price="3 gc"))
    assert left(market, "dagger") == 4


def test_a_sale_pays_half_keeps_the_contents_and_stocks_the_shop(player, gm, otto):
    stall = shops.create_shop(gm.member, "Stall", Shop().stock)
    shops.set_open(gm.member, stall.pk, is_open=True)
    fields = {"customer": otto.pk, "pick": find(otto, "backpack").mark}
    assert "Sell for 15 s" in player.reads("shop_offer", stall, **fields)
    assert "offer has changed" in refusal(player.post("sell", stall, **fields, seen=200))
    player.do("sell", stall, **fields, seen=180)
    assert (purse(otto), where(otto, "blanket"), left(stall, "backpack")) == ("30 gc 15 s", "loose", 1)


def test_coins_are_not_sold_and_what_has_no_price_needs_the_gm(player, gm, otto, market):
    player.do("add_listed", otto, goods="dead-rat", count=1, craft="common")
    rat, gold = ({"customer": otto.pk, "pick": find(otto, key).mark} for key in ("dead-rat", "gold"))
    assert "can be sold" in refusal(player.post("sell", market, **gold))
    assert "offers nothing" in refusal(player.post("sell", market, **rat))
    gm.do("sell", market, **rat, agreed="1 p")
    assert purse(otto) == "30 gc 1 p"


def test_a_player_shops_only_for_his_own_and_the_party(player, otto, ulla, market):
    assert [words(each) for each in player.page("shop", market).select(".customers a")] == ["Otto", "The party"]
    assert put_in(player, market, ulla, "torch").status_code == 403


def test_players_learn_nothing_of_a_closed_shop(gm, player, otto, campaign):
    gm.do("new_shop", campaign, name="The Fence", trade="market")
    shop = Shop.objects.get()
    put_in(gm, shop, otto, "torch")
    accepted(gm.submit(till(gm, shop, otto)))
    pages = [(name, campaign) for name in ("shops", "shops_stream", "ledger", "campaign")] + [("inventory", otto)]
    assert [page for page in pages if any(sign in player.html(*page) for sign in ("Fence", shop.pk))] == []
    assert {player.get(page, shop).status_code for page in ("shop", "shop_stream", "shop_offer")} == {404}
    accepted(gm.submit(button(gm.page("shops", campaign), "Open the shop")))
    assert "The Fence" in player.reads("shops", campaign)


def test_the_gm_sets_a_shops_terms_and_removes_it_without_harm_to_the_ledger(gm, otto, market):
    accepted(in_dialog(gm, "edit_shop", market, sells_at=200, sections=["camp"], crafts=["common", "best"]))
    found = offers_of(fresh(market))
    assert (found[Ware("lantern", "best")].price, Ware("dagger") in found) == (100 * CROWN, False)
    put_in(gm, market, otto, "torch")
    accepted(gm.submit(till(gm, market, otto)))
    gm.do("remove_shop", market)
    gm.do("reverse_entry", Entry.objects.latest("pk").key)
    assert purse(otto) == "30 gc"


def edit(gm, key, page="edit_goods", **typed):
    return gm.submit(gm.page(page, gm.member.campaign, key).select_one("form.card"), **typed)


def test_the_price_list_has_every_entry_and_the_yearly_incomes(spectator, campaign):
    page = spectator.page("price_list", campaign)
    assert len(page.select("[data-words]")) == len(GOODS)
    assert "A peasant 9 gc – 15 gc" in words(page)


def test_an_edit_of_goods_reaches_kits_and_shops_until_it_is_restored(gm, otto, market, campaign):
    accepted(edit(gm, "leather-jack", price="1 gc", weight=60, **{"layer0-points": 2}))
    assert (part(gm, otto, "#armour-body")[:6], "Carrying 114" in part(gm, otto, "#load")) == ("Body 2", True)
    assert offers_of(market)[Ware("leather-jack")].price == CROWN
    gm.do("restore_goods", campaign, "leather-jack")
    assert price_list_of(campaign.pk).goods == GOODS


def test_saving_any_goods_untouched_changes_nothing():
    for goods, own in product(GOODS.values(), (False, True)):
        shown = GoodsEditor(None, goods, GOODS, own=own)
        sent = {field.html_name: field.value() for form in shown.forms for field in form if field.value() is not None}
        assert GoodsEditor(sent, goods, GOODS, own=own).result()[0] == goods


def test_the_gms_own_goods_stay_secret_until_he_offers_them(gm, player, otto, market, campaign):
    assert "already has" in refusal(edit(gm, "bow", "copy_goods", name="dagger"))
    accepted(edit(gm, "bow", "copy_goods", name="Doom bow", offered=[], **{"missile-damage": 9}))
    row = campaign.goods.get()
    assert (row.goods.weapon.missile.damage, row.goods.weapon.missile.ammunition) == (9, ("arrow",))
    pages = [player.html("price_list", campaign), player.html("shop", market), player.html("add_listed", otto, q="do")]
    assert not any("Doom" in page for page in pages)
    assert "no such thing" in refusal(player.post("add_listed", otto, goods=row.key, count=1, craft="common"))
    accepted(edit(gm, row.key, offered="on", in_every_shop="on"))
    assert "Doom bow" in player.reads("shop", market)


def test_goods_from_the_rules_cannot_become_another_kind_of_thing(gm):
    with pytest.raises(Refusal, match="another kind"):
        save_goods(gm.member, replace(GOODS["sack"], holds=None), "sack")


def test_a_withdrawn_ware_in_a_basket_can_be_taken_out(gm, player, otto, market):
    put_in(player, market, otto, "dagger", "torch")
    accepted(edit(gm, "dagger", offered=[]))
    assert "no longer on sale" in refusal(player.submit(till(player, market, otto)))
    accepted(put_in(player, market, otto, "dagger", count=0))
    accepted(player.submit(till(player, market, otto)))
    assert count(otto, "torch") == 5


def test_a_removed_shop_is_gone_for_players_and_comes_back_closed_with_its_stock(gm, player, market, campaign):
    shops.shelve(gm.member, market.pk, Shelf(Ware("dagger"), count=5))
    gm.do("remove_shop", market)
    assert (market.pk in player.html("shops", campaign), gm.get("shop", market).status_code) == (False, 404)
    accepted(gm.submit(button(gm.page("shops", campaign), "Restore")))
    assert ("closed" in gm.reads("shop", market), left(market, "dagger")) == (True, 5)


def test_an_emptied_count_takes_the_ware_out_of_the_basket(player, otto, market):
    put_in(player, market, otto, "torch")
    accepted(put_in(player, market, otto, "torch", count=""))
    assert "Tap a price" in player.reads("shop", market)


@pytest.mark.parametrize("saved", [False, True])
def test_buy_takes_the_counts_that_were_just_typed(player, otto, market, saved):
    put_in(player, market, otto, "dagger", "tent")
    seen = filled_in(till(player, market, otto), {})
    if saved:
        put_in(player, market, otto, "dagger", count=3)
        put_in(player, market, otto, "tent", count="")
    player.do("buy", market, **seen, ware=["dagger.common", "tent.common"], count=["3", ""])
    assert (count(otto, "dagger"), count(otto, "tent"), purse(otto)) == (3, 0, "27 gc")


def test_buy_is_refused_if_somebody_else_has_changed_a_count(player, gm, otto, market):
    put_in(player, market, otto, "dagger")
    seen = filled_in(till(player, market, otto), {})
    put_in(gm, market, otto, "dagger", count=2)
    assert "have changed" in refusal(player.post("buy", market, **seen, ware="dagger.common", count=3))


@pytest.mark.parametrize("hidden", [{}, {"offered": [], "in_every_shop": "on"}])
def test_a_one_off_ware_is_sold_only_where_it_is_stocked(gm, player, otto, market, campaign, hidden):
    accepted(edit(gm, "hand-weapon", "copy_goods", name="Grudge", **hidden))
    key, stall = campaign.goods.get().key, shops.create_shop(gm.member, "Stall", Shop().stock)
    shops.set_open(gm.member, stall.pk, is_open=True)
    assert "Grudge" in gm.reads("find_ware", stall, q="gru")
    accepted(in_dialog(gm, "shelf", stall, key, count=1))
    assert ["Grudge" in player.reads("shop", shop) for shop in (market, stall)] == [False, True]
    put_in(player, stall, otto, key)
    accepted(player.submit(till(player, stall, otto)))
    assert (count(otto, key), left(stall, key)) == (1, 0)


def test_dice_for_a_shelfs_price_are_logged_for_the_gm_alone(gm, player, market, campaign):
    accepted(in_dialog(gm, "shelf", market, "dagger", price="2d10 gc"))
    assert offers_of(fresh(market))[Ware("dagger")].price in range(2 * CROWN, 21 * CROWN, CROWN)
    assert ["2d10 gc" in person.reads("campaign", campaign) for person in (gm, player)] == [True, False]


def test_goods_that_came_with_no_figures_get_them_later_in_kits_too(gm, otto):
    cutlass, jack, donkey = (save_goods(gm.member, Goods(name=name)) for name in ("Cutlass", "Jack", "Donkey"))
    for key in (cutlass, jack, donkey):
        things.add(gm.member, otto.pk, Thing(key=key, count=2))
    assert where(otto, donkey) == "Backpack"
    accepted(edit(gm, cutlass, weight=40, **{"has-melee0": "on", "melee0-damage": 1}))
    accepted(edit(gm, jack, **{"has-layer0": "on"}))
    accepted(edit(gm, donkey, **{"has-mount": "on"}))
    kit = kit_of(otto)
    assert str(kit.goods(find(otto, cutlass)).traits) == "damage SB+1"
    assert kit.goods(find(otto, jack)).armour[0].points == 1
    assert [(each.key, each.count) for each in kit.following] == [(donkey, 1), (donkey, 1)]
    things.move(gm.member, otto.pk, [find(otto, "blanket").mark], kit.following[0].id)
    accepted(edit(gm, donkey, **{"has-mount": []}))
    assert where(otto, "blanket") == "Backpack"


def test_unused_goods_are_deleted_from_shelves_and_baskets_and_used_ones_are_kept(gm, otto, market, campaign):
    unused, owned = (save_goods(gm.member, Goods(name=name, price=5)) for name in ("Kite", "Top"))
    shops.shelve(gm.member, market.pk, Shelf(Ware(unused), count=2))
    put_in(gm, market, otto, unused)
    things.add(gm.member, otto.pk, Thing(key=owned))
    accepted(gm.submit(button(gm.page("edit_goods", campaign, unused), "Delete")))
    assert "Kite" not in gm.reads("shop", market, customer=otto.pk)
    assert "in use: somebody’s kit, the ledger" in refusal(gm.post("delete_goods", campaign, owned))
    assert "from the rules" in refusal(gm.post("delete_goods", campaign, "dagger"))
    assert [row.key for row in campaign.goods.all()] == [owned]
