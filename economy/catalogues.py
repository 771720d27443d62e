"""The price list, the weapons and the ledger as spreadsheets."""

from collections.abc import Iterator, Sequence

from django.shortcuts import get_object_or_404

from campaigns.imports.importers import Importer, Spreadsheet
from campaigns.models import Game, Member
from common.phrases import Name, joined, phrase
from common.tables.preview import Item
from common.web.languages import LANGUAGES
from economy.games import coinage_of
from economy.la_rochelle.rules.weapon_schema import WeaponSchema
from economy.la_rochelle.weapons import weapon_list_of
from economy.models import GOODS, WEAPON, CampaignGoods, CampaignWeapon
from economy.old_world.rules.goods_schema import GoodsSchema
from economy.old_world.services.goods import change_kind
from economy.pages.ledger import entries_of
from economy.price_list import price_list_of
from economy.services.transaction import tell_bearers


def _goods(member: Member) -> GoodsSchema:
    listed = price_list_of(member.campaign_id)
    return GoodsSchema(LANGUAGES, listed.goods if member.is_gm else listed.offered, listed.withdrawn)


def _keep_goods(gm: Member, items: Sequence[Item]) -> None:
    before = price_list_of(gm.campaign_id).goods
    for item in items:
        values = {"stored": GOODS.dump(item.value), "offered": item.offered}
        CampaignGoods.objects.update_or_create(values, campaign=gm.campaign, key=item.key)
        if (old := before.get(item.key)) and old.nature != item.value.nature:
            change_kind(gm.campaign, item.key, old, item.value)
    if any(item.change == "replaces" for item in items):
        tell_bearers(gm, list(gm.campaign.inventories.values_list("pk", flat=True)))


def _weapons(member: Member) -> WeaponSchema:
    rack = weapon_list_of(member.campaign_id)
    shown = rack.weapons if member.is_gm else rack.only(rack.weapons.keys() - rack.withdrawn)
    return WeaponSchema(LANGUAGES, shown, rack.withdrawn)


def _keep_weapons(gm: Member, items: Sequence[Item]) -> None:
    for item in items:
        values = {"stored": WEAPON.dump(item.value), "offered": item.offered}
        CampaignWeapon.objects.update_or_create(values, campaign=gm.campaign, key=item.key)


def _dealings(member: Member, inventory_id: str) -> Iterator[Sequence[object]]:
    """A row for each owner in each dealing, oldest first, so that a column of pennies adds up to a purse."""
    coinage, balances = coinage_of(member.campaign), dict[str, int]()
    yield [
        Name("heading", "Time, UTC"),
        Name("heading", "Whose"),
        Name("heading", "What for"),
        Name("heading", "Money"),
        joined([Name("heading", "Change"), coinage.name("bronze")], ": "),
        joined([Name("heading", "Balance"), coinage.name("bronze")], ": "),
        Name("heading", "Things"),
        Name("heading", "Entered by"),
    ]
    entries = entries_of(member.campaign_id, inventory_id).order_by("id").prefetch_related("legs")
    for entry in entries.iterator(500):
        dealing, legs = entry.dealing, sorted(entry.legs.all(), key=lambda leg: leg.pk)
        for (who, money, things), leg in zip(dealing.sides, legs, strict=False):
            balance = balances[leg.inventory_id] = balances.get(leg.inventory_id, 0) + leg.pennies
            if inventory_id in ("", leg.inventory_id):
                amount = str(money).removeprefix("+")
                yield [entry.created, who, dealing.heading, amount, leg.pennies, balance, things, entry.author_name]


def ledger(member: Member, inventory_id: str) -> Spreadsheet:
    owner = str(get_object_or_404(member.campaign.inventories, pk=inventory_id).label) if inventory_id else ""
    return Spreadsheet(phrase("Ledger"), _dealings(member, inventory_id), owner)


SHELVES: dict[tuple[str, str], Importer] = {
    (Game.OLD_WORLD, "goods"): Importer(_goods, _keep_goods, "price_list"),
    (Game.LA_ROCHELLE, "goods"): Importer(_weapons, _keep_weapons, "weapons"),
}
EXPORTS = {(game, "money"): ledger for game in Game.values}
