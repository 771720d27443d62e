"""Chooses the dice for a member's roll: random ones, or the faces that the member typed."""

import secrets

from campaigns.games import game_of
from campaigns.models import Member
from common.dice import Dice, ListedDice
from common.dice_box import read_faces
from common.errors import Refusal
from common.phrases import Text, phrase


class SecureDice(Dice):
    def _next_face(self, sides: int, purpose: Text) -> int:
        return secrets.randbelow(sides) + 1


def dice_for(member: Member, typed: str) -> Dice:
    faces = read_faces(typed)
    if not faces:
        return SecureDice()
    if not member.may_type_dice:
        raise Refusal(phrase("The GM has not allowed typed dice. Clear the field, and the app will roll."), "dice")
    return game_of(member.campaign).typed_dice(faces, typed=True)


def check_all_used(dice: Dice) -> None:
    """Refuses typed faces that are left over. If the command rolled nothing, they stay in their field."""
    if isinstance(dice, ListedDice) and dice.faces and dice.unused:
        typed = len(dice.faces) + len(dice.unused)
        raise Refusal(
            phrase("Too many faces: {typed} typed, {needed} needed.", typed=typed, needed=len(dice.faces)), "dice"
        )
