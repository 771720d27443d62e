"""The pieces (tasks) that an action is split into, so that it can wait, stored, for a defence, a reroll or Fate."""

from dataclasses import dataclass
from typing import Literal

from combat.old_world.rules.arms import Arm
from combat.old_world.rules.fighter import Hand
from combat.rules.grid import Cell
from common.frozen import quick
from common.phrases import Name
from economy.old_world.rules.weapons import Blow, Quality
from sheets.old_world.rules.effects import Location
from sheets.old_world.rules.rolls import Roll, Sum, Term

Tick = Literal["unseen", "unaware", "long_range", "extreme_range", "into_melee", "two_to_one", "three_to_one"]
Intent = Literal["wound", "disarm", "stun", "grapple", "snap"]
TaskKind = Literal[
    "reroll",
    "reroll_counter",
    "defend",
    "notice",
    "noticed",
    "contested",
    "bleed",
    "dread",
    "feared",
    "unsettle",
    "unsettled",
    "sanity",
    "sanity_tested",
    "ridden",
    "leapt",
    "walk",
    "swing",
    "swung",
    "scatter",
    "ducked",
    "defended",
    "land",
    "fury",
    "snare",
    "snared",
    "snap",
    "snapped",
    "disarmed",
    "stun",
    "stunned",
    "grappled",
    "squeezed",
    "freed",
    "feinted",
    "manoeuvred",
    "climbed",
    "fall",
    "fell",
    "grip",
    "gripped",
    "healed",
    "channelled",
    "botch",
    "botched",
    "spell",
    "resisted",
    "dispelled",
    "done",
]
# A chance to reroll. The first task under these holds the failed test.
OFFERS: tuple[TaskKind, ...] = ("reroll", "reroll_counter")


@quick
@dataclass(frozen=True, kw_only=True)
class Attack:
    """One blow, shot or touch. It keeps its weapon's figures, since the weapon may be thrown or burst."""

    by: str
    target: str
    arm: Arm
    key: str = ""
    hand: Hand = "main"
    grip: int = 0
    missile: bool = False
    # What the action, an aim and the GM add to the test.
    terms: tuple[Term, ...] = ()
    ticks: tuple[Tick, ...] = ()
    intent: Intent = "wound"
    feinted: bool = False
    free: bool = False
    # The target was down already when it was declared.
    finishing: bool = False
    spare_helpless: bool = False
    # The spell that a touch carries.
    spell: str = ""
    location: Location | None = None
    # The test that it hit on, for Ulric's Fury to repeat.
    odds: Sum | None = None

    @property
    def blow(self) -> Blow:
        weapon = self.arm.weapon
        return weapon.missile if self.missile and weapon.missile else weapon.melee[self.grip]

    def has(self, quality: Quality) -> bool:
        return quality in self.blow.qualities


@quick
@dataclass(frozen=True, kw_only=True)
class Task:
    """One piece of an action. It is dropped if `by` or `target` is taken out of the fight."""

    kind: TaskKind
    by: str
    target: str = ""
    # The test that it follows, and in an opposed one the other man's.
    roll: Roll | None = None
    counter: Roll | None = None
    test: Name | None = None
    attack: Attack | None = None
    faces: tuple[int, ...] = ()
    amount: int = 0
    modifier: int = 0
    key: str = ""
    to: Cell | None = None
    follow: bool = False
    path: tuple[Cell, ...] = ()
    # Free attacks to come: who strikes, and how many cells of the path are then left.
    threats: tuple[tuple[str, int], ...] = ()

    @property
    def passed(self) -> bool:
        return self.roll is not None and self.roll.passed
