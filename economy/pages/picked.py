"""The bar of actions for ticked things. It differs by reader, so the page fetches it."""

from collections.abc import Sequence
from contextlib import suppress

from campaigns.models import Member
from common.errors import Refusal
from common.phrases import Text, phrase
from economy.holdings import in_play
from economy.models import Inventory
from economy.rules.destinations import destinations, party_loads
from economy.rules.item_placement import merged
from economy.rules.kit import MAX_THINGS, Kit
from economy.rules.things import Thing


def still_there(kit: Kit, marks: Sequence[str]) -> list[Thing]:
    """Returns the things that the marks name, and skips those that have moved or gone since the page was drawn."""
    wanted = set(marks[:MAX_THINGS])
    return [thing for thing in kit.things if thing.mark in wanted and not thing.is_place]


def summary(kit: Kit, things: Sequence[Thing]) -> dict[str, object]:
    single = things[0] if len(things) == 1 else None
    title: Text = kit.label(single) if single else phrase("Picked: {count}", count=len(things))
    return {"things": things, "single": single, "title": title}


def _merges(kit: Kit, things: Sequence[Thing]) -> bool:
    with suppress(Refusal):
        return bool(merged(kit, things))
    return False


def choices(member: Member, inventory: Inventory, kit: Kit, things: Sequence[Thing]) -> dict[str, object]:
    others = list(in_play(member.campaign_id).exclude(pk=inventory.pk))
    pot = next((row for row in others if row.party), None)
    loadable = pot and not any(kit.goods(thing).apart for thing in things)
    return summary(kit, things) | {
        "destinations": destinations(kit, things),
        "pot": pot,
        "party_loads": party_loads(pot.kit(kit.measures)) if pot and loadable else [],
        "others": others,
        "merges": _merges(kit, things),
    }
