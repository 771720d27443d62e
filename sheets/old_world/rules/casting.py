"""The casting roll, and what goes wrong with it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Literal

from common.dice import Dice
from common.errors import Refusal
from common.phrases import Name, phrase
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.effects import Effect, for_rounds, profile_terms
from sheets.old_world.rules.entries import Spell
from sheets.old_world.rules.rolls import Roll, Sum, Term
from sheets.old_world.rules.wounds import Body, Harm, Hit, take_hit, with_insanity
from sheets.rules.amounts import ROUNDS_A_MINUTE
from sheets.rules.effects import Stages, check_not_barred

MAX_DICE = 6
# The key of the goods that any spell uses up.
INGREDIENT = "spell-ingredient"
ARMOURED_CASTING = 3
BY_KEY = {key for key, spell in CORE.spells.items() if spell.talent.startswith(("petty-magic", "lesser-magic"))}

Worn = Literal["none", "leather", "mail", "plate"]
MishapKind = Literal[
    "cosmetic",
    "wound",
    "drained",
    "choice",
    "major",
    "catastrophic",
    "stunned",
    "slow",
    "forsaken",
    "fails",
    "humbled",
    "stigmata",
    "helpless",
    "tabled",
]

PENALTIES: dict[Worn, int] = {"none": 0, "leather": -1, "mail": -3, "plate": -5}
# The highest d100 that gives each.
MINOR: dict[MishapKind, int] = {"cosmetic": 70, "wound": 80, "drained": 90, "choice": 95, "major": 100}
WRATH: dict[MishapKind, int] = {
    "stunned": 15,
    "slow": 30,
    "forsaken": 45,
    "fails": 60,
    "humbled": 75,
    "stigmata": 90,
    "helpless": 99,
    "major": 100,
}


def plain_key(key: str) -> str:
    """`petty-magic:arcane` as a fight file spells it."""
    return key.replace(":", "-")


@lru_cache(maxsize=256)
def _plain(keys: frozenset[str]) -> frozenset[str]:
    return frozenset(map(plain_key, keys))


@dataclass(frozen=True, kw_only=True)
class Caster:
    """`magic` is before the effects on his body. Skills and talents may be spelt with a colon or a hyphen."""

    magic: int
    wounds: int
    skills: frozenset[str] = frozenset()
    talents: frozenset[str] = frozenset()
    # The heaviest kind that he wears.
    worn: Worn = "none"
    shield: bool = False
    minor: bool = False

    def knows(self, *families: str) -> bool:
        """Any of these skills or talents, in any speciality."""
        starts = tuple(f"{plain_key(family)}-" for family in families)
        return any(f"{key}-".startswith(starts) for keys in (self.skills, self.talents) for key in _plain(keys))


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """What the caster chooses."""

    count: int = 1
    channelled: bool = False
    ingredient: bool = False
    dark: bool = False
    ritual: bool = False
    # The GM has replaced the table of minor mishaps, or that of divine wrath.
    tabled: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Mishap:
    kind: MishapKind
    divine: bool = False
    # None where the matches alone decide it.
    face: int | None = None
    effect: Effect | None = None
    harm: Harm | None = None

    @property
    def table(self) -> str:
        """The key of the campaign's table on which it is rolled further, if any."""
        if self.kind == "tabled":
            return "wrath" if self.divine else "minor"
        return self.kind if self.kind in ("major", "catastrophic") else ""


@dataclass(frozen=True, kw_only=True)
class Casting:
    spell: Name
    number: int
    faces: tuple[int, ...]
    # Dark Magic's lowest die, or Hedge Magic's extra one.
    uncounted: tuple[int, ...] = ()
    total: Sum
    botched: bool = False
    mishaps: tuple[Mishap, ...] = ()
    typed: bool = False

    @property
    def works(self) -> bool:
        spoilt = self.botched or any(mishap.kind in ("fails", "humbled") for mishap in self.mishaps)
        return self.total.total >= self.number and not spoilt


