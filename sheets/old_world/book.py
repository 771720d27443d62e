"""A campaign's compendium: the core one with its GM's changes."""

import json
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from common.phrases import Name
from common.web.languages import is_same_name
from sheets.models import CompendiumEntry
from sheets.old_world.rules.compendium import CODECS, CORE, Compendium, Table
from sheets.old_world.rules.entries import Career, Entry


@lru_cache(maxsize=50)
def _amended(rows: str) -> Compendium:
    changes = json.loads(rows)
    return CORE.amended((table, key, CODECS[table].load(stored), offered) for table, key, stored, offered in changes)


def compendiums_of(campaign_ids: Collection[str]) -> dict[str, Compendium]:
    changes: dict[str, list[object]] = {key: [] for key in campaign_ids}
    rows = CompendiumEntry.objects.filter(campaign__in=campaign_ids).order_by("id")
    for campaign_id, *change in rows.values_list("campaign", "table", "key", "stored", "offered"):
        changes[campaign_id].append(change)
    return {key: _amended(json.dumps(its)) if its else CORE for key, its in changes.items()}


def compendium_of(campaign_id: str) -> Compendium:
    return compendiums_of([campaign_id])[campaign_id]


def original_of(book: Compendium, table: Table, key: str) -> Entry | None:
    """The core entry. A career keeps its exits to the campaign's own careers, which would otherwise lose a way in."""
    original = CORE.table(table).get(key)
    if not isinstance(original, Career) or original == book.careers[key]:
        return original
    own = [each for each in book.careers[key].exits if each not in CORE.careers]
    beyond = tuple(
        name
        for name in original.beyond
        if not any(is_same_name(Name("careers", name), book.careers[each].label) for each in own)
    )
    return replace(original, exits=(*original.exits, *own), beyond=beyond)
