"""His characteristics as they stand, and what he must roll under for any test, each with its working."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from common.errors import Refusal
from common.phrases import Name, phrase
from sheets.old_world.rules import effects
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import LABELS, MAIN, Characteristic, Main, Spell, Talent, bonus_of, family, fits
from sheets.old_world.rules.rolls import Sum, Term, untrained
from sheets.old_world.rules.wounds import INSANITY_LIMIT, MAX_POINTS

YARDS_A_CELL = 2
# Yards in a round, for each point of Movement.
PACES = {Name("pace", "Move"): 2, Name("pace", "Charge"): 4, Name("pace", "Run"): 6}
# By Movement, from 0.
MILES_AN_HOUR = (0, 1, 2, 2.5, 3.5, 4.5, 5.5, 6, 7, 8, 9)


@dataclass(frozen=True)
class Profile:
    """`hindrances` are what his armour and load cost him."""

    sheet: Adventurer
    book: Compendium
    hindrances: Mapping[Characteristic, Term] = field(default_factory=dict)

    @cached_property
    def talents(self) -> dict[str, Talent]:
        """By key, less the speciality."""
        return {family(key): self.book.talents[family(key)] for key in self.sheet.known("talent")}

    def starting(self, key: Characteristic) -> Sum:
        """A talent's bonus counts as part of the starting profile, so it uses none of a scheme."""
        bonuses = (Term(talent.profile.get(key, 0), talent.label) for talent in self.talents.values())
        return Sum(self.sheet.starting[key]).plus(*bonuses)

    def unhurt(self, key: Characteristic) -> Sum:
        """Before the effects on his body, which a fight adds for itself."""
        advanced = self.starting(key).plus(Term(self.sheet.taken(key), Name("rule", "advance")))
        return advanced.plus(self.hindrances[key]) if key in self.hindrances else advanced

    def sum(self, key: Characteristic) -> Sum:
        unhurt, lasting = self.unhurt(key), self.sheet.body.effects
        current = unhurt.plus(*effects.profile_terms(lasting, key))
        if key == "movement":
            lamed = effects.movement(lasting, unhurt.total) - max(0, current.total)
            return current.plus(Term(lamed, effects.NAMES["lame"]))
        return current

    @cached_property
    def _values(self) -> dict[Characteristic, int]:
        return {}

    def value(self, key: Characteristic) -> int:
        if key not in self._values:
            self._values[key] = max(0, self.sum(key).total)
        return self._values[key]

    def bonus(self, key: Characteristic) -> int:
        return bonus_of(self.value(key))

    @property
    def wounds_left(self) -> int:
        return self.sheet.body.left(self.value("wounds"))

    @property
    def daily_fortune(self) -> int:
        return min(MAX_POINTS, self.sheet.body.fate + sum(talent.fortune for talent in self.talents.values()))

    @property
    def insanity_limit(self) -> int:
        return INSANITY_LIMIT + sum(talent.sanity for talent in self.talents.values())

    @property
    def load_limit(self) -> int:
        return self.value("s") * self.book.races[self.sheet.race].load_per_strength

    @property
    def is_sturdy(self) -> bool:
        return "sturdy" in self.talents

    @property
    def spells(self) -> dict[str, Spell]:
        """A list's talent opens all its spells that are on offer. A spell that he bought by itself stays his."""
        known = self.sheet.known("talent")
        return {
            key: spell
            for key, spell in self.book.spells.items()
            if f"{spell.talent}:{key}" in known or (spell.talent in known and self.book.offers("spells", key))
        }

    @property
    def speeds(self) -> list[tuple[Name, int, int]]:
        """Each pace, in yards and in cells."""
        movement = self.value("movement")
        return [(name, movement * yards, movement * yards // YARDS_A_CELL) for name, yards in PACES.items()]

    @property
    def miles_an_hour(self) -> float:
        return MILES_AN_HOUR[min(self.value("movement"), len(MILES_AN_HOUR) - 1)]

    def refreshed(self) -> Adventurer:
        """With a new day's Fortune."""
        return replace(self.sheet, body=replace(self.sheet.body, fortune=self.daily_fortune))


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
    return key in MAIN or profile.sheet.level("skill", key) > 0 or profile.book.skills[family(key)].basic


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
    sheet, key = profile.sheet, test.partition(ON)[0]
    if not can_try(profile, test):
        reason = phrase(
            "{skill} is an advanced skill, which the untrained cannot try.", skill=profile.book.label("skill", key)
        )
        raise Refusal(reason, "tests")
    characteristic, lasting = characteristic_of(profile.book, test), sheet.body.effects
    changes = effects.profile_terms(lasting, characteristic)
    # What effects take beyond the whole characteristic still counts against a bonus, as it does in a fight.
    base = Sum(max(0, profile.unhurt(characteristic).total), tuple(changes))
    if sheet.level("skill", key):
        base = base.plus(Term(sheet.mastery(key), Name("rule", "mastery")))
    elif key not in MAIN:
        base = base.plus(*untrained(max(0, base.total)).terms)
    bonuses = (tick.term for tick in _bonuses(profile, test) if not tick.when.text or tick.id in ticked)
    return base.plus(*bonuses, *effects.terms_on_tests(lasting, family(key)))
