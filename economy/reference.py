"""The tables that the economy lends to the rules reference."""

from collections.abc import Callable
from functools import partial

from common.phrases import figure, phrase, signed
from common.reference_tables import Row, Table
from economy.la_rochelle.rules.weapons import ARMOUR, CATALOGUE
from economy.la_rochelle.weapons import WeaponList, weapon_list_of
from economy.old_world.rules.armour import CASTING
from economy.old_world.rules.catalogue import GOODS
from economy.price_list import price_list_of
from economy.rules.armour import MATERIALS
from economy.rules.goods import CRAFT_PRICES, CRAFT_TO_HIT, CRAFTS, Section


def weapons(campaign_id: str) -> Table:
    rack = weapon_list_of(campaign_id) if campaign_id else WeaponList(dict(CATALOGUE))
    return Table([Row(each.label, [each.traits]) for key, each in rack.weapons.items() if key not in rack.withdrawn])


def armour(_campaign_id: str) -> Table:
    rows = [Row(label, [points]) for points, label in ARMOUR.items()]
    return Table(rows, [phrase("Armour"), phrase("Armour points")])


def goods(section: Section, campaign_id: str) -> Table:
    """What the GM hides from the price list is left out."""
    offered = price_list_of(campaign_id).offered if campaign_id else GOODS
    return Table(
        [Row(each.label, [each.traits]) for each in offered.values() if each.section == section and each.traits]
    )


def crafts(_campaign_id: str) -> Table:
    rows = [
        Row(label, [f"×{figure(float(CRAFT_PRICES[key]))}", signed(CRAFT_TO_HIT[key]) if CRAFT_TO_HIT[key] else 0])
        for key, label in CRAFTS.items()
    ]
    return Table(rows, [phrase("Craftsmanship"), phrase("Price"), phrase("To hit")])


def casting_in_armour(_campaign_id: str) -> Table:
    rows = [Row(label, [signed(CASTING[key])]) for key, label in MATERIALS.items()]
    return Table(rows, [phrase("Heaviest armour"), phrase("Modifier")])


TABLES: dict[str, Callable[[str], Table]] = {
    "weapons": weapons,
    "armour": armour,
    "crafts": crafts,
    "casting_in_armour": casting_in_armour,
    "melee_weapons": partial(goods, "melee"),
    "missile_weapons": partial(goods, "missile"),
    "armour_pieces": partial(goods, "armour"),
    "containers": partial(goods, "containers"),
}
