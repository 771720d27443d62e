"""Purses, ledger and inventory, with no load rule and no price list."""

from tests.support.old_world.party import bar, button, in_dialog, purse, told, where
from tests.support.people import accepted, words


def test_a_purse_counts_livres(player, gaston):
    accepted(in_dialog(player, "write_in_money", gaston.inventory, amount="2 livres"))
    assert told(in_dialog(player, "pay", gaston.inventory, amount="3 sous")) == "Payment · Gaston: −3 sou"
    assert purse(gaston.inventory) == "1 l 17 sou"


def test_things_are_made_up_packed_and_given_and_nothing_is_weighed(player, gaston, margot):
    accepted(in_dialog(player, "add_thing", gaston.inventory, name="Satchel", nature="container"))
    accepted(in_dialog(player, "add_thing", gaston.inventory, name="Letter"))
    page = player.page("inventory", gaston.inventory)
    assert (words(page.select_one("#load")), words(page.select_one("#armour")), page.select(".weight")) == ("", "", [])
    accepted(player.submit(button(bar(player, gaston.inventory, "Satchel"), "Margot")))
    assert where(margot.inventory, "Letter") == "Satchel"


def test_there_are_no_shops(gm, campaign):
    assert {gm.get(page, campaign).status_code for page in ("shops", "price_list")} == {404}
    assert "Shops" not in gm.reads("treasury", campaign)


def test_a_fight_does_not_lock_a_purse(player, gaston, duel):
    assert "Receive" in player.reads("inventory", gaston.inventory)
    player.do("write_in_money", gaston.inventory, amount="1 livre")
    assert purse(gaston.inventory) == "1 l"
