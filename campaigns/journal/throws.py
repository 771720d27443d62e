"""How a free roll reads in the log."""

from collections.abc import Callable

from common.codec import Codec
from common.exact_odds import as_percent
from common.free_rolls import Term, Throw, chance_of
from common.log_lines import Die, Glance, Line, Story, Tone
from common.phrases import Text, figure, joined, phrase

THROW = "throw"
THROWS = Codec[Throw](Throw)
SIGNS = {"<=": "≤", ">=": "≥"}
# With more dice than this, their faces are only in the sum.
DICE_IN_SIGHT = 6


def narrate_throw(data: object) -> Story:
    thrown = THROWS.load(data)
    target = f"{SIGNS.get(thrown.comparison, thrown.comparison)} {figure(thrown.target)}" if thrown.comparison else ""
    result = joined([_sum(thrown, _written), target, "→", figure(thrown.total)], " ")
    notes = [phrase("rounded up")] * any(term.over > 1 for term in thrown.terms)
    tone: Tone = "plain"
    if target:
        result, tone = joined([result, _outcome(thrown)]), "pass" if thrown.passed else "fail"
        if (chance := chance_of(thrown)) is not None:
            notes.append(phrase("the chance was {chance}", chance=as_percent(chance)))
    dice = [Die(face, it.sides, at in it.dropped) for it in thrown.terms for at, face in enumerate(it.faces)]
    glance = Glance(tuple(dice)) if len(dice) <= DICE_IN_SIGHT else None
    working = joined([_sum(thrown, _shown), *notes])
    return Story((Line(joined([thrown.label, result], ": "), tone, working, thrown.typed, glance),))


def _outcome(thrown: Throw) -> Text:
    """A d100 that must come under a target has a degree for each full ten of its margin."""
    is_test = thrown.comparison == "<=" and [(it.count, it.sides) for it in thrown.terms if it.sides] == [(1, 100)]
    if not (degrees := is_test * abs(thrown.target - thrown.total) // 10):
        return phrase("success") if thrown.passed else phrase("failure")
    outcome = phrase("success (degrees: {degrees})") if thrown.passed else phrase("failure (degrees: {degrees})")
    return outcome.of(degrees=degrees)


def _written(term: Term) -> Text:
    kept = f"k{'h' if term.keep > 0 else 'l'}{abs(term.keep)}" if term.keep else ""
    return joined([phrase("{count}d{sides}", count=term.count, sides=term.sides), kept], "")


def _shown(term: Term) -> Text:
    dropped = term.dropped
    counted = " + ".join(str(face) for at, face in enumerate(term.faces) if at not in dropped)
    rest = phrase("dropped: {faces}", faces=joined(term.faces[at] for at in dropped)) if dropped else ""
    return joined(["[", joined([counted, rest], "; "), "]"], "")


def _sum(thrown: Throw, dice: Callable[[Term], Text]) -> Text:
    parts: list[Text] = []
    for term in thrown.terms:
        parts += ["+" if term.sign > 0 else "−", dice(term) if term.sides else str(term.count)]
        parts += [f"{sign} {number}" for sign, number in (("×", term.times), ("÷", term.over)) if number != 1]
    return joined(parts[1:] if parts[0] == "+" else parts, " ")
