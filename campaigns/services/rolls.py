"""The dice box."""

from collections.abc import Callable

from campaigns.access import require_gm, require_player
from campaigns.dice import check_all_used, dice_for
from campaigns.models import LogEntry, Member
from campaigns.services.log import ALOUD, Manner, tidy_prose, utter
from campaigns.services.writing import writing
from common.codec import Codec
from common.dice_box import Term, Throw, read_formula, throw
from common.log_lines import Line, Story
from common.phrases import Text, figure, joined, phrase

THROW = "throw"
THROWS = Codec[Throw](Throw)


def roll(
    member: Member,
    formula: str,
    *,
    typed: str = "",
    prose: str = "",
    scene: str = "",
    secret: bool = False,
    manner: Manner = ALOUD,
) -> LogEntry:
    terms, prose = read_formula(formula), tidy_prose(prose)
    with writing(require_gm(member) if secret else require_player(member)):
        dice = dice_for(member, typed)
        thrown = throw(terms, dice)
        check_all_used(dice)
        return utter(member, THROW, THROWS.dump(thrown), manner, prose=prose, scene=scene, secret=secret)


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
