"""Works out what a fighter must roll under, for any skill or characteristic."""

from collections.abc import Collection

from combat.old_world.rules.fighter import MAX_TERMS, Fighter, Knack
from common.errors import Refusal
from common.phrases import Name, Text, phrase
from sheets.old_world.rules.casting import plain_key
from sheets.old_world.rules.characteristics import LABELS, MAIN, Main
from sheets.old_world.rules.compendium import CORE, Compendium, titled
from sheets.old_world.rules.effects import terms_on_tests
from sheets.old_world.rules.entries import fits
from sheets.old_world.rules.rolls import Sum, Term
from sheets.old_world.rules.targets import characteristic_of

_KEYS = {plain_key(key): key for key in CORE.everything("skill")}
UNTRAINED = Name("rule", "untrained")


def knack_in(book: Compendium, key: str, talents: Collection[str]) -> Knack:
    """Looks up how a test is made with these talents. `key` is as the compendium spells it."""
    known = (book.talents[talent] for talent in talents if talent in book.talents)
    terms = [
        Term(bonus.amount, talent.label)
        for talent in known
        for bonus in talent.bonuses
        if not bonus.when and any(fits(key, option) for option in bonus.tests)
    ]
    if len(terms) > MAX_TERMS:
        terms = [Term(sum(each.amount for each in terms), Name("rule", "talents"))]
    basic = key not in MAIN and book.skills[key.partition(":")[0]].basic
    name = book.test_names(key)[-1]
    return Knack(name=name, characteristic=characteristic_of(book, key), basic=basic, terms=tuple(terms))


def core_knack(key: str, talents: Collection[str]) -> Knack | None:
    return knack_in(CORE, _KEYS[key], talents) if key in _KEYS else None


def characteristic_knacks(book: Compendium, talents: Collection[str]) -> dict[str, Knack]:
    """Returns the figures of each characteristic whose tests one of these talents always modifies."""
    return {key: knack for key in MAIN if (knack := knack_in(book, key, talents)).terms}


def talents_on(fighter: Fighter, key: Main) -> tuple[Term, ...]:
    return fighter.knacks[key].terms if key in fighter.knacks else ()


def knack_of(fighter: Fighter, key: str) -> Knack:
    if key in MAIN:
        return fighter.knacks.get(key) or Knack(name=LABELS[key], characteristic=key)
    if knack := fighter.knacks.get(key) or core_knack(key, fighter.talents):
        return knack
    raise Refusal(phrase("There is no skill “{key}”.", key=key), "tests")


def talent(fighter: Fighter, key: str, amount: int) -> Term:
    """Returns a talent's bonus, which is nought if he lacks the talent."""
    return Term(amount if fighter.knows(key) else 0, CORE.talents[key].label)


def said(modifier: int) -> Term:
    """Returns the term for a modifier that somebody typed."""
    return Term(modifier, Name("rule", "modifier"))


def halved(figure: Sum) -> Sum:
    return figure.plus(Term(-(max(0, figure.total) // 2), UNTRAINED))


def on_every_test(fighter: Fighter, *, footwork: bool = False) -> list[Term]:
    if not (fighter.effects or fighter.conditions):
        return list(fighter.ailments)
    conditions = (each.term for each in fighter.conditions)
    return [*terms_on_tests(fighter.effects, footwork=footwork), *fighter.ailments, *conditions]


def bare(fighter: Fighter, key: Main, *, footwork: bool = False) -> Sum:
    """Returns the target of a test of a characteristic."""
    return fighter.sum(key).plus(*talents_on(fighter, key), *on_every_test(fighter, footwork=footwork))


def can_try(fighter: Fighter, key: str) -> bool:
    return key in MAIN or key in fighter.skills or knack_of(fighter, key).basic


def target_of(fighter: Fighter, key: str, *, footwork: bool = False) -> Sum:
    """Returns the target of a test of a skill or a characteristic, and refuses one that he cannot try."""
    knack = knack_of(fighter, key)
    if not can_try(fighter, key):
        reason = phrase("{skill} is an advanced skill, which the untrained cannot try.", skill=knack.name)
        raise Refusal(reason, "tests")
    figure = fighter.sum(knack.characteristic)
    if key in fighter.skills:
        figure = figure.plus(Term(fighter.skills[key], Name("rule", "mastery")))
    elif key not in MAIN:
        figure = halved(figure)
    return figure.plus(*knack.terms, *on_every_test(fighter, footwork=footwork))


def _in_full(fighter: Fighter, key: str) -> Text:
    """Names a skill with its family, since a speciality such as "the Empire" names no skill alone."""
    name = knack_of(fighter, key).name
    families = (skill.label for family, skill in CORE.skills.items() if key.startswith(f"{family}-"))
    family = next(families, None) if name.table == "specialities" else None
    return titled(family, name) if family else name


def tests_for(fighter: Fighter) -> dict[str, Text]:
    """Returns the name of every test that he can try, by key."""
    keys = dict.fromkeys([*MAIN, *_KEYS, *fighter.knacks])
    return {key: _in_full(fighter, key) for key in keys if can_try(fighter, key)}
