"""The dice box, and the choice between random dice and the faces that a member typed."""

import re
import secrets

from django.db.models import QuerySet

from campaigns.access import require_gm, require_player
from campaigns.games import game_of
from campaigns.journal.throws import THROW, THROWS
from campaigns.live.feeds import USER, topic
from campaigns.models import LogEntry, Member, SavedRoll
from campaigns.services.log import ALOUD, PostOptions, post_entry, tidy_prose
from campaigns.services.writing import writing
from common.dice import Dice, ListedDice, read_faces
from common.errors import Refusal
from common.free_rolls import read_formula, throw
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


# Also as a Russian keyboard types it. Dice may follow with no space.
_ROLL_LINE = re.compile(r"^[ \t]*/(?:roll|бросок|[rкрб])(?=\s|$|[0-9]|[dкд][0-9%])(.*)$", re.IGNORECASE | re.MULTILINE)
MAX_SAVED = 12


def split_roll(text: str) -> tuple[str | None, str]:
    """Splits what was typed in the box into the formula on its `/r` line, if there is one, and the prose."""
    if len(formulas := _ROLL_LINE.findall(text)) > 1:
        raise Refusal(phrase("Send one roll at a time. Only one line can begin with /r."), "dice_box")
    return (formulas[0].strip() if formulas else None), _ROLL_LINE.sub("", text)


def roll(
    member: Member,
    formula: str,
    *,
    typed: str = "",
    prose: str = "",
    encounter_id: str = "",
    secret: bool = False,
    manner: PostOptions = ALOUD,
) -> LogEntry:
    wanted, prose = read_formula(formula), tidy_prose(prose)
    with writing(require_gm(member) if secret else require_player(member)):
        dice = dice_for(member, typed)
        thrown = throw(wanted, dice)
        check_all_used(dice)
        return post_entry(
            member, THROW, THROWS.dump(thrown), manner, prose=prose, encounter_id=encounter_id, secret=secret
        )


def save_roll(member: Member, text: str) -> None:
    """Keeps a roll as one of the member's buttons. The `/r` is not needed here."""
    formula = " ".join((split_roll(text)[0] or text).replace("\x00", "").split())
    read_formula(formula)
    # No live page shows anybody's buttons.
    with writing(require_player(member), topics=[topic(USER, member.user_id)]):
        others = saved_rolls(member).exclude(formula=formula)
        if others.count() >= MAX_SAVED:
            raise Refusal(phrase("You can save at most {limit} rolls. Remove one first.", limit=MAX_SAVED), "limits")
        SavedRoll.objects.get_or_create(campaign_id=member.campaign_id, user_id=member.user_id, formula=formula)


def remove_saved_roll(member: Member, formula: str) -> None:
    with writing(require_player(member), topics=[topic(USER, member.user_id)]):
        saved_rolls(member).filter(formula=formula.replace("\x00", "")).delete()


def saved_rolls(member: Member) -> QuerySet[SavedRoll]:
    return SavedRoll.objects.filter(campaign=member.campaign_id, user=member.user_id).order_by("id")
