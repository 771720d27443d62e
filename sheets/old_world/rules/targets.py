"""What he must roll under, for any skill or characteristic."""

from collections.abc import Collection
from dataclasses import dataclass

from common.errors import Refusal
from common.phrases import Name, phrase
from sheets.old_world.rules.characteristics import LABELS, MAIN, Main
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import family, fits
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.rolls import Sum, Term, untrained

# `intimidate@fel` is the skill on its other characteristic.
ON = "@"


@dataclass(frozen=True)
class Tick:
    """A talent's bonus that counts only when the player says that it does."""

    id: str
    term: Term
    when: Name


def tests_of(book: Compendium, skill: str) -> list[str]:
    other = book.skills[family(skill)].alternative
    return [skill, f"{skill}{ON}{other}"] if other else [skill]


def check_is_test(book: Compendium, test: str) -> None:
    """A withdrawn skill or speciality can still be tested by one who has it."""
    key = test.partition(ON)[0]
    skill = book.skills.get(family(key))
    keys = skill and ([f"{family(key)}:{each}" for each in skill.specialities] or [family(key)])
    if test not in MAIN and not (keys and key in keys and test in tests_of(book, key)):
        raise Refusal(phrase("There is no such skill or characteristic."), "tests")


def names_of(book: Compendium, test: str) -> tuple[Name, ...]:
    key, _, other = test.partition(ON)
    return (*book.test_names(key), *([LABELS[other]] if other else []))


def characteristic_of(book: Compendium, test: str) -> Main:
    key, _, other = test.partition(ON)
    if named := next((each for each in MAIN if each in (key, other)), None):
        return named
    speciality = book.speciality("skill", key)
    return (speciality and speciality.characteristic) or book.skills[family(key)].characteristic


def can_try(profile: Profile, test: str) -> bool:
    key = test.partition(ON)[0]
    return key in MAIN or profile.hero.level("skill", key) > 0 or profile.book.skills[family(key)].basic


def _bonuses(profile: Profile, test: str) -> list[Tick]:
    key = test.partition(ON)[0]
    return [
        Tick(f"{talent_key}-{at}", Term(bonus.amount, talent.label), Name("when", bonus.when))
        for talent_key, talent in profile.talents.items()
        for at, bonus in enumerate(talent.bonuses)
        if any(fits(key, option) for option in bonus.tests)
    ]


def ticks_of(profile: Profile, test: str) -> list[Tick]:
    return [tick for tick in _bonuses(profile, test) if tick.when.text]


def target_of(profile: Profile, test: str, ticked: Collection[str] = ()) -> Sum:
    """Before the difficulty."""
    hero, key = profile.hero, test.partition(ON)[0]
    if not can_try(profile, test):
        reason = phrase(
            "{skill} is an advanced skill, which the untrained cannot try.", skill=profile.book.label("skill", key)
        )
        raise Refusal(reason, "tests")
    value = profile.value(characteristic_of(profile.book, test))
    if key in MAIN:
        base = Sum(value)
    elif hero.level("skill", key):
        base = Sum(value).plus(Term(hero.mastery(key), Name("rule", "mastery")))
    else:
        base = untrained(value)
    bonuses = (tick.term for tick in _bonuses(profile, test) if not tick.when.text or tick.id in ticked)
    return base.plus(*bonuses, *profile.on_every_test, *(each.term for each in hero.body.conditions))
