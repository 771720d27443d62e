"""Reads what the decision panel sends along with a command."""

from django.http import QueryDict

from combat.rules.grid import COMPASS
from combat.services.given import Given
from common import ids
from common.dice_box import read_modifier
from common.errors import Refusal

PICKS = ("actor", "target", "pick", "act_for", "ticks_for")


def read_given(data: QueryDict) -> Given:
    return Given(
        version=ids.as_sent(data.get("version", "")),
        prose=data.get("prose", ""),
        typed=data.get("die", ""),
        secret="secret" in data,
        facing=next((way for way in COMPASS if way == data.get("facing")), None),
    )


def picks_in(data: QueryDict) -> dict[str, str]:
    return {name: data.get(name, "") for name in PICKS}


def modifier_so_far(data: QueryDict, limit: int) -> int:
    """Reads the modifier, or 0 while it is half typed. The command that uses it reports the error."""
    try:
        return read_modifier(data.get("modifier", ""), limit)
    except Refusal:
        return 0
