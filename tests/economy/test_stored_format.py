"""Kits, ledgers and shops that one release stored must open in every later one. The fixtures are never made anew."""

import json

import pytest

from campaigns.models import Member
from economy.models import Entry, Inventory, Shop
from economy.old_world.rules.catalogue import GOODS
from economy.rules.kit import Contents
from economy.rules.ledger import Change, Dealing
from economy.rules.shops import Lot, Stock
from tests.support.old_world.party import part, purse
from tests.support.people import Person
from tests.support.stored_formats import FIXTURES, REQUIRED, defaults_in, load_fixture


def gm_of(fixture):
    load_fixture(fixture)
    member = Member.objects.get(user__username="gm")
    return Person(member.user, member)


@pytest.fixture
def gm(database):
    return gm_of("economy-1")


def test_the_stored_values_still_mean_what_they_meant(gm):
    otto = Inventory.objects.get(name="Otto")
    things = part(gm, otto, "#things")
    assert purse(otto) == "8 gc 2 s 4 p"
    for text in ("Boar spear (good)", "damaged: arms −1", "Casket worth 2 gc · Locked 0/20", "Left: The inn", "Mule"):
        assert text in things
    assert all(text in gm.reads("shop", Shop.objects.get()) for text in ("good 16 s 8 p 1 left", "Arrow 1 s − +"))
    assert "Reversed: Payment · Toll" in gm.reads("campaign", otto.campaign)


def test_the_stored_ledger_can_be_reversed(gm):
    otto = Inventory.objects.get(name="Otto")
    for entry in list(Entry.objects.order_by("-pk")):
        if entry.dealing.kind in ("buy", "add", "give"):
            gm.do("reverse_entry", entry.key)
    assert (purse(otto), "Mule" in part(gm, otto, "#things")) == ("30 gc", False)


def test_a_campaign_from_before_the_economy_gains_its_pot(database):
    gm = gm_of("format-1")
    assert "The party’s pot 0 d" in gm.reads("treasury", gm.member.campaign)


def test_no_stored_field_has_another_default_and_no_goods_have_left_the_catalogue():
    pinned = json.loads((FIXTURES / "economy-1-defaults.json").read_text("utf-8"))
    assert set(pinned.pop("goods")) <= set(GOODS)
    now = defaults_in((Contents, Change, Dealing, Stock, Lot))
    for name, defaults in pinned.items():
        assert {key: value for key, value in now[name].items() if key in defaults or value == REQUIRED} == defaults
