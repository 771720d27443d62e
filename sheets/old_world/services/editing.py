"""Opening an Old World sheet for a change."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.models import Member
from common.errors import Refusal
from common.phrases import phrase
from sheets.models import Character
from sheets.old_world.equipped import EquippedCharacter, equipped_character
from sheets.services import changing


@contextmanager
def changing_hero(member: Member, character: Character) -> Iterator[EquippedCharacter]:
    """Gives him as he stands under the lock. What is then put into `character.hero` is saved."""
    with changing(member, character):
        yield equipped_character(member.campaign, character)


def check_alive(standing: EquippedCharacter) -> None:
    body, name = standing.hero.body, standing.character.name
    if body.dead:
        raise Refusal(phrase("{name} is no longer alive. Only the GM can change that.", name=name), "fate")
    if body.doomed:
        raise Refusal(phrase("{name} is at death’s door. First say whether Fate is spent.", name=name), "fate")
