"""A campaign of years: 20 characters, 1,000 things and 10,000 log entries, with a fight of 20 under way."""

from itertools import cycle, islice

from campaigns.models import Game, LogEntry, Note
from campaigns.services import log, rolls
from campaigns.services.writing import queued
from common.ids import new_id
from economy.games import measures_of
from economy.models import Inventory
from economy.old_world.price_list import price_list_of
from economy.old_world.services import shops
from economy.rules.goods import Goods
from economy.rules.kit import Thing
from economy.rules.money import Coins
from economy.rules.shops import TRADES
from economy.services import money, things
from sheets.la_rochelle import services
from sheets.old_world.services import advancement
from tests.bench import stage

CHARACTERS, THINGS, ENTRIES = 20, 1000, 10_000
PROSE = "The rain has not stopped for *three days*, and the innkeeper has begun to water the wine. " * 3


def crowded(game):
    table = stage.seat(game, CHARACTERS)
    with queued():
        _furnish(table)
        _fill_kits(table)
        _write(table)
    encounter = stage.start_fight(table)
    stage.play_on(table, encounter, 60)
    stage.age(encounter, ENTRIES // 2)
    told = LogEntry.objects.filter(campaign=table.gm.campaign)
    latest = list(told.filter(encounter_id="").order_by("-id")[:200])
    LogEntry.objects.bulk_create(stage.copies(latest, ENTRIES - told.count(), key=new_id), batch_size=500)
    return table, encounter


def _furnish(table):
    gm = table.gm
    for number in range(20):
        Note.objects.create(campaign=gm.campaign, title=f"Rumour {number}", text=PROSE, shared=number % 2)
        if gm.campaign.game == Game.OLD_WORLD:
            advancement.award(gm, [each.pk for each in table.party], 100, "An evening")
        else:
            for character in table.party:
                services.award(gm, character, 1, "An evening")
    for trade in ("market", "inn", "smith") if gm.campaign.game == Game.OLD_WORLD else ():
        shops.set_open(gm, shops.create_shop(gm, trade, TRADES[trade][1]).pk, is_open=True)


def _fill_kits(table):
    """Each thing is a row of its own, and has its row in the ledger."""
    gm, kits = table.gm, list(Inventory.objects.filter(campaign=table.gm.campaign))
    listed = price_list_of(gm.campaign_id).offered.items() if gm.campaign.game == Game.OLD_WORLD else ()
    keys = [key for key, goods in listed if not goods.is_service and 0 < goods.weight <= 20]
    owned = sum(len(each.kit(measures_of(gm.campaign)).things) for each in kits)
    for number, kit in enumerate(islice(cycle(kits), THINGS - owned)):
        thing = Thing(own=Goods(name=f"Relic {number}"))
        if keys and number % 2:
            thing = Thing(key=keys[number % len(keys)], note=f"No. {number}")
        things.add(gm, kit.pk, thing)
    for kit in kits:
        money.write_in(gm, kit.pk, Coins(4, 7, 5), "Wages")


def _write(table):
    for member in islice(cycle([table.gm, *table.players]), 80):
        log.say(member, PROSE)
        rolls.roll(member, "2d10+3")
