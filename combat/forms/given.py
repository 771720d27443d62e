"""What the decision panel sends with any command, in either game."""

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
    """A half-typed one is no error here: the command that uses it will say what is wrong."""
    try:
        return read_modifier(data.get("modifier", ""), limit)
    except Refusal:
        return 0
