"""Moves, jumps and mounts."""

from dataclasses import replace

from combat.old_world.rules.acting import HALF, refuse, spend
from combat.old_world.rules.agenda import Attack, Task
from combat.old_world.rules.commands import CallRide, Move, Plain
from combat.old_world.rules.fight import YARDS_A_CELL
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.hands import arm_in, hand_for_free_attack, key_in
from combat.old_world.rules.harm import stand_clear
from combat.old_world.rules.play import Play, Tasks
from combat.old_world.rules.roster import come_into_sight
from combat.old_world.rules.routes import ACROBAT, Ground, Way, check_can_go, halves_for, taken_cells
from combat.old_world.rules.skills import knack_of, target_of
from combat.rules.grid import Cell
from common.errors import Refusal
from common.phrases import Name, phrase
from sheets.old_world.rules.rolls import Term, difficulty

# What a bare pass clears. Each degree adds a yard.
ACROBATS_YARDS = 4


def _way(ground: Ground, command: Move) -> Way:
    end = command.path[-1] if command.path else command.to
    if end is None or (end == ground.mover.at and not command.path):
        raise Refusal(phrase("Pick another cell to go to."), "step")
    if command.to not in (None, end):
        raise Refusal(phrase("The path does not end where the move does."), "step")
    if refusal := ground.why_not_there(end):
        raise refusal
    if command.do == "jump":
        return ground.leap_to(end)
    return ground.way_along(command.path) if command.path else ground.way_to(end)


def move(play: Play, command: Move) -> None:
    fighter, pace = play[command.by], command.do
    check_can_go(play.fight, fighter, pace)
    way = Way() if play.fight.mapless else _way(Ground(play.fight, fighter, pace), command)
    fighter = spend(play, fighter, pace, halves_for(fighter, pace), "running" if pace == "run" else None)
    if pace == "jump" and way.cost > 1:
        odds = target_of(fighter, ACROBAT, footwork=True).plus(Term(-10 * fighter.overload, Name("rule", "load")))
        play.test(fighter, odds, knack_of(fighter, ACROBAT).name, Task(kind="leapt", by=fighter.id, path=way.cells))
    else:
        set_off(play, fighter, pace, replace(way, cells=way.cells[-1:]) if pace == "jump" else way)


def _leapt(play: Play, task: Task) -> None:
    """One who cannot clear it all comes down on the furthest free cell that he can reach."""
    assert task.roll
    fighter = play[task.by]
    yards = ACROBATS_YARDS + task.roll.degrees + fighter.knows("swashbuckler") if task.passed else YARDS_A_CELL
    ground = Ground(play.fight, fighter, "jump")
    for cell in reversed(task.path[: yards // YARDS_A_CELL + 1]):
        try:
            way = ground.leap_to(cell)
        except Refusal:
            continue
        if cell != task.path[-1]:
            play.tell("falls_short", fighter)
        return set_off(play, fighter, "jump", replace(way, cells=(cell,)))
    return play.tell("falls_short", fighter)


def set_off(play: Play, fighter: Fighter, pace: str, way: Way) -> None:
    play.push(Task(kind="walk", by=fighter.id, key=pace, path=way.cells, threats=way.threats, amount=way.cost))
    if fighter.mounted and fighter.ride_test is not None:
        odds = target_of(fighter, "ride").plus(difficulty(fighter.ride_test))
        play.change(fighter, ride_test=None)
        play.test(fighter, odds, knack_of(fighter, "ride").name, Task(kind="ridden", by=fighter.id))


def _ridden(play: Play, task: Task) -> None:
    if not task.passed:
        play.alter(agenda=tuple(each for each in play.fight.agenda if each.by != task.by))
        play.tell("balks", play[task.by])


def _walk(play: Play, task: Task) -> None:
    """As far as the next free attack. `key` is the pace, until the move has been told."""
    mover = play[task.by]
    if task.key:
        cost = 0 if task.key == "jump" else task.amount
        play.tell(task.key, mover, to=list(task.path[-1]) if task.path else None, cells=cost)
    if not mover.fighting or mover.prone or mover.has("stunned", "helpless", "snared"):
        return _halt(play, mover)
    left = task.threats[0][1] if task.threats else 0
    stretch = task.path[: len(task.path) - left]
    if not _advance(play, mover, stretch):
        return None
    if not task.threats:
        return stand_clear(play, play[mover.id])
    play.push(replace(task, key="", path=task.path[len(stretch) :], threats=task.threats[1:]))
    return _free_attack(play, task.threats[0][0], mover)


def _advance(play: Play, mover: Fighter, cells: tuple[Cell, ...]) -> bool:
    """False if something that he could not plan for is in the way: one who was hidden, or the GM's doing."""
    taken, here = taken_cells(play.fight, mover, hidden_too=True), mover.at
    for cell in cells:
        other = taken.get(cell)
        if not play.fight.map.is_open(cell) or (
            other and (other.hidden or (other.side != mover.side and other.fighting))
        ):
            _halt(play, play.change(mover, at=here))
            if other:
                come_into_sight(play, other)
            return False
        here = cell
    play.change(mover, at=here)
    return True


def _halt(play: Play, mover: Fighter) -> None:
    stand_clear(play, mover)
    if mover.fighting:
        play.tell("stopped", mover)


def _free_attack(play: Play, foe_id: str, mover: Fighter) -> None:
    foe = play.fight.find(foe_id)
    if foe and (hand := hand_for_free_attack(play.fight, foe)):
        arm = arm_in(play.fight, foe, hand)
        attack = Attack(by=foe.id, target=mover.id, arm=arm, key=key_in(foe, hand) or "", hand=hand, free=True)
        play.provoke(Task(kind="swing", by=foe.id, target=mover.id, attack=attack, key="free"))


def stand(play: Play, command: Plain) -> None:
    fighter = spend(play, play[command.by], "stand", HALF)
    if not fighter.prone:
        raise refuse(phrase("{name} is not prone."), fighter, "prone")
    play.tell("stand", play.change(fighter, prone=False))


def mount(play: Play, command: Plain) -> None:
    fighter, mounts = spend(play, play[command.by], command.do, HALF), command.do == "mount"
    if fighter.mount is None:
        raise refuse(phrase("{name} has no mount."), fighter, "mounts")
    if fighter.mounted == mounts:
        raise refuse(
            phrase("{name} is already in the saddle.") if mounts else phrase("{name} is on foot."), fighter, "mounts"
        )
    play.tell(command.do, play.change(fighter, mounted=mounts, ride_test=None), names=(fighter.mount.label,))


def call_ride(play: Play, command: CallRide) -> None:
    fighter = play[command.fighter]
    if not fighter.mounted:
        raise refuse(phrase("{name} is on foot."), fighter, "mounts")
    play.tell("call_ride", play.change(fighter, ride_test=command.modifier), modifier=command.modifier)


TASKS: Tasks = {"leapt": _leapt, "ridden": _ridden, "walk": _walk}
