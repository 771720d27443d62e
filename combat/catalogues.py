"""The bestiary as a spreadsheet. It is the GM's alone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from campaigns.access import require_gm
from campaigns.imports.importers import Importer
from campaigns.models import Game, Member
from combat.la_rochelle.rules.foe_schema import LaRochelleFoes
from combat.models import Foe
from combat.old_world.rules.foe_schema import OldWorldFoes
from combat.old_world.services import bestiary as old_world
from combat.services.prepared_foes import updating_prepared_fights
from combat.ui import DESKS
from common.codec import Codec
from common.tables.preview import Item
from common.tables.schemas import Listed
from common.web.languages import LANGUAGES
from economy.la_rochelle.weapons import weapon_list_of
from economy.price_list import price_list_of
from sheets.models import PROFILE
from sheets.old_world.book import compendium_of


def _own(gm: Member, codec: Codec[Any]) -> dict[str, Listed[Any]]:
    foes = require_gm(gm).campaign.foes.order_by("retired", "name", "pk")
    return {foe.pk: Listed(foe.name, codec.load(foe.stored), not foe.retired) for foe in foes}


def _la_rochelle(gm: Member) -> LaRochelleFoes:
    return LaRochelleFoes(LANGUAGES, weapon_list_of(gm.campaign_id).weapons, _own(gm, PROFILE))


def _old_world(gm: Member) -> OldWorldFoes:
    own = _own(gm, old_world.PROFILE)
    return OldWorldFoes(LANGUAGES, compendium_of(gm.campaign_id), price_list_of(gm.campaign_id).goods, own)


def _keep(codec: Codec[Any], gm: Member, items: Sequence[Item]) -> None:
    with updating_prepared_fights(gm, DESKS[gm.campaign.game].entries):
        for item in items:
            values = {"stored": codec.dump(item.value), "retired": not item.offered}
            if item.change == "new":
                Foe.objects.create(campaign=gm.campaign, name=item.name, **values)
            else:
                gm.campaign.foes.filter(pk=item.key).update(**values)


SHELVES: dict[tuple[str, str], Importer] = {
    (Game.LA_ROCHELLE, "foes"): Importer(_la_rochelle, partial(_keep, PROFILE), "bestiary"),
    (Game.OLD_WORLD, "foes"): Importer(_old_world, partial(_keep, old_world.PROFILE), "bestiary"),
}
