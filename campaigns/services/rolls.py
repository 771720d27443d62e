"""The dice box, and the choice between random dice and the faces that a member typed."""

import secrets
from collections.abc import Callable

from campaigns.access import require_gm, require_player
from campaigns.games import game_of
from campaigns.models import LogEntry, Member
from campaigns.services.log import ALOUD, PostOptions, post_entry, tidy_prose
from campaigns.services.writing import writing
from common.codec import Codec
from common.dice import Dice, ListedDice, Term, Throw, read_faces, read_formula, throw
from common.errors import Refusal
from common.log_lines import Line, Story
from common.phrases import Text, figure, joined, phrase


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


THROW = "throw"
THROWS = Codec[Throw](Throw)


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
    terms, prose = read_formula(formula), tidy_prose(prose)
    with writing(require_gm(member) if secret else require_player(member)):
        dice = dice_for(member, typed)
        thrown = throw(terms, dice)
        check_all_used(dice)
        return post_entry(
            member, THROW, THROWS.dump(thrown), manner, prose=prose, encounter_id=encounter_id, secret=secret
        )


def narrate_throw(data: object) -> Story:
    thrown = THROWS.load(data)
    text = joined([_sum(thrown, _written), "→", figure(thrown.total)], " ")
    return Story((Line(text, working=_sum(thrown, _shown), typed=thrown.typed),))


def _written(term: Term) -> Text:
    return phrase("{count}d{sides}", count=term.count, sides=term.sides) if term.sides else str(term.count)


def _shown(term: Term) -> Text:
    return f"[{' + '.join(map(str, term.faces))}]" if term.sides else str(term.count)


def _sum(thrown: Throw, word: Callable[[Term], Text]) -> Text:
    parts = [part for term in thrown.terms for part in ("+" if term.sign > 0 else "−", word(term))]
    return joined(parts[1:] if parts[0] == "+" else parts, " ")
