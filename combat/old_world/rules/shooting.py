"""The rules that only missiles have: a clear shot, misfires and shrapnel."""

from dataclasses import replace

from combat.old_world.rules.acting import refuse
from combat.old_world.rules.agenda import Attack, Task
from combat.old_world.rules.fight import YARDS_A_CELL, Fight
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.hands import ARM_OF, check_ammunition, lose, shots_left
from combat.old_world.rules.harm import soaked, suffer
from combat.old_world.rules.odds import check_clear_shot, range_term
from combat.old_world.rules.play import Play, Tasks
from combat.old_world.rules.roster import come_into_sight
from combat.old_world.rules.skills import bare
from combat.rules.grid import Cell, cells_between, distance
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.old_world.rules.weapons import Quality, Shot
from sheets.old_world.rules.criticals import location_of
from sheets.old_world.rules.wounds import roll_damage

JAMS = 96
# The lowest hit roll that bursts it.
BURSTS: dict[Quality, int] = {"experimental": 99, "unreliable": 100}
EXPERIMENTAL_BURST = 8
DUCK = Name("rule", "Agility, against shrapnel")


def check_can_shoot(fight: Fight, attack: Attack) -> None:
    fighter, shot = fight.fighter(attack.by), attack.blow
    assert isinstance(shot, Shot)
    if attack.key in fighter.jammed:
        raise Refusal(phrase("{weapon}: jammed for the rest of this fight.", weapon=attack.arm.label), "shooting")
    if not shots_left(fight, fighter, attack.key):
        raise Refusal(phrase("{weapon}: must be reloaded first.", weapon=attack.arm.label), "shooting")
    check_ammunition(fighter, shot)
    if fight.engaging(fighter) and not shot.while_engaged:
        raise refuse(phrase("{name} is in melee, where only a pistol can be fired."), fighter, "shooting")
    check_clear_shot(fight, fighter, fight.fighter(attack.target))
    range_term(fight, attack, shot)


def _bursts_on(attack: Attack) -> int | None:
    return next((face for quality, face in BURSTS.items() if attack.has(quality)), None)


def misfires(play: Play, attack: Attack, face: int) -> bool:
    fighter, bursts = play[attack.by], _bursts_on(attack)
    if bursts is None or face < JAMS:
        return False
    play.tell("jam" if face < bursts else "burst", fighter, names=(attack.arm.label,))
    if face < bursts:
        play.change(fighter, jammed=(*fighter.jammed, attack.key))
        return True
    lose(play, fighter, attack.hand)
    damage = EXPERIMENTAL_BURST if attack.has("experimental") else attack.blow.damage or 0
    suffer(play, fighter, soaked(replace(roll_damage(damage, play.dice), location=ARM_OF[attack.hand]), fighter))
    return True


def _in_the_line(fight: Fight, shooter: Fighter, target: Fighter, yards: int) -> list[Fighter]:
    """Finds who is in a blast's line, which runs through the target's cell to the end of the range or a wall."""
    if fight.mapless or shooter.at == target.at:
        return [target]
    cells = yards // YARDS_A_CELL
    times = cells // distance(shooter.at, target.at) + 1
    (x, y), (aim_x, aim_y) = shooter.at, target.at
    line: list[Cell] = []
    for choice in list(cells_between((x, y), (x + (aim_x - x) * times, y + (aim_y - y) * times)))[:cells]:
        if choice <= fight.map.walls:
            break
        line += sorted(choice)
    caught = (each for each in fight.fighters if each.at in line and (each.stands or each.id == target.id))
    return sorted(caught, key=lambda each: line.index(each.at))


def blast(play: Play, attack: Attack) -> None:
    """Fires shrapnel. It has no test to hit, so a die is rolled only for a misfire."""
    fighter, target, shot = play[attack.by], play[attack.target], attack.blow
    assert isinstance(shot, Shot)
    face = play.die(fighter, 100, phrase("a misfire")) if _bursts_on(attack) else None
    numbers = {"face": face, "typed": play.dice.typed} if face else None
    play.tell("blast", fighter, target, names=(attack.arm.label,), numbers=numbers)
    if not (face and misfires(play, attack, face)):
        caught = _in_the_line(play.fight, fighter, target, shot.long or shot.short)
        attacks = (replace(attack, target=each.id, location=None) for each in caught)
        play.push(*(Task(kind="scatter", by=each.by, target=each.target, attack=each) for each in attacks))


def _scatter(play: Play, task: Task) -> None:
    victim = come_into_sight(play, play[task.target])
    if victim.helpless:
        _ducked(play, task)
    else:
        play.test(victim, bare(victim, "ag", footwork=True), DUCK, replace(task, kind="ducked"))


def _ducked(play: Play, task: Task) -> None:
    assert task.attack
    if not task.passed:
        location = location_of(play.die(play[task.by], 100, phrase("where it lands")))
        play.push(replace(task, kind="land", attack=replace(task.attack, location=location)))


TASKS: Tasks = {"scatter": _scatter, "ducked": _ducked}
