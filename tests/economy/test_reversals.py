"""Reversing a row of the ledger puts back all that followed from it, or is refused and changes nothing."""

import os
import random
from collections import Counter
from contextlib import suppress
from importlib import import_module
from types import SimpleNamespace
from typing import get_args

import pytest
from django.apps import apps
from django.db import connection

from campaigns.models import Game
from common.errors import Refusal
from economy.access import kits_of
from economy.models import Entry
from economy.old_world.price_list import offers_of
from economy.old_world.services import kits, shops
from economy.old_world.services.kits import Trapping, give_starting_kit
from economy.rules.goods import Goods, Holds
from economy.rules.kit import Thing
from economy.rules.ledger import Kind
from economy.rules.money import WORTH, Coins
from economy.rules.shops import Shelf, Stock, Ware, seal
from economy.services import money, things, transaction
from tests.support.factories import CampaignFactory
from tests.support.old_world.party import find, inventory_of, pot_of, where
from tests.support.people import everything_stored, fresh, refusal

SEEDS = range(int(os.environ.get("MUSTER_RANDOM_MARKETS", "1")))
PICKS = [slice(1), slice(1), slice(2), slice(1, 2)]
OLD_WORLD_ONLY = {"buy", "sell", "repair"}
KIT = ["backpack", "purse", "chest", "mule", "saddlebag", "mail-shirt", ("torch", 6), ("dagger", 2), "blanket"]
MADE_UP = [Goods(name="Chest", holds=Holds()), Goods(name="Mule", apart=True, holds=Holds()), Goods(name="Letter")]


@pytest.fixture
def campaign(request, database):
    return CampaignFactory(game=getattr(request, "param", Game.OLD_WORLD))


class Table:
    """It has a method for each kind of row."""

    def __init__(self, gm, seed):
        self.gm, self.dice, self.old_world = gm.member, random.Random(seed), gm.member.campaign.game == Game.OLD_WORLD
        kit = KIT * self.old_world
        self.heads = [inventory_of(gm, name, *kit, gold=40, silver=30, bronze=20).pk for name in ("Otto", "Ulla")]
        self.ids = [*self.heads, pot_of(self.gm.campaign).pk]
        for owner in self.ids:
            for goods in () if self.old_world else MADE_UP:
                things.add(self.gm, owner, Thing(own=goods, count=2))
        if self.old_world:
            stock = Stock(sections=("camp",), shelves=(Shelf(Ware("dagger"), count=3), Shelf(Ware("chest"), count=0)))
            self.shop = shops.create_shop(self.gm, "Stall", stock)

    def state(self):
        """How many of what lie in what, whatever their ids and stacks, and what the shop offers."""
        laid_out = Counter()
        for owner, kit in kits_of(self.gm.campaign, self.ids).items():
            for thing in kit.things:
                path = [thing, *kit.around(thing)]
                laid_out[owner, path[-1].at, *(each.likeness for each in path)] += thing.count
        return laid_out, self.old_world and offers_of(fresh(self.shop))

    def worth(self):
        held = Counter()
        for (owner, _spot, thing, *_around), count in self.state()[0].items():
            if not thing.is_place:
                held[owner, "money" if thing.coin else thing] += count * WORTH.get(thing.key, 1)
        return held

    def one(self):
        return self.dice.choice(self.heads)

    def amount(self):
        return Coins.of(self.dice.choice(list(WORTH)), self.dice.randint(2, 25))

    def picks(self, owner):
        """Mostly a container with something in it."""
        kit = kits_of(self.gm.campaign, [owner])[owner]
        own = [thing for thing in kit.things if not thing.is_place]
        filled = [thing for thing in own if kit.at(thing.id)]
        return [thing.mark for thing in (self.dice.choice(filled or own), self.dice.choice(own))][
            self.dice.choice(PICKS)
        ]

    def shuffle(self):
        for owner in self.heads:
            kit = kits_of(self.gm.campaign, [owner])[owner]
            containers = [thing.id for thing in kit.things if kit.goods(thing).takes_things]
            marks = [self.dice.choice(kit.things).mark]
            with suppress(Refusal):
                if containers and self.dice.random() < 0.85:
                    things.move(self.gm, owner, marks, self.dice.choice(containers), self.dice.choice([None, 1]))
                else:
                    things.leave(self.gm, owner, marks, "The inn")

    def pay(self):
        return money.pay, self.one(), self.amount()

    def income(self):
        return money.write_in, self.dice.choice(self.ids), self.amount()

    def give(self):
        giver = self.one()
        taker = self.dice.choice([each for each in self.ids if each != giver])
        gifts = [(money.give, giver, taker, self.amount()), (things.hand_over, giver, self.picks(giver), taker)]
        return self.dice.choice(gifts)

    def exchange(self):
        into = self.dice.choice(list(WORTH))
        return self.dice.choice([(money.exchange, self.one(), self.amount(), into), (money.gather_up, self.one())])

    def split(self):
        return (lambda gm: money.split_loot(gm, self.heads, self.amount(), found=self.dice.random() < 0.7),)

    def upkeep(self, kind="upkeep"):
        return (lambda gm: money.pay_round(gm, kind, self.heads, self.amount(), from_the_pot=self.dice.random() < 0.3),)

    def wages(self):
        return self.upkeep("wages")

    def buy(self):
        owner = self.one()
        shops.fill_basket(self.gm, self.shop.pk, owner, self.dice.choice([Ware("dagger"), Ware("torch")]))
        sealed = seal(shops.basket_of(self.shop.pk, owner), offers_of(fresh(self.shop)))
        return shops.buy, self.shop.pk, owner, sealed

    def sell(self):
        owner = self.one()
        return (lambda gm: shops.sell(gm, self.shop.pk, owner, self.picks(owner), agreed=self.amount()),)

    def add(self):
        return things.add, self.dice.choice(self.ids), Thing(own=self.dice.choice(MADE_UP), count=2)

    def discard(self):
        owner = self.one()
        return things.discard, owner, self.picks(owner)

    def repair(self):
        owner = self.one()
        give_starting_kit(self.gm, owner, [Trapping("helmet")], Coins())
        kits.damage_armour(self.gm, owner, "head", 1)
        kit = kits_of(self.gm.campaign, [owner])[owner]
        return things.repair, owner, next(thing.id for thing in kit.things if thing.damage), self.amount()

    def kit(self):
        inventory = inventory_of(SimpleNamespace(member=self.gm, user=self.gm.user), "Newcomer")
        self.ids.append(inventory.pk)
        return give_starting_kit, inventory.pk, [Trapping("sack")] * self.old_world, self.amount()

    def fee(self):
        owner = self.one()
        return (lambda gm: Entry.objects.get(key=money.pay_fee(gm, owner, self.amount().pennies, "Guild")),)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("campaign", Game.values, indirect=True)
