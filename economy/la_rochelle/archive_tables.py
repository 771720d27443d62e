"""The GM's weapons in an archive."""

from campaigns.archive.problems import within
from campaigns.archive.tables import ImportContext, Rows, Table
from campaigns.archive_tables import require_slug
from campaigns.models import Game, Member
from common.phrases import phrase
from economy.archive_tables import known_to
from economy.la_rochelle.rules.weapons import CATALOGUE
from economy.models import CampaignWeapon


def _weapons_in_sight(rows: Rows, reader: Member) -> Rows:
    return known_to(rows, reader, CATALOGUE, reader.campaign.characters.all())


def _check_weapon(row: CampaignWeapon, context: ImportContext) -> None:
    require_slug("key", row.key)
    with within("stored"):
        str(row.weapon.label)


WEAPONS_TABLE = Table(
    name="weapons",
    model=CampaignWeapon,
    fields="key stored offered",
    game=Game.LA_ROCHELLE,
    visible=_weapons_in_sight,
    check=_check_weapon,
    label=phrase("Own or changed weapons"),
)
