"""A campaign's compendium: the core one with its GM's changes."""

import json
from collections.abc import Collection
from functools import lru_cache

from sheets.models import CompendiumEntry
from sheets.rules.old_world.compendium import CODECS, CORE, Compendium


@lru_cache(maxsize=50)
def _amended(rows: str) -> Compendium:
    changes = json.loads(rows)
    return CORE.amended((table, key, CODECS[table].load(stored), offered) for table, key, stored, offered in changes)


def books_of(campaign_ids: Collection[str]) -> dict[str, Compendium]:
    changes: dict[str, list[object]] = {key: [] for key in campaign_ids}
    rows = CompendiumEntry.objects.filter(campaign__in=campaign_ids).order_by("id")
    for campaign_id, *change in rows.values_list("campaign", "table", "key", "stored", "offered"):
        changes[campaign_id].append(change)
    return {key: _amended(json.dumps(its)) if its else CORE for key, its in changes.items()}


def book_of(campaign_id: str) -> Compendium:
    return books_of([campaign_id])[campaign_id]