def test_a_row_of_any_kind_is_reversed_whole_or_not_at_all(gm, seed):
    table, rows = Table(gm, seed), []
    kinds = [kind for kind in get_args(Kind) if table.old_world or kind not in OLD_WORLD_ONLY]
    # At once, everything goes back to just where it lay.
    for kind in [*kinds, *["give", "discard", "exchange", "sell" if table.old_world else "pay"] * 2]:
        for _attempt in range(20):
            table.shuffle()
            try:
                deed, *arguments = getattr(table, kind)()
                before = table.state()
                row = deed(table.gm, *arguments)
            except Refusal:
                continue
            after, reversal = table.worth(), transaction.reverse(table.gm, row)
            laid_out, offers = table.state()
            assert (laid_out - before[0], before[0] - laid_out, offers) == ({}, {}, before[1]), kind
            rows.append(transaction.reverse(table.gm, reversal))
            assert table.worth() == after, kind
            break
    assert {row.dealing.kind for row in rows} == set(kinds)

    # Later and in any order, each owner has back what the row gave or took.
    for row in table.dice.sample(rows, len(rows)):
        before, expected = table.state(), table.worth()
        for leg in row.legs.all():
            expected[leg.inventory_id, "money"] -= leg.pennies
            for sign, moved in ((-1, leg.change.gained), (1, leg.change.lost)):
                for thing in (each for each in moved if not each.coin):
                    expected[leg.inventory_id, thing.likeness] += sign * thing.count
        response = gm.post("reverse_entry", row.key)
        if response.status_code != 200:
            assert (table.state(), "can no longer be reversed. " in refusal(response)) == (before, True)
        else:
            assert (table.worth(), table.state() != before) == (expected, True), row.dealing.kind


def test_changed_coins_that_are_spent_cannot_be_changed_back(gm, ulla):
    row = money.exchange(gm.member, ulla.pk, Coins(1), "silver")
    money.pay(gm.member, ulla.pk, Coins(0, 1))
    before = everything_stored()
    assert "those coins are gone (20 s)" in refusal(gm.post("reverse_entry", row.key))
    assert everything_stored() == before


def test_a_sold_backpack_comes_back_packed_and_leaves_no_empty_shelf(gm, otto):
    stall = shops.create_shop(gm.member, "Stall", Stock())
    transaction.reverse(gm.member, shops.sell(gm.member, stall.pk, otto.pk, [find(otto, "backpack").mark]))
    assert (where(otto, "blanket"), where(otto, "torch"), fresh(stall).stock) == ("Backpack", "Backpack", Stock())


def test_the_upgrade_clears_an_empty_shelf_that_a_reversed_sale_left(gm, otto):
    stall, own = shops.create_shop(gm.member, "Stall", Stock()), Shelf(Ware("dagger"), count=0)
    transaction.reverse(gm.member, shops.sell(gm.member, stall.pk, otto.pk, [find(otto, "backpack").mark]))
    for shelf in (own, Shelf(Ware("backpack"), count=0)):
        shops.shelve(gm.member, stall.pk, shelf)
    migration = import_module("economy.migrations.0006_second_hand_shelves")
    migration.mark_shelves(apps, SimpleNamespace(connection=connection))
    assert fresh(stall).stock.shelves == (own,)
