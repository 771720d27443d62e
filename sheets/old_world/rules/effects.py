"""Critical hits, and what lasts on somebody after one, after a spell or after a fright."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Len

from common.codec import Codec
from common.dice import Dice
from common.phrases import Name, Text, joined, phrase, signed
from sheets.old_world.rules.rolls import Sum, Term
from sheets.rules import effects as shared
from sheets.rules.effects import ALL, OWN, EffectType, Until, changes_to, total_change

LAME_PENALTY = -20
# It begins the key of a change to one skill.
SKILL = "skill:"

Location = Literal["head", "right_arm", "left_arm", "body", "right_leg", "left_leg"]
Zone = Literal["head", "arms", "body", "legs"]
Part = Literal["eye", "legs", "hand", "forearm", "foot", "lower_leg"]
EffectKind = Literal[
    "own",
    "dazed",
    "shaken",
    "staggered",
    "stunned",
    "helpless",
    "knocked_out",
    "spared",
    "hampered",
    "arm",
    "hand",
    "lame",
    "dented",
    "bleeding",
    "frail",
    "at_risk",
    "maimed",
    "drained",
    "forsaken",
    "humbled",
    "mute",
    "speed",
    "might",
    "aethyric_armour",
    "blessed_weapon",
    "light",
    "afraid",
    "terrified",
    "unsettled",
    "snared",
    "frenzy",
    "fearless",
    "frightening",
    "terrifying",
    "escaping",
    "infected",
    "starving",
    "parched",
]

LOCATIONS: dict[Location, Name] = {
    "head": Name("location", "head"),
    "right_arm": Name("location", "right arm"),
    "left_arm": Name("location", "left arm"),
    "body": Name("location", "body"),
    "right_leg": Name("location", "right leg"),
    "left_leg": Name("location", "left leg"),
}
ZONE_OF: dict[Location, Zone] = {
    "head": "head",
    "right_arm": "arms",
    "left_arm": "arms",
    "body": "body",
    "right_leg": "legs",
    "left_leg": "legs",
}
ARM_OF: dict[str, Location] = {"main": "right_arm", "off": "left_arm"}
PARTS: dict[Part, Name] = {
    "eye": Name("location", "eye"),
    "legs": Name("location", "use of the legs"),
    "hand": Name("location", "hand"),
    "forearm": Name("location", "forearm"),
    "foot": Name("location", "foot"),
    "lower_leg": Name("location", "lower leg"),
}
NAMES: dict[EffectKind, Name] = {
    "dazed": Name("state", "half an action only"),
    "shaken": Name("state", "shaken"),
    "staggered": Name("state", "no actions"),
    "stunned": Name("state", "stunned"),
    "helpless": Name("state", "helpless"),
    "knocked_out": Name("state", "unconscious"),
    "spared": Name("state", "spared by Fate"),
    "hampered": Name("state", "hampered by a wound"),
    "arm": Name("state", "arm unusable"),
    "hand": Name("state", "hand unusable"),
    "lame": Name("state", "lamed"),
    "dented": Name("state", "armour damaged"),
    "bleeding": Name("state", "bleeding"),
    "frail": Name("state", "at risk of sudden death"),
    "at_risk": Name("state", "may lose"),
    "maimed": Name("state", "lost"),
    "drained": Name("state", "drained of magic"),
    "forsaken": Name("state", "no spells"),
    "humbled": Name("state", "humbled"),
    "mute": Name("state", "mute"),
    "speed": Name("spells", "Blessing of Speed"),
    "might": Name("spells", "Blessing of Might"),
    "aethyric_armour": Name("spells", "Aethyric Armour"),
    "blessed_weapon": Name("spells", "Blessed Weapon"),
    "light": Name("spells", "Glowing Light"),
    "afraid": Name("state", "frozen with fear"),
    "terrified": Name("state", "fleeing in terror"),
    "unsettled": Name("state", "unsettled"),
    "snared": Name("state", "snared"),
    "frenzy": Name("talents", "Frenzy"),
    "fearless": Name("talents", "Fearless"),
    "frightening": Name("talents", "Frightening"),
    "terrifying": Name("talents", "Terrifying"),
    "escaping": Name("talents", "Flee!"),
    "infected": Name("state", "infected"),
    "starving": Name("state", "starving"),
    "parched": Name("state", "parched"),
}
PROFILE: dict[EffectKind, dict[str, int]] = {
    "hampered": {"ws": -10},
    "drained": {"magic": -1},
    "humbled": {"wp": -10},
    "speed": {"ag": 5, "movement": 1},
    "might": {"ws": 5, "s": 5},
    "unsettled": {"ws": -10, "bs": -10},
    "frenzy": {"s": 10, "wp": 10, "ws": -10, "int": -10},
    "escaping": {"movement": 1},
}
# Each new one of these adds to the last. Any other takes the place of its like.
STACKING: tuple[EffectKind, ...] = ("shaken", "hampered", "dented", "drained")
ON_ALL_TESTS: tuple[EffectKind, ...] = ("shaken", "infected")
# Their `amount` is of lost Wounds that nothing heals while they last.
LOCKING: tuple[EffectKind, ...] = ("starving", "parched")
_UNTIL: dict[Until, Text] = {
    "treated": phrase("until treated"),
    "repaired": phrase("until repaired"),
}


@dataclass(frozen=True)
class Effect(shared.Effect):
    """Its `rounds` are the bearer's own turns. At 0 it ends with the turn under way."""

    kind: EffectKind
    location: Location | None = None
    part: Part | None = None

    @property
    def is_state(self) -> bool:
        """Whether the rules made it, and neither the GM nor a catalogue."""
        return not (self.stages or self.kind == OWN)

    @property
    def name(self) -> Name:
        return NAMES[self.kind] if self.is_state else super().name

    def change(self, key: str) -> int:
        if self.kind in PROFILE:
            return PROFILE[self.kind].get(key, 0) + super().change(key)
        return self.amount if key == ALL and self.kind in ON_ALL_TESTS else super().change(key)

    @property
    def label(self) -> Text:
        """Such as `arm unusable (right arm, until treated)`."""
        if not self.is_state:
            return super().label
        notes = joined(
            [
                PARTS[self.part] if self.part else "",
                LOCATIONS[self.location] if self.location and self.part not in ("eye", "legs") else "",
                self._figures,
                phrase("rounds: {rounds}", rounds=max(1, self.rounds)) if self.until == "rounds" else "",
                _UNTIL.get(self.until, ""),
            ]
        )
        return joined([self.name, " (", notes, ")"], "") if notes else self.name

    @property
    def _figures(self) -> Text:
        if self.kind in LOCKING:
            return phrase("Wounds that cannot heal: {amount}", amount=self.amount)
        if self.kind in ON_ALL_TESTS:
            return phrase("{amount} to all tests", amount=signed(self.amount))
        if self.kind == "hampered":
            return phrase("−10 WS")
        if self.kind == "lame":
            return phrase("Movement 1, no dodge")
        return signed(self.amount) if self.amount else ""

    def is_like(self, other: Any) -> bool:
        if not (self.is_state and other.is_state):
            return super().is_like(other)
        mine, its = ((each.kind, each.until, each.location, each.part, each.spell) for each in (self, other))
        return mine == its and self.kind not in STACKING


