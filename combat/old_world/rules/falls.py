"""Jumping down and falling, with the damage of a fall."""

from dataclasses import replace

from combat.old_world.rules.acting import check_present, spend
from combat.old_world.rules.actions import FULL, ActionType
from combat.old_world.rules.agenda import Task
from combat.old_world.rules.commands import Fall, JumpDown
from combat.old_world.rules.hands import HANDS, drop
from combat.old_world.rules.harm import soaked, suffer
from combat.old_world.rules.movement import set_off
from combat.old_world.rules.play import Play, Tasks
from combat.old_world.rules.routes import Ground
from combat.old_world.rules.skills import bare, said
from combat.rules.grid import distance
from common.errors import Refusal
from common.phrases import Name, phrase
from sheets.old_world.rules.rolls import Term
from sheets.old_world.rules.wounds import Hit

STOREY = 3
HIGHEST_ON_THE_TABLE, WORST = 24, 20
LANDING = Name("rule", "Agility, to land well")
GRIP = Name("rule", "Agility, to keep hold")


def fall_damage(yards: int) -> int:
    return WORST if yards > HIGHEST_ON_THE_TABLE else 1 + 2 * -(-yards // STOREY)


@ActionType(
    "jump_down",
    Name("action", "Jump down"),
    cost=FULL,
    needs={phrase("{name} must dismount first."): lambda fighter: not fighter.mounted},
    rule="falls",
    moves=True,
    allowed_while=("terrified",),
    tells={
        "jump_down": (phrase("{who} jumps down. Yards: {yards}."), "plain"),
        "lands": (phrase("{who} lands well."), "pass"),
    },
)
def jump_down(play: Play, command: JumpDown) -> None:
    fighter = spend(play, command)
    play.tell("jump_down", fighter, yards=command.yards)
    play.push(Task(kind="climbed", by=fighter.id, amount=command.yards, modifier=command.modifier))
    if command.to and not play.fight.mapless:
        if distance(command.to, fighter.at) != 1:
            raise Refusal(phrase("A jump down ends in the next cell."), "falls")
        set_off(play, fighter, "jump", Ground(play.fight, fighter, "jump").leap_to(command.to))


def _climbed(play: Play, task: Task) -> None:
    """Tests the landing. Each pass takes three yards off the drop, and the first failure makes a fall of the rest."""
    fighter, left = play[task.by], task.amount - STOREY * task.passed
    if left <= 0:
        play.tell("lands", fighter)
    elif (task.roll and not task.passed) or not fighter.can_act:
        play.push(Task(kind="fall", by=task.by, amount=left))
    else:
        odds = bare(fighter, "ag", footwork=True).plus(said(task.modifier))
        play.test(fighter, odds, LANDING, replace(task, amount=left))


def fall(play: Play, command: Fall) -> None:
    check_present(play[command.fighter])
    play.push(Task(kind="fall", by=command.fighter, amount=command.yards))


def _fall(play: Play, task: Task) -> None:
    fighter = play[task.by]
    if fighter.dead:
        return
    play.tell("fall", fighter, yards=task.amount)
    then = replace(task, kind="fell", faces=(play.die(fighter, 10, phrase("damage")),))
    if then.faces == (10,) and not fighter.helpless:
        play.test(fighter, bare(fighter, "ag", footwork=True), LANDING, then)
    else:
        play.push(then)


def _fell(play: Play, task: Task) -> None:
    fighter = play.change(play[task.by], prone=True, mounted=False)
    worse = (play.die(fighter, 10, phrase("damage")),) if task.faces == (10,) and not task.passed else ()
    hit = Hit(faces=task.faces + worse, terms=(Term(fall_damage(task.amount), Name("rule", "fall")),))
    play.push(Task(kind="grip", by=task.by))
    suffer(play, fighter, soaked(hit, fighter, armour=False))


def _grip(play: Play, task: Task) -> None:
    fighter = play[task.by]
    if fighter.held and fighter.fighting:
        play.test(fighter, bare(fighter, "ag"), GRIP, replace(task, kind="gripped"))


def _gripped(play: Play, task: Task) -> None:
    for hand in () if task.passed else HANDS:
        drop(play, play[task.by], hand)


TASKS: Tasks = {"climbed": _climbed, "fall": _fall, "fell": _fell, "grip": _grip, "gripped": _gripped}
