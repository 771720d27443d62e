"""Opening an Old World sheet for a change, and its fields that are edited in place."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.access import require_gm
from campaigns.models import Member
from common.errors import Refusal
from common.phrases import joined, phrase
from sheets.la_rochelle.fields import TEXTS
from sheets.models import Character
from sheets.old_world import blows
from sheets.old_world.equipped import EquippedCharacter, equipped_character, equipped_characters
from sheets.old_world.fields import FIGURES, GMS_ONLY, HeroField, amended
from sheets.old_world.news import Amended, tell
from sheets.old_world.rules.copying import too_much_fortune
from sheets.services import Overtaken, changing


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


def field_of(member: Member, character: Character, name: str) -> HeroField:
    if name in TEXTS:
        return HeroField(name, character, None)
    return HeroField(name, character, equipped_character(member.campaign, character).profile)


def edit(member: Member, character: Character, name: str, typed: str, mark: str | None = None) -> HeroField:
    """`mark` is that of the value which the editor began from."""
    with changing(require_gm(member) if name in GMS_ONLY else member, character):
        old = field_of(member, character, name)
        value, was = old.read(typed), old.text
        if str(value) == was:
            return old
        if mark not in (None, old.mark):
            raise Overtaken(old)
        if old.profile is None:
            setattr(character, name, value)
            return old
        if name in FIGURES and character.scene and not member.is_gm:
            raise Refusal(phrase("In a fight, only the GM changes wounds and kit on the sheet."), "in_a_fight")
        if name == "fortune" and value > max(int(was), old.profile.daily_fortune) and not member.is_gm:
            raise Refusal(joined([too_much_fortune(old.profile), phrase("Only the GM can type that in.")], " "), "fate")
        character.hero = amended(old.profile, name, value)
        if name == "wounds" and character.scene and value < int(was):
            blows.count_blow(character)
        if name in FIGURES and not character.scene:
            tell(member, Amended("amended", character.name, name, int(was), value))
        return HeroField(name, character, equipped_characters(member.campaign, [character])[character.pk].profile)