def magic_of(body: Body, caster: Caster) -> int:
    return max(0, Sum(caster.magic).plus(*profile_terms(body.effects, "magic")).total)


def knows_spell(caster: Caster, key: str, spell: Spell) -> bool:
    """A list's talent opens all its spells, and Lesser Magic one each."""
    talents = _plain(caster.talents)
    return plain_key(spell.talent) in talents or plain_key(f"{spell.talent}:{key}") in talents


def is_divine(caster: Caster, spell: Spell) -> bool:
    """A spell that belongs to neither kind follows its caster."""
    divine, arcane = ("petty-magic:divine", "divine-lore"), ("petty-magic", "arcane-lore", "dark-lore")
    if spell.talent.startswith(divine + arcane):
        return spell.talent.startswith(divine)
    return caster.knows(*divine) and not caster.knows("petty-magic:arcane", "petty-magic:hedge", *arcane[1:])


def _is_hedge(caster: Caster, spell: Spell) -> bool:
    untaught = caster.knows("hedge-magic") and not caster.knows("speak-arcane-language")
    return untaught and spell.talent == "petty-magic:hedge"


def is_dark(spell: Spell, attempt: Attempt) -> bool:
    return attempt.dark or spell.talent.startswith("dark-lore")


def check_can_cast(body: Body, caster: Caster, key: str, spell: Spell, attempt: Attempt) -> None:
    most = min(MAX_DICE, magic_of(body, caster))
    speaks = caster.knows("speak-arcane-language") or _is_hedge(caster, spell)
    needs = [
        (not caster.knows("resistance-to-chaos"), phrase("Nobody with Resistance to Chaos can cast a spell.")),
        (most > 0, phrase("Casting needs Magic 1 or more.")),
        (caster.knows("channelling"), phrase("Casting needs the Channelling skill.")),
        (speaks, phrase("Casting needs an arcane language.")),
        (knows_spell(caster, key, spell), phrase("“{spell}” needs the talent that opens it.", spell=spell.label)),
        (key != "aethyric-armour" or caster.worn == "none", phrase("Aethyric Armour does not go with worn armour.")),
        (not body.has("mute"), phrase("The mute cannot cast spells.")),
        (not body.has("forsaken"), phrase("The god grants no more spells just now.")),
        (1 <= attempt.count <= most, phrase("The casting roll takes from 1 to {most} dice.", most=most)),
        (caster.knows("dark-magic") or not is_dark(spell, attempt), phrase("That needs the Dark Magic talent.")),
    ]
    for met, reason in needs:
        if not met:
            raise Refusal(reason, "magic")
    check_not_barred(body.effects, "cast")


def casting_terms(body: Body, caster: Caster, spell: Spell, attempt: Attempt) -> tuple[Term, ...]:
    magic, worn, shield = magic_of(body, caster), PENALTIES[caster.worn], -caster.shield
    eased = caster.knows("armoured-casting") and is_divine(caster, spell)
    terms = (
        Term(magic * attempt.channelled, Name("skills", "Channelling")),
        Term(spell.ingredient * attempt.ingredient, Name("rule", "ingredient")),
        Term(magic * (attempt.ritual and caster.knows("meditation")), Name("talents", "Meditation")),
        Term(worn, Name("rule", "armour")),
        Term(shield, Name("rule", "shield")),
        Term(min(ARMOURED_CASTING, -worn - shield) * eased, Name("talents", "Armoured Casting")),
    )
    return tuple(term for term in terms if term.amount)


@cache
def _share_reaching(needed: int, count: int, dark: bool) -> float:
    rolled = count + dark
    throws = (faces for faces in combinations_with_replacement(range(1, 11), rolled) if faces[-1] > 1)
    ways = sum(
        factorial(rolled) // prod(map(factorial, Counter(faces).values()))
        for faces in throws
        if sum(faces[dark:]) >= needed
    )
    return float(ways / 10**rolled)


