"""Purses, kits, the ledger and shops, in an Old World campaign."""

from campaigns.models import Game
from economy.old_world.price_list import save_goods
from economy.old_world.services import kits, shops
from economy.rules.goods import Goods
from economy.rules.money import Coins
from economy.rules.shops import TRADES, Ware
from economy.services import money, things
from tests.access.kinds import GMS, MEMBERS, PLAYERS, Access, posted
from tests.support.old_world.party import find, inventory_of, kit_of

GAME = Game.OLD_WORLD
SUM = {"amount": "5 d", "reason": "Toll"}
GOODS = {"name": "Quilt", "section": "camp", "weight": 10, "price": "1 gc", "price_to": "", "lot": 1, "offered": "on"}
OWN = {"name": "Letter", "count": 1, "weight": 0, "value": "", "nature": "plain", "size": "", "note": ""}
TERMS = {"name": "Stall", "description": "", "sells_at": 100, "buys_at": 50, "sections": "camp", "crafts": "common"}


def picks(**fields):
    return lambda world: {"pick": world["marks"][0], "count": 1, **fields}


def at_the_counter(**fields):
    return lambda world: {"customer": world["inventory_id"], "pick": world["marks"][0], **fields}


IN_BOTH_GAMES = {
    "treasury": Access(MEMBERS),
    "split_loot": Access(PLAYERS, PLAYERS, lambda world: SUM | {"among": world["inventory_id"], "found": "on"}),
    "shares": Access(PLAYERS),
    "pay_round": Access(GMS, GMS, lambda world: SUM | {"kind": "wages", "times": 2, "among": world["inventory_id"]}),
    "ledger": Access(MEMBERS),
    "ledger_stream": Access(MEMBERS),
    "reverse_entry": posted(PLAYERS),
    "inventory": Access(MEMBERS),
    "inventory_stream": Access(MEMBERS),
    "pay": Access(PLAYERS, PLAYERS, SUM),
    "write_in_money": Access(PLAYERS, PLAYERS, SUM),
    "give_money": Access(PLAYERS, PLAYERS, lambda world: SUM | {"taker_id": world["friend"]}),
    "exchange": Access(PLAYERS, PLAYERS, {"amount": "1 s", "into": "bronze"}),
    "gather_up": posted(PLAYERS),
    "picked_things": Access(PLAYERS),
    "move_things": posted(PLAYERS, picks(to="", place="The inn")),
    "hand_over": posted(PLAYERS, lambda world: picks(to=world["friend"])(world)),
    "discard": posted(PLAYERS, picks()),
    "split_stack": posted(PLAYERS, picks()),
    "merge_stacks": posted(PLAYERS, lambda world: {"pick": world["marks"]}),
    "pack": posted(PLAYERS),
    "drop_pack": posted(PLAYERS),
    "take_up": posted(PLAYERS, lambda world: {"to": world["place"]}),
    "add_thing": Access(PLAYERS, PLAYERS, OWN),
    "describe_thing": Access(PLAYERS, PLAYERS, {"name": "Old Faithful", "note": "", "value": "", "body": 1}),
}
TABLE = IN_BOTH_GAMES | {
    "repair": Access(PLAYERS, PLAYERS, {"cost": "1 s"}),
    "add_listed": Access(PLAYERS, PLAYERS, {"goods": "torch", "count": 2, "craft": "common"}),
    "shops": Access(MEMBERS),
    "shops_stream": Access(MEMBERS),
    "new_shop": posted(GMS, name="Forge", trade="smith"),
    "shop": Access(MEMBERS),
    "shop_stream": Access(MEMBERS),
    "basket": posted(PLAYERS, at_the_counter(ware="torch.common", count="")),
    "buy": posted(PLAYERS, at_the_counter(seal="torch.common.1.5", agreed="")),
    "shop_offer": Access(PLAYERS),
    "sell": posted(PLAYERS, at_the_counter(count=1, seen="", agreed="")),
    "edit_shop": Access(GMS, GMS, TERMS),
    "open_shop": posted(GMS, open="no"),
    "remove_shop": posted(GMS),
    "restore_shop": posted(GMS),
    "find_ware": Access(GMS),
    "shelf": Access(GMS, GMS, {"craft": "good", "price": "1 gc", "count": 3}),
    "price_list": Access(MEMBERS),
    "edit_goods": Access(GMS, GMS, GOODS),
    "copy_goods": Access(GMS, GMS, GOODS),
    "restore_goods": posted(GMS),
    "delete_goods": posted(GMS),
}
MORE = {}
ONLY = {"copy_goods": ("name",), "write_in_money": ("amount",), "give_money": ("taker_id",), "buy": ("seal", "agreed")}


def arranged(gm, owner, bystander, inventory, stack, spare):
    """It has two stacks of one thing, something left elsewhere, and a row that its owner can take back."""
    things.split(owner.member, inventory.pk, [find(inventory, stack).mark], 2)
    things.leave(owner.member, inventory.pk, [find(inventory, spare).mark], "The stable")
    kit, like = kit_of(inventory), find(inventory, stack).likeness
    return {
        "campaign_id": gm.member.campaign_id,
        "inventory_id": inventory.pk,
        "friend": inventory_of(bystander, "Friend").pk,
        "marks": [thing.mark for thing in kit.things if thing.likeness == like],
        "place": kit.places[0].id,
        "entry_key": money.write_in(owner.member, inventory.pk, Coins(5, 30, 30)).key,
    }


def furnish(gm, owner, bystander):
    inventory = inventory_of(owner, "Otto", "backpack", "mail-shirt", ("torch", 5), "blanket")
    kits.damage_armour(gm.member, inventory.pk, "body", 1)
    shop = shops.create_shop(gm.member, "Market", TRADES["market"][1])
    shops.set_open(gm.member, shop.pk, is_open=True)
    shops.fill_basket(owner.member, shop.pk, inventory.pk, Ware("torch"))
    world = {"shop_id": shop.pk, "key": "blanket", "thing_id": find(inventory, "mail-shirt").id}
    world["delete_goods", "key"] = save_goods(gm.member, Goods(name="Kite"))
    return world | arranged(gm, owner, bystander, inventory, "torch", "blanket")
