"""Runs the engine on dice that fork, for exact odds. It tries one face of each set that the rules treat alike."""

from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import product
from typing import Any

from combat.old_world.rules.attacks import BURSTS, JAMS, TO_HIT
from combat.old_world.rules.blows import DAMAGE, FURY, has_impact
from combat.old_world.rules.fight import Fight, Task
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.harm import is_minor
from combat.old_world.rules.play import Play
from common.exact_odds import Ways, alike, every_face, pass_or_fail
from common.phrases import Name, phrase
from sheets.old_world.rules.effects import LOCATIONS, ZONE_OF, location_of
from sheets.old_world.rules.rolls import SIDES, Roll, Sum
from sheets.old_world.rules.survival import D100, OldWorldForks
from sheets.old_world.rules.wounds import Hit

# The last of Fury's dice counts a 10 as a 9. Under 0.002% of blows get that far.
FURY_DICE = 4
ENDLESS = 10 * FURY_DICE
_BETTER_OF_TWO = alike(product(range(1, 11), repeat=2), max)
WHERE, MISFIRE, HOW_LONG = phrase("where it lands"), phrase("a misfire"), phrase("how long it lasts")
# The events that mark a path, each as what it is remembered by.
MARKS = {
    **dict.fromkeys(("drop", "effect", "grappled", "snapped"), "works"),
    "jam": "jams",
    "burst": "bursts",
}


def _misfire(face: int) -> Hashable:
    return face >= JAMS, *(face >= each for each in BURSTS.values())


@lru_cache(maxsize=1024)
def _to_hit(target: int, places: tuple[Hashable, ...], *, missile: bool) -> Ways[int]:
    """Groups the faces of a roll to hit. `places` has what matters about each location."""
    matters = dict(zip(LOCATIONS, places, strict=True))
    return alike(D100, lambda face: (matters[location_of(face)] if face <= target else (), missile and _misfire(face)))


@cache
def _up_to(most: int) -> Ways[int]:
    return alike(range(1, 11), lambda face: min(face, most))


@cache
def _by_degrees(target: int) -> Ways[int]:
    return alike(D100, lambda face: roll.degrees if (roll := Roll(Sum(target), face)).passed else -1)


class Forking(Play):
    """Plays one task on one path. It sets hits aside undealt, so that paths which differ in nothing else can merge."""

    dice: OldWorldForks

    def __init__(self, fight: Fight, dice: OldWorldForks, target: str, enough: int = ENDLESS) -> None:
        """More than `enough` from Fury's dice would do no more harm."""
        super().__init__(fight, dice)
        self.target = target
        self.task: Task | None = None
        self.hit: Hit | None = None
        self.marks: set[str] = set()
        self.defences: list[tuple[str, int]] = []
        self.provoked: list[tuple[Fight, Task]] = []
        self._opposed, self._enough, self._fury_dice = False, enough, 0
        self._thrown: list[int] | None = None

    def pop(self) -> Task:
        self.task = super().pop()
        return self.task

    def _places(self) -> tuple[Hashable, ...]:
        """Tells the hit locations apart. Where a critical hit is sudden death or unknown, only their armour differs."""
        task, target = self.task, self[self.target]
        if task is None or task.target != self.target or target.masked or (task.attack and task.attack.location):
            return (0,) * len(LOCATIONS)
        minor = is_minor(self.fight, target)
        return tuple((target.armour_at(each), minor or ZONE_OF[each]) for each in LOCATIONS)

    def _damage(self) -> int:
        if self._thrown is None:
            impact = self.task and self.task.attack and has_impact(self.fight, self.task.attack)
            self._thrown = list(self.dice.pick(_BETTER_OF_TWO)) if impact else []
        return self._thrown.pop() if self._thrown else self.dice.pick(every_face(10))

    def _fury(self) -> int:
        self._fury_dice += 1
        face = self.dice.pick(_up_to(min(self._enough, 9 if self._fury_dice == FURY_DICE else 10)))
        self._enough -= face
        return face

    def die(self, who: Fighter, sides: int, purpose: object) -> int:
        if purpose is DAMAGE:
            return self._damage()
        if purpose is FURY:
            return self._fury()
        if purpose in (WHERE, MISFIRE):
            places = self._places() if purpose == WHERE else (0,) * len(LOCATIONS)
            return self.dice.pick(_to_hit(SIDES, places, missile=self._shoots))
        return 1 if purpose == HOW_LONG else super().die(who, sides, purpose)

    @property
    def _shoots(self) -> bool:
        attack = self.task and self.task.attack
        return bool(attack and any(map(attack.has, BURSTS)))

    def roll(self, who: Fighter, odds: Sum, test: Name) -> Roll:
        if test == TO_HIT:
            return Roll(odds, self.dice.pick(_to_hit(odds.total, self._places(), missile=self._shoots)))
        return Roll(odds, self.dice.pick(_by_degrees(odds.total) if self._opposed else pass_or_fail(odds.total, SIDES)))

    def test(self, who: Fighter, odds: Sum, test: Name, then: Task, **told: Any) -> None:
        """As on his buttons, a rider is taken to keep his seat."""
        if then.kind != "ridden":
            super().test(who, odds, test, then, **told)

    def oppose(self, actor: Fighter, odds: Sum, foe: Fighter, his: Sum, test: Name, then: Task) -> None:
        self._opposed = True
        super().oppose(actor, odds, foe, his, test, then)

    def provoke(self, free_attack: Task) -> None:
        self.provoked.append((self.fight, free_attack))

    def puts_off(self, victim: Fighter, hit: Hit) -> bool:
        if victim.id == self.target:
            self.hit = hit
        return True

    def tell(self, kind: str, who: Fighter | None = None, whom: Fighter | None = None, /, **told: Any) -> None:
        if kind in MARKS:
            self.marks.add(MARKS[kind])
        elif kind in ("parry", "dodge") and who and who.id == self.target:
            self.defences.append((kind, told["roll"].target.chance))
