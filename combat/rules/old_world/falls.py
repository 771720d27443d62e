"""Jumping down, and falling."""

from dataclasses import replace

from campaigns.rules.phrases import Name, phrase
from campaigns.rules.refusal import Refusal
from combat.rules.grid import distance
from combat.rules.old_world.acting import FULL, check_present, refuse, spend
from combat.rules.old_world.agenda import Task
from combat.rules.old_world.commands import Fall, JumpDown
from combat.rules.old_world.hands import HANDS, drop
from combat.rules.old_world.harm import soaked, suffer
from combat.rules.old_world.moving import set_off
from combat.rules.old_world.play import Play, Tasks
from combat.rules.old_world.routes import Ground
from combat.rules.old_world.skills import bare, said
from sheets.rules.old_world.rolls import Term
from sheets.rules.old_world.wounds import Hit

STOREY = 3
HIGHEST_ON_THE_TABLE, WORST = 24, 20
LANDING = Name("rule", "Agility, to land well")
GRIP = Name("rule", "Agility, to keep hold")


def fall_damage(yards: int) -> int:
    return WORST if yards > HIGHEST_ON_THE_TABLE else 1 + 2 * -(-yards // STOREY)


def jump_down(play: Play, command: JumpDown) -> None:
    fighter = spend(play, play[command.by], "jump_down", FULL)
    if fighter.mounted:
        raise refuse(phrase("{name} must dismount first."), fighter, "falls")
    play.tell("jump_down", fighter, yards=command.yards)
    play.push(Task(kind="climbed", by=fighter.id, amount=command.yards, modifier=command.modifier))
    if command.to and not play.fight.mapless:
        if distance(command.to, fighter.at) != 1:
            raise Refusal(phrase("A jump down ends in the next cell."), "falls")
        set_off(play, fighter, "jump", Ground(play.fight, fighter, "jump").leap_to(command.to))


def _climbed(play: Play, task: Task) -> None:
    """Each pass takes three yards off the drop, and the first failure makes a fall of the rest."""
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