def for_rounds(kind: EffectKind, rounds: int) -> Effect:
    return Effect(kind, "rounds", rounds)


def profile_terms(effects: Iterable[Effect], *keys: str) -> list[Term]:
    """What they add under these keys. A characteristic's changes its bonus too. For Movement, see `movement`."""
    return [Term(*each) for each in changes_to(effects, *keys)]


def terms_on_tests(effects: tuple[Effect, ...], skill: str = "", *, footwork: bool = False) -> list[Term]:
    """What they add to a test of a skill, or to any other. `footwork` is a test of Agility that needs the legs."""
    terms = profile_terms(effects, ALL, f"{SKILL}{skill}")
    return [*terms, Term(LAME_PENALTY, NAMES["lame"])] if footwork and is_lame(effects) else terms


def is_lame(effects: Iterable[Effect]) -> bool:
    return any(
        effect.kind == "lame" or (effect.kind == "maimed" and effect.part in ("legs", "foot", "lower_leg"))
        for effect in effects
    )


def top_speed(effects: tuple[Effect, ...]) -> int | None:
    """Returns the most Movement that hurt legs allow, or None if they are sound."""
    if any(effect.kind == "maimed" and effect.part == "legs" for effect in effects):
        return 0
    return 1 if is_lame(effects) else None


