"""Old World's part in the course of an effect: its tests, its damage and its healing."""

from dataclasses import dataclass
from typing import Any, Literal

from common.dice import Dice
from common.frozen import changed
from common.phrases import Name
from sheets.old_world.rules import wounds
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.effects import LOCATIONS, NAMES, SKILL, Effect, Location, profile_terms, terms_on_tests
from sheets.old_world.rules.entries import CHARACTERISTICS, LABELS, MAIN, bonus_of
from sheets.old_world.rules.rolls import MAX_MODIFIER, Roll, Sum, Term, difficulty
from sheets.old_world.rules.wounds import Body, Hit
from sheets.rules import courses
from sheets.rules.effect_words import Vocabulary
from sheets.rules.effects import ALL, OWN, EffectType, Sort, total_change

WARD = 10
# The talents that help a test against each sort of effect.
WARDS: dict[Sort, tuple[str, ...]] = {
    "disease": ("resistance-to-disease",),
    "poison": ("resistance-to-poison",),
    "magic": ("resistance-to-magic", "resistance-to-chaos"),
}
# The states that need no figures of their own, so that a catalogue's entry can give them.
STATES = (
    "dazed",
    "staggered",
    "stunned",
    "helpless",
    "knocked_out",
    "snared",
    "mute",
    "frenzy",
    "blessed_weapon",
    "fearless",
    "frightening",
    "terrifying",
)
VOCABULARY = Vocabulary(
    changes={
        ALL: Name("change", "All tests"),
        **{key: LABELS[key] for key in CHARACTERISTICS if key != "wounds"},
        "armour": Name("change", "Armour"),
        "damage": Name("change", "Damage dealt"),
        "melee_against": Name("change", "Blows aimed at them"),
        "shots_against": Name("change", "Shots aimed at them"),
        "fear": Name("change", "Tests against Fear and Terror"),
        **{f"{SKILL}{key}": skill.label for key, skill in CORE.skills.items() if not skill.specialities},
    },
    tests={key: LABELS[key] for key in MAIN},
    states={key: name for key, name in NAMES.items() if key in STATES},
    bars=("move", "attack", "cast"),
    largest=MAX_MODIFIER,
    penalty=-10,
)


@dataclass(frozen=True)
class Course(courses.Course):
    roll: Roll | None = None


@dataclass(frozen=True)
class Sufferer(courses.Subject):
    body: Body
    wounds: int
    # The target of a test of each main characteristic, before any effect.
    tests: tuple[Sum, ...]
    # With a foe's traits.
    talents: tuple[str, ...] = ()
    # The points worn on each location.
    armour: tuple[int, ...] = (0,) * len(LOCATIONS)
    course_class = Course

    @property
    def left(self) -> int:
        return self.body.left(self.wounds)

    @property
    def fate(self) -> Literal["dies", "doomed"] | None:
        return "dies" if self.body.dead else "doomed" if self.body.doomed else None

    def _figure(self, test: str) -> Sum:
        """A test that this game does not have, as a file from elsewhere may name, is one of Toughness."""
        key = test if test in MAIN else "t"
        return self.tests[MAIN.index(key)].plus(*profile_terms(self.effects, key))

    def target(self, test: str, modifier: int, sort: Sort) -> Sum:
        wards = (Term(WARD, CORE.talents[key].label) for key in WARDS.get(sort, ()) if key in self.talents)
        return self._figure(test).plus(*terms_on_tests(self.effects), *wards, difficulty(modifier))

    @property
    def toughness_bonus(self) -> int:
        return bonus_of(max(0, self.tests[MAIN.index("t")].base + total_change(self.effects, "t")))

    def soaked(self, hit: Hit, location: Location, *, armour: bool) -> Hit:
        worn = self.armour[list(LOCATIONS).index(location)] if armour else None
        return changed(hit, location=location, toughness_bonus=self.toughness_bonus, armour=worn)

    def hurt(self, amount: int, dice: Dice) -> "Sufferer":
        """Nothing soaks it. Past the last Wound it is sudden death or nothing, and costs no sanity."""
        hit = Hit(terms=(Term(amount, Name("rule", "damage")),))
        body, _harm = wounds.take_hit(self.body, self.wounds, hit, dice, minor=True)
        return changed(self, body=changed(body, insanity=self.body.insanity))

    def healed(self, amount: int) -> "Sufferer":
        return changed(self, body=wounds.healed(wounds.treated(self.body), self.wounds, amount))

    def given_back(self, amount: int, *, revived: bool) -> "Sufferer":
        body = changed(self.body, lost=max(0, min(self.wounds, self.body.lost - amount)))
        if revived and body.has("spared") and not self.fate:
            # Fate has been spent since, on a death that is now taken back.
            body = changed(body, fate=min(wounds.MAX_POINTS, body.fate + 1)).rid_of("spared")
        return changed(self, body=changed(body, dead=False, doomed=False) if revived else body)

    def is_immune(self, entry: EffectType) -> bool:
        of_the_living = entry.sort in ("disease", "poison", "disorder") or (entry.resist, entry.state) == (
            "wp",
            "helpless",
        )
        return ("undead" in self.talents and of_the_living) or ("mindless" in self.talents and entry.resist == "wp")

    def made(self, entry: EffectType, **fields: Any) -> Effect:
        kind: Any = next((each for each in NAMES if each == entry.state), OWN)
        return Effect(kind, amount=fields["power"] if kind == "aethyric_armour" else 0, **fields)
