"""Imports and downloads the bestiary as a spreadsheet, for GMs only."""

from collections.abc import Sequence
from typing import Any

from campaigns.access import require_gm
from campaigns.imports.importers import Importer
from campaigns.models import Member
from combat.games import game_of
from combat.models import Foe
from combat.services.prepared_foes import updating_prepared_fights
from common.tables.preview import Item
from common.tables.schemas import Listed


def _schema(gm: Member) -> Any:
    bestiary = game_of(gm.campaign).bestiary
    foes = require_gm(gm).campaign.foes.order_by("retired", "name", "pk")
    own = {foe.pk: Listed(foe.name, bestiary.profiles.load(foe.stored), not foe.retired) for foe in foes}
    return bestiary.schema(gm.campaign_id, own)


def _keep(gm: Member, items: Sequence[Item]) -> None:
    codec = game_of(gm.campaign).bestiary.profiles
    with updating_prepared_fights(gm):
        for item in items:
            values = {"stored": codec.dump(item.value), "retired": not item.offered}
            if item.change == "new":
                Foe.objects.create(campaign=gm.campaign, name=item.name, **values)
            else:
                gm.campaign.foes.filter(pk=item.key).update(**values)


FOES = Importer(_schema, _keep, "bestiary")
