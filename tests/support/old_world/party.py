"""Inventories for tests. Their bearers are set by hand, since the economy knows no characters."""

import factory
from factory.django import DjangoModelFactory

from campaigns.models import Campaign
from economy.games import measures_of
from economy.models import Inventory
from economy.old_world.services.kits import Trapping, give_starting_kit
from economy.rules.money import Coins
from tests.support.factories import CampaignFactory
from tests.support.people import accepted, fresh, soup, words


class InventoryFactory(DjangoModelFactory):
    class Meta:
        model = Inventory

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda number: f"Owner {number}")


def inventory_of(person, name, *keys, **coins):
    """A key may come with its count: ("arrow", 10)."""
    inventory = InventoryFactory(campaign=person.member.campaign, controller=person.user, name=name)
    if keys or coins:
        trappings = [Trapping(*key) if isinstance(key, tuple) else Trapping(key) for key in keys]
        give_starting_kit(person.member, inventory.pk, trappings, Coins(**coins))
    return inventory


def pot_of(campaign):
    return Inventory.objects.get(campaign=campaign, party=True)


def kit_of(inventory):
    return fresh(inventory).kit(measures_of(Campaign.objects.get(pk=inventory.campaign_id)))


def find(inventory, key):
    return next(
        thing for thing in kit_of(inventory).things if key in (thing.key, thing.name, thing.own and thing.own.name)
    )


def where(inventory, key):
    """A spot, or the name of what it is in."""
    kit, at = kit_of(inventory), find(inventory, key).at
    return str(kit.label(kit.by_id[at])) if at in kit.by_id else at


def count(inventory, key):
    return sum(thing.count for thing in kit_of(inventory).things if thing.key == key)


def purse(inventory):
    kit = kit_of(inventory)
    return str(kit.measures.coinage.coins(kit.coins))


def button(page, text):
    return next(each for each in page.select("button") if words(each).startswith(text))


def bar(person, inventory, *keys):
    """The kit's form as it is once he has ticked those things."""
    marks, page = [find(inventory, key).mark for key in keys], person.page("inventory", inventory)
    for mark in marks:
        page.select_one(f'[name=pick][value="{mark}"]')["checked"] = ""
    page.select_one("#picked").replace_with(person.page("picked_things", inventory, pick=marks))
    return page.select_one("#picking")


def in_dialog(person, page, /, *parts, **typed):
    return person.submit(person.page(page, *parts).select("form")[-1], **typed)


def told(response):
    return words(soup(accepted(response).text).select_one("#notice"))


def part(person, inventory, selector):
    return words(person.page("inventory", inventory).select_one(selector))
