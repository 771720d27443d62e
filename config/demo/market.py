"""Old World: the party's mule and pot, a market and an inn that are open, and a smith who is not yet."""

from campaigns.models import Member
from config.demo.party import Party
from economy.models import Inventory, Shop
from economy.price_list import measures_of, offers_of
from economy.rules import shops as shop_rules
from economy.rules.goods import Goods
from economy.rules.money import CROWN, Coins
from economy.rules.shops import TRADES, Shelf, Ware
from economy.rules.things import Thing
from economy.services import money, shops, things, trade


def _shop(gm: Member, name: str, trade_key: str, description: str, *, is_open: bool = True) -> Shop:
    shop = shops.found_shop(gm, name, TRADES[trade_key][1], description)
    shops.set_open(gm, shop.pk, is_open=is_open)
    return shop


def _buy(member: Member, shop: Shop, inventory_id: str, basket: dict[str, int]) -> None:
    for key, count in basket.items():
        trade.fill_basket(member, shop.pk, inventory_id, Ware(key), count)
    trade.buy(member, shop.pk, inventory_id, shop_rules.seal(trade.basket_of(shop.pk, inventory_id), offers_of(shop)))


def make_market(party: Party) -> None:
    gm, pot = party.gm, Inventory.objects.get(campaign=party.gm.campaign_id, party=True).pk
    market = _shop(gm, "Crossroads market", "market", "Six stalls under wet canvas, and a man with a mule or two.")
    inn = _shop(gm, "The Drowned Rat", "inn", "The last roof before the forest.")
    smith = _shop(gm, "Old Brunna’s forge", "smith", "Shut until the charcoal comes.", is_open=False)
    shops.shelve(gm, market.pk, Shelf(Ware("healing-draught"), price=6 * CROWN, count=2))
    shops.shelve(gm, smith.pk, Shelf(Ware("hand-weapon", "best"), price=90 * CROWN, count=1))

    money.write_in(gm, pot, Coins(40, 7, 5), "The ferryman’s reward")
    _buy(party.first, market, pot, {"mule": 1, "saddlebag": 1, "tent": 1, "rations": 1, "fodder": 2, "rope": 10})
    kit = Inventory.objects.get(pk=pot).kit(measures_of(gm.campaign))
    things.describe(party.first, pot, next(each.id for each in kit.things if each.key == "mule"), name="Bishop")
    candlestick = Thing(own=Goods(name="Silver candlestick", weight=10), value=8 * CROWN, note="Somebody will miss it.")
    things.add(gm, pot, candlestick, "Found in the wrecked cart")
    _buy(party.first, market, party.dwarf.inventory_id, {"torch": 3, "tinderbox": 1})
    _buy(party.second, inn, party.elf.inventory_id, {"bath": 1, "good-meal": 1})
    heads = [each.inventory_id for each in (party.human, party.elf, party.dwarf)]
    money.pay_round(gm, "upkeep", heads, Coins(bronze=10), reason="Two nights in the common room")
