"""Follows an Old World action down every path, a task at a time, and merges the paths that meet.

Nothing but taking a hit asks how many Wounds the target has lost. So that figure is kept beside each position and not
in it, and a second blow is played once, and not once for all that the first could do.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from combat.old_world.rules.blows import hit_of
from combat.old_world.rules.commands import AnyCommand
from combat.old_world.rules.defences import can_defend
from combat.old_world.rules.engine import TASKS, carry_out
from combat.old_world.rules.fight import Attack, Fight, Task
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.harm import is_minor
from combat.old_world.rules.outcome_dice import ENDLESS, Forking
from combat.old_world.rules.standing_orders import Orders, answer
from common.exact_odds import branches, merged
from sheets.old_world.rules.effects import MAX_VALUE
from sheets.old_world.rules.survival import OldWorldForks
from sheets.old_world.rules.wounds import Hit, damage_of, take_hit

Marks = frozenset[str]
NO_MARKS = Marks()
# The tasks that a blow begins with, and that it has reached its target with.
BLOWS, LANDINGS = ("swing", "scatter"), ("land", "spell")
# Of positions with as many blows to come, those at these tasks wait the longest.
LAST = (*BLOWS, "fury", *LANDINGS)
# After these the path is followed no further.
FINAL = Marks({"kills", "fells", "maimed", "unknown"})


class Tally(NamedTuple):
    damage: int = 0
    marks: Marks = NO_MARKS


Tallies = dict[Tally, float]


class Blow(NamedTuple):
    """A hit on the target, by what tells it from another."""

    total: int
    location: str


@dataclass
class Position:
    fight: Fight
    tallies: Tallies = field(default_factory=lambda: defaultdict(float))


class Victim:
    """What `take_hit` makes of each blow on him."""

    def __init__(self, fighter: Fighter, *, minor: bool) -> None:
        self._fighter, self._body, self._minor = fighter, fighter.body, minor
        self._hits: dict[Blow, Hit] = {}
        self._known: dict[Hashable, list[tuple[Tally, float]]] = {}

    def blow_of(self, hit: Hit) -> Blow:
        blow = Blow(max(0, damage_of(self._body, hit).total), hit.location)
        self._hits.setdefault(blow, hit)
        return blow

    def _taken(self, damage: int, hit: Hit, dice: OldWorldForks) -> Tally:
        fighter = self._fighter
        before = replace(self._body, lost=fighter.lost + damage)
        body, harm = take_hit(before, fighter.wounds, hit, dice, minor=self._minor)
        kills = body.dead or body.doomed
        marks = {
            "hit": True,
            "critical": harm.critical,
            "maimed": harm.critical and not harm.critical.sudden,
            "kills": kills,
            "fells": fighter.state == "up" and (kills or body.state != "up"),
        }
        return Tally(body.lost - fighter.lost, Marks(mark for mark, so in marks.items() if so))

    def short_of_the_worst(self, hit: Hit) -> int:
        """How much more damage would make it the worst critical hit that there is."""
        worst = self._fighter.wounds_left + MAX_VALUE
        return ENDLESS if self._fighter.masked else worst - damage_of(self._body, hit).total

    def takes(self, blow: Blow, damage: int) -> list[tuple[Tally, float]]:
        """When he has taken `damage` already."""
        if self._fighter.masked:
            return [(Tally(damage + blow.total, Marks({"hit"})), 1.0)]
        over = blow.total + damage - self._fighter.wounds_left
        key = (min(over, MAX_VALUE), blow.location) if over > 0 else over
        if key not in self._known:
            paths = branches(lambda dice: self._taken(damage, self._hits[blow], dice), OldWorldForks())
            self._known[key] = list(merged(paths).items())
        return self._known[key]


class Outlet(NamedTuple):
    """One way out of a position, with the blows that may fall on the way. None is no blow."""

    fight: Fight
    marks: Marks
    blows: dict[Blow | None, float]
    # What they come to, by the damage that he has taken before.
    taken: dict[int, Tallies]


def _outline(fight: Fight) -> Hashable:
    """Positions that differ in this are not worth comparing."""
    return len(fight.agenda), *(
        (each.kind, each.faces, each.roll and each.roll.face, each.attack and each.attack.location)
        for each in fight.agenda[:2]
    )


class Paths:
    def __init__(self, fight: Fight, target: str, *, blind: bool) -> None:
        """If `blind`, somebody's numbers are withheld, and a blow is followed only as far as they are not needed."""
        self._target, self._blind = fight.fighter(target), blind
        self._victim = Victim(self._target, minor=is_minor(fight, self._target))
        self._waiting = defaultdict[Hashable, list[Position]](list)
        self._landings: list[tuple[Task, list[Outlet]]] = []
        self._answers: list[tuple[tuple[Fighter, Attack], AnyCommand | None]] = []
        self.ended: Tallies = defaultdict(float)
        self.defences: dict[tuple[str, int], None] = {}
        self.provoked: dict[str, tuple[Fight, Task]] = {}

    def _outlets(self, fight: Fight, act: Callable[[Forking], None], enough: int = ENDLESS) -> list[Outlet]:
        def played(dice: OldWorldForks) -> Forking:
            act(play := Forking(fight, dice, self._target.id, enough))
            return play

        found = defaultdict[Hashable, list[Outlet]](list)
        for play, chance in branches(played, OldWorldForks()):
            self.defences |= dict.fromkeys(play.defences)
            self.provoked |= {task.by: (then, task) for then, task in play.provoked}
            marks = Marks(play.marks)
            like = found[marks, _outline(play.fight)]
            if not (outlet := next((each for each in like if each.fight == play.fight), None)):
                like.append(outlet := Outlet(play.fight, marks, defaultdict(float), {}))
            outlet.blows[self._victim.blow_of(play.hit) if play.hit else None] += chance
        return [outlet for like in found.values() for outlet in like]

    def _is_unknown(self, fight: Fight, task: Task) -> bool:
        """Against a masked foe only plain damage can be told, and from one nothing at all."""
        attack, spell = task.attack, fight.spells.get(task.key)
        plain = spell.damage if task.kind == "spell" and spell else attack and attack.blow.damage
        return fight.fighter(task.by).masked or plain is None or bool(attack and attack.intent not in ("wound", "snap"))

    def _defence(self, fight: Fight, defender: Fighter, attack: Attack) -> AnyCommand | None:
        """By the usual standing orders, which do not ask where the blow lands."""
        if defender.masked or not can_defend(fight, attack):
            return None
        question = defender, replace(attack, location=None, odds=None)
        if not (defence := next((its for known, its in self._answers if known == question), None)):
            self._answers.append((question, defence := answer(fight, defender, Orders())))
        return defence

    def _next_task(self, play: Forking) -> None:
        fight, task = play.fight, play.fight.agenda[0]
        defender = fight.fighter(task.target or task.by)
        if task.kind == "defend" and task.attack and (defence := self._defence(fight, defender, task.attack)):
            carry_out(play, defence)
            return
        play.pop()
        if defender.id == self._target.id and task.kind in ("defended", "ducked") and task.passed:
            play.marks.add("stopped")
        if defender.id == self._target.id and task.kind in LANDINGS:
            play.marks.add("lands")
            if self._blind and self._is_unknown(fight, task):
                play.marks.add("unknown")
                return
        if defender.masked and task.kind == "scatter":
            play.push(replace(task, kind="ducked"))
        elif not (defender.masked and task.kind in ("snap", "snare")):
            TASKS[task.kind](play, task)

    def _enough(self, fight: Fight, task: Task) -> int:
        if task.kind != "fury" or task.attack is None:
            return ENDLESS
        hit = hit_of(fight, task.attack, task.faces)
        return self._victim.short_of_the_worst(hit) if task.target == self._target.id else 0

    def _onward(self, fight: Fight) -> list[Outlet]:
        """A landing that only deals damage is the same whatever came before it, so it is played once."""
        task, rest = fight.agenda[0], fight.agenda[1:]
        if task.kind not in ("land", "fury"):
            return self._outlets(fight, self._next_task)
        outlets = next((its for known, its in self._landings if known == task), None)
        if outlets is None:
            outlets = self._outlets(replace(fight, agenda=(task,)), self._next_task, self._enough(fight, task))
            if any(each.fight.fighters is not fight.fighters for each in outlets):
                return [each._replace(fight=replace(each.fight, agenda=each.fight.agenda + rest)) for each in outlets]
            self._landings.append((task, outlets))
        return [each._replace(fight=replace(fight, agenda=each.fight.agenda + rest)) for each in outlets]

    def _after(self, outlet: Outlet, tallies: Tallies) -> Iterator[tuple[Tally, float]]:
        for (damage, marks), chance in tallies.items():
            if damage not in outlet.taken:
                outlet.taken[damage] = merged(
                    (taken, share * its_share)
                    for blow, share in outlet.blows.items()
                    for taken, its_share in (self._victim.takes(blow, damage) if blow else [(Tally(damage), 1.0)])
                )
            for taken, share in outlet.taken[damage].items():
                yield Tally(taken.damage, marks | outlet.marks | taken.marks), chance * share

    def _more_to_come(self, fight: Fight) -> bool:
        return any(each.kind in BLOWS and each.target == self._target.id for each in fight.agenda)

    def _enter(self, outlets: list[Outlet], tallies: Tallies) -> None:
        for outlet in outlets:
            onward = self.ended
            if outlet.fight.agenda:
                like = self._waiting[_outline(outlet.fight)]
                if not (position := next((each for each in like if each.fight == outlet.fight), None)):
                    like.append(position := Position(outlet.fight))
                onward = position.tallies
            for tally, chance in self._after(outlet, tallies):
                if tally.marks & FINAL:
                    cut_short = tally.marks & FINAL == {"maimed"} and self._more_to_come(outlet.fight)
                    self.ended[tally._replace(marks=tally.marks | {"cut_short"}) if cut_short else tally] += chance
                else:
                    onward[tally] += chance

    def follow(self, fight: Fight, begin: Callable[[Forking], None]) -> None:
        """The positions with most still to come go first, so that the others wait for all that will join them."""
        self._enter(self._outlets(fight, begin), {Tally(): 1.0})
        while self._waiting:
            outline = max(self._waiting, key=lambda each: _to_come(self._waiting[each][0].fight))
            for position in self._waiting.pop(outline):
                if position.tallies:
                    self._enter(self._onward(position.fight), position.tallies)


def _blows_left(fight: Fight) -> int:
    return sum(each.kind in BLOWS for each in fight.agenda)


def _to_come(fight: Fight) -> tuple[int, int]:
    kind = fight.agenda[0].kind
    return _blows_left(fight), LAST.index(kind) if kind in LAST else len(LAST)