def share_to_cast(body: Body, caster: Caster, spell: Spell, attempt: Attempt) -> float:
    """Of throws, those that reach the casting number. A god's wrath may still undo it."""
    needed = spell.casting_number - sum(term.amount for term in casting_terms(body, caster, spell, attempt))
    return _share_reaching(needed, attempt.count, is_dark(spell, attempt))


def chance_to_cast(body: Body, caster: Caster, spell: Spell, attempt: Attempt) -> int:
    return round(100 * share_to_cast(body, caster, spell, attempt))


def cast(body: Body, caster: Caster, key: str, spell: Spell, attempt: Attempt, dice: Dice) -> tuple[Body, Casting]:
    """A `botched` casting is followed by a test of Will Power: see `after_botch`."""
    check_can_cast(body, caster, key, spell, attempt)
    dark, hedge = is_dark(spell, attempt), _is_hedge(caster, spell)
    faces = [dice.roll(10, phrase("the casting roll")) for _ in range(attempt.count + dark)]
    botched = max(faces) == 1
    uncounted = [faces.pop(faces.index(min(faces)))] if dark else []
    if hedge:
        uncounted.append(dice.roll(10, phrase("the hedge wizard’s extra die")))
    total = Sum(sum(faces), casting_terms(body, caster, spell, attempt))
    matches = sorted(count for count in Counter(faces + uncounted).values() if count > 1)
    divine, mishaps = is_divine(caster, spell), []
    for count in matches[:1] if divine else matches:
        if count > 2 and not divine:
            mishaps.append(Mishap(kind="catastrophic" if count > 3 else "major"))
        elif ("wrath" if divine else "minor") in attempt.tabled:
            mishaps.append(Mishap(kind="tabled", divine=divine))
        elif not (body.dead or body.doomed):
            body, mishap = _roll_mishap(body, caster, dice, divine=divine)
            mishaps.append(mishap)
    return body, Casting(
        spell=spell.label,
        number=spell.casting_number,
        faces=tuple(faces),
        uncounted=tuple(uncounted),
        total=total,
        botched=botched,
        mishaps=tuple(mishaps),
        typed=dice.typed,
    )


def _roll_mishap(body: Body, caster: Caster, dice: Dice, *, divine: bool) -> tuple[Body, Mishap]:
    face = dice.roll(100, phrase("divine wrath") if divine else phrase("the mishap"))
    kind = next(kind for kind, highest in (WRATH if divine else MINOR).items() if face <= highest)
    mishap = Mishap(kind=kind, divine=divine, face=face)
    if kind in ("wound", "stigmata"):
        hit = Hit(terms=(Term(1, Name("rule", "mishap")),))
        if kind == "stigmata":
            hit = Hit(faces=(dice.roll(10, phrase("damage")),))
        body, harm = take_hit(body, caster.wounds, hit, dice, minor=caster.minor)
        return body, replace(mishap, harm=harm)
    effect = _effect_of(kind, dice)
    return (body.suffering(effect) if effect else body), replace(mishap, effect=effect)


def _effect_of(kind: MishapKind, dice: Dice) -> Effect | None:
    match kind:
        case "stunned":
            return for_rounds(kind, 1)
        case "humbled":
            return for_rounds(kind, ROUNDS_A_MINUTE)
        case "drained":
            return for_rounds(kind, ROUNDS_A_MINUTE * dice.roll(10, phrase("how long it lasts")))
        case "forsaken" | "helpless":
            return for_rounds(kind, dice.roll(10, phrase("how long it lasts")))
    return None


def after_botch(body: Body, will_power: Roll) -> Body:
    return body if will_power.passed else with_insanity(body)


def laid_by(key: str, spell: Spell) -> Stages:
    """A core spell that was stored before spells named their effects has the core book's."""
    return spell.lays or (CORE.spells[key].lays if key in BY_KEY and spell.damage is None else ())


def is_hostile(key: str, spell: Spell) -> bool:
    return key == "drop" or (spell if spell.lays else replace(spell, lays=laid_by(key, spell))).is_hostile
