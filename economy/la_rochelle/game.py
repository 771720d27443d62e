"""La Rochelle's economy: livres, and a list of weapons."""

from collections.abc import Sequence

from campaigns.archive.format import within
from campaigns.archive.tables import ImportContext, Rows, Table
from campaigns.archive_tables import require_slug
from campaigns.imports.importers import Importer
from campaigns.models import Game, Member
from common.phrases import phrase
from common.reference_tables import ReferenceTable, Row
from common.tables.preview import Item
from common.web.languages import LANGUAGES
from economy.archive_tables import known_to
from economy.games import EconomyGame
from economy.la_rochelle.rules.goods_schema import WeaponSchema
from economy.la_rochelle.rules.weapons import ARMOUR, CATALOGUE, WEAPON
from economy.la_rochelle.weapons import WeaponList, weapon_list_of
from economy.models import CampaignWeapon
from economy.rules.money import LIVRES


def _weapons_in_sight(rows: Rows, reader: Member) -> Rows:
    return known_to(rows, reader, CATALOGUE, reader.campaign.characters.all())


def _check_weapon(row: CampaignWeapon, context: ImportContext) -> None:
    require_slug("key", row.key)
    with within("stored"):
        str(WEAPON.load(row.stored).label)


WEAPONS_TABLE = Table(
    name="weapons",
    model=CampaignWeapon,
    fields="key stored offered",
    game=Game.LA_ROCHELLE,
    visible=_weapons_in_sight,
    check=_check_weapon,
    label=phrase("Own or changed weapons"),
)


def _weapon_schema(member: Member) -> WeaponSchema:
    listed = weapon_list_of(member.campaign_id)
    shown = listed.weapons if member.is_gm else listed.only(listed.weapons.keys() - listed.withdrawn)
    return WeaponSchema(LANGUAGES, shown, listed.withdrawn)


def _save_weapons(gm: Member, items: Sequence[Item]) -> None:
    for item in items:
        values = {"stored": WEAPON.dump(item.value), "offered": item.offered}
        CampaignWeapon.objects.update_or_create(values, campaign=gm.campaign, key=item.key)


def _weapons_table(campaign_id: str) -> ReferenceTable:
    listed = weapon_list_of(campaign_id) if campaign_id else WeaponList(dict(CATALOGUE))
    return ReferenceTable(
        [Row(each.label, [each.traits]) for key, each in listed.weapons.items() if key not in listed.withdrawn]
    )


def _armour_table(_campaign_id: str) -> ReferenceTable:
    rows = [Row(label, [points]) for points, label in ARMOUR.items()]
    return ReferenceTable(rows, [phrase("Armour"), phrase("Armour points")])


class LaRochelleEconomy(EconomyGame):
    coinage = LIVRES
    urls = "economy.la_rochelle.weapons"
    empty_inventory_text = phrase(
        "Nothing yet. Weapons, armour and a horse are picked on the sheet; everything else goes here."
    )
    importers = {"goods": Importer(_weapon_schema, _save_weapons, "weapons")}
    reference_tables = {"weapons": _weapons_table, "armour": _armour_table}
    catalogue_tables = (WEAPONS_TABLE,)


GAME = LaRochelleEconomy()
