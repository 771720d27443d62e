"""His characteristics as they stand, each with its working."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from common.phrases import Name
from sheets.old_world.rules import effects
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.characteristics import Characteristic, bonus_of
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import Spell, Talent, family
from sheets.old_world.rules.rolls import Sum, Term
from sheets.old_world.rules.wounds import INSANITY_LIMIT, MAX_POINTS

YARDS_A_CELL = 2
# Yards in a round, for each point of Movement.
PACES = {Name("pace", "Move"): 2, Name("pace", "Charge"): 4, Name("pace", "Run"): 6}
# By Movement, from 0.
MILES_AN_HOUR = (0, 1, 2, 2.5, 3.5, 4.5, 5.5, 6, 7, 8, 9)


@dataclass(frozen=True)
class Profile:
    """`hindrances` are what his armour and load cost him."""

    hero: Adventurer
    book: Compendium
    hindrances: Mapping[Characteristic, Term] = field(default_factory=dict)

    @cached_property
    def talents(self) -> dict[str, Talent]:
        """By key, less the speciality."""
        return {family(key): self.book.talents[family(key)] for key in self.hero.known("talent")}

    def starting(self, key: Characteristic) -> Sum:
        """A talent's bonus counts as part of the starting profile, so it uses none of a scheme."""
        bonuses = (Term(talent.profile.get(key, 0), talent.label) for talent in self.talents.values())
        return Sum(self.hero.starting[key]).plus(*bonuses)

    def unhurt(self, key: Characteristic) -> Sum:
        """Before the effects on his body, which a fight adds for itself."""
        advanced = self.starting(key).plus(Term(self.hero.taken(key), Name("rule", "advance")))
        return advanced.plus(self.hindrances[key]) if key in self.hindrances else advanced

    def sum(self, key: Characteristic) -> Sum:
        unhurt, lasting = self.unhurt(key), self.hero.body.effects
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
    def on_every_test(self) -> list[Term]:
        return effects.terms_on_tests(self.hero.body.effects)

    @property
    def wounds_left(self) -> int:
        return self.hero.body.left(self.value("wounds"))

    @property
    def daily_fortune(self) -> int:
        return min(MAX_POINTS, self.hero.body.fate + sum(talent.fortune for talent in self.talents.values()))

    @property
    def insanity_limit(self) -> int:
        return INSANITY_LIMIT + sum(talent.sanity for talent in self.talents.values())

    @property
    def load_limit(self) -> int:
        return self.value("s") * self.book.races[self.hero.race].load_per_strength

    @property
    def is_sturdy(self) -> bool:
        return "sturdy" in self.talents

    @property
    def spells(self) -> dict[str, Spell]:
        """A list's talent opens all its spells that are on offer. A spell that he bought by itself stays his."""
        known = self.hero.known("talent")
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
        return replace(self.hero, body=replace(self.hero.body, fortune=self.daily_fortune))