def movement(effects: tuple[Effect, ...], unhurt: int) -> int:
    """`unhurt` is below 0 if a load has also taken what effects add."""
    changed, most = max(0, unhurt + total_change(effects, "movement")), top_speed(effects)
    return changed if most is None else min(most, changed)


def is_usable(effects: Iterable[Effect], arm: Location) -> bool:
    return not any(effect.location == arm and effect.kind in ("arm", "hand", "maimed") for effect in effects)


def armour_at(effects: tuple[Effect, ...], location: Location, worn: int) -> int:
    dents = sum(effect.kind == "dented" and effect.location == location for effect in effects)
    conjured = max((effect.amount for effect in effects if effect.kind == "aethyric_armour"), default=0)
    return max(0, (max(0, worn - dents) or conjured) + total_change(effects, "armour"))


MAX_VALUE = 10
CHOSEN = Sum(0)
DEADLY = 9
SUDDENLY_DEADLY = 6
DENT, INSTEAD_OF_A_DENT = 4, 2

# The highest roll that strikes each.
BANDS: dict[Location, int] = {"head": 15, "right_arm": 35, "left_arm": 55, "body": 80, "right_leg": 90, "left_leg": 100}
_PLACED = ("arm", "hand", "lame", "dented", "at_risk")

Drops = Literal["nothing", "weapon", "anything"]


@dataclass(frozen=True, kw_only=True)
class Result:
    effects: tuple[Effect, ...] = ()
    prone: bool = False
    drops: Drops = "nothing"
    d10: int = 0


@dataclass(frozen=True)
class Table:
    lookup: Annotated[tuple[Annotated[tuple[int, ...], Len(10, 10)], ...], Len(10, 10)]
    results: dict[Zone, Annotated[tuple[Result, ...], Len(8, 8)]]


TABLE = Codec[Table](Table).read(
    tomllib.loads((Path(__file__).with_name("tables") / "criticals.toml").read_text("utf-8"))
)


@cache
def starter_effects() -> tuple[shared.Stages, ...]:
    """Returns the first stage of each, for a fight that belongs to no campaign."""
    rows = tomllib.loads((Path(__file__).with_name("tables") / "effects.toml").read_text("utf-8"))
    return tuple((each,) for each in Codec[list[EffectType]](list[EffectType]).read(list(rows.values())))


@dataclass(frozen=True, kw_only=True)
class Critical:
    value: Sum
    face: int
    number: int
    sudden: bool = False
    kills: bool = False
    effects: tuple[Effect, ...] = ()
    prone: bool = False
    drops: Drops = "nothing"


def swapped(face: int) -> int:
    """37 gives 73, 40 gives 04, and 00 stays."""
    return (face % 10 * 10 + face // 10 % 10) or 100


def location_of(hit_roll: int) -> Location:
    return next(location for location, highest in BANDS.items() if swapped(hit_roll) <= highest)


def roll_critical(value: Sum, location: Location, dice: Dice, *, armoured: bool, sudden: bool) -> Critical:
    face = dice.roll(100, phrase("the critical hit"))
    number = TABLE.lookup[(face - 1) // 10][min(value.total, MAX_VALUE) - 1]
    return critical_of(number, location, dice, armoured=armoured, sudden=sudden, value=value, face=face)


def critical_of(
    number: int,
    location: Location,
    dice: Dice,
    *,
    armoured: bool,
    sudden: bool = False,
    value: Sum = CHOSEN,
    face: int = 0,
) -> Critical:
    """Returns the critical hit of that number. One that the GM chose has no `face`."""
    kills = number >= (SUDDENLY_DEADLY if sudden else DEADLY)
    critical = Critical(value=value, face=face, number=number, sudden=sudden, kills=kills)
    if sudden or kills:
        return critical
    result = TABLE.results[ZONE_OF[location]][(INSTEAD_OF_A_DENT if number == DENT and not armoured else number) - 1]
    effects = [replace(each, location=location) if each.kind in _PLACED else each for each in result.effects]
    if result.d10:
        effects[0] = replace(effects[0], rounds=result.d10 * dice.roll(10, phrase("how long it lasts")))
    return replace(critical, effects=tuple(effects), prone=result.prone, drops=result.drops)
