"""Declares an attack and rolls to hit, in melee or with a missile. A hit then waits in `defences`."""

from dataclasses import replace

from combat.old_world.rules.actions import FULL, HALF, ActionType, check_action, check_in_reach, foe_of, refuse, spend
from combat.old_world.rules.commands import Manner, Strike
from combat.old_world.rules.fight import YARDS_A_CELL, Attack, Fight, Intent, Task
from combat.old_world.rules.fighter import MAX_ATTACKS, STANCES, Fighter, Hand, is_blade
from combat.old_world.rules.hands import (
    arm_in,
    check_ammunition,
    discharge,
    key_in,
    lose,
    reloads_freely,
    shots_left,
    why_idle,
)
from combat.old_world.rules.harm import soaked, suffer
from combat.old_world.rules.movement import set_off
from combat.old_world.rules.play import Play, Tasks
from combat.old_world.rules.roster import come_into_sight
from combat.old_world.rules.routes import Ground, Way, check_can_go
from combat.old_world.rules.targets import EXTREME_RANGE, bare, check_clear_shot, range_term, said, to_hit
from combat.rules.battlefield import Cell, cells_between
from combat.rules.tokens import cells_of, gap, nearest_cells, places_beside
from common.errors import Refusal
from common.frozen import changed
from common.phrases import Name, Phrase, phrase
from economy.rules.weapons import Quality, Shot
from sheets.old_world.rules.effects import ARM_OF, location_of
from sheets.old_world.rules.rolls import Term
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
    if fight.mapless or not gap(shooter, target):
        return [target]
    cells = yards // YARDS_A_CELL
    times = cells // gap(shooter, target) + 1
    (x, y), (aim_x, aim_y) = nearest_cells(shooter, target)
    line: list[Cell] = []
    for choice in list(cells_between((x, y), (x + (aim_x - x) * times, y + (aim_y - y) * times)))[:cells]:
        if choice <= fight.map.walls:
            break
        line += sorted(cell for cell in choice if not fight.map.screens((x, y), cell))
    there = [each for each in fight.fighters if each.stands or each.id == target.id]
    return list({each.id: each for cell in line for each in there if cell in cells_of(each)}.values())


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


AIM = Name("rule", "aim")
TO_HIT = Name("rule", "to hit")
BONUSES: dict[Manner, Term] = {
    "all_out_attack": Term(20, STANCES["all_out"]),
    "guarded_attack": Term(-10, STANCES["guarded"]),
    "charge": Term(10, Name("rule", "charge")),
}


def _targets(fight: Fight, fighter: Fighter, command: Strike) -> list[Fighter]:
    swift = command.do == "swift_attack"
    if (command.targets or command.lightning_parry) and not swift:
        raise Refusal(phrase("Only a swift attack has several blows to share out."), "swift_attack")
    if not fighter.value("attacks"):
        raise refuse(phrase("{name} has no Attacks."), fighter, "swift_attack")
    if command.lightning_parry and not (fighter.knows("lightning-parry") and fighter.value("attacks") > 1):
        raise Refusal(phrase("That needs the Lightning Parry talent, and two Attacks or more."), "swift_attack")
    blows = max(1, min(MAX_ATTACKS, fighter.value("attacks"))) - command.lightning_parry if swift else 1
    if len(command.targets) > blows:
        raise refuse(phrase("{name} has fewer blows than that: {count}.", count=blows), fighter, "swift_attack")
    named = [foe_of(fight, fighter, each) for each in command.targets or (command.target,)]
    return named + named[-1:] * (blows - len(named))


def _declared(fight: Fight, fighter: Fighter, target: Fighter, command: Strike) -> Attack:
    if command.hand == "off" and not fighter.off_hand:
        raise refuse(phrase("{name} has nothing in the off hand."), fighter, "off_hand")
    key = None if command.intent == "grapple" else key_in(fighter, command.hand)
    hand: Hand = command.hand if key else "unarmed"
    arm = arm_in(fight, fighter, hand)
    missile = command.throw or not arm.weapon.melee
    if missile and not arm.weapon.missile:
        raise Refusal(phrase("{weapon}: not made for throwing.", weapon=arm.label), "shooting")
    if command.grip and (missile or not arm.weapon.melee[1:]):
        raise Refusal(phrase("{weapon}: has only one way of striking.", weapon=arm.label), "blows")
    terms = (BONUSES.get(command.do), said(command.modifier) if command.modifier else None)
    return Attack(
        by=fighter.id,
        target=target.id,
        arm=arm,
        key=key or "",
        hand=hand,
        grip=command.grip,
        missile=missile,
        terms=tuple(term for term in terms if term and term.amount),
        ticks=command.ticks,
        intent=command.intent,
        finishing=not target.fighting,
        spare_helpless=command.spare_helpless,
        location=command.location,
    )


def _with_first_blows_edge(fighter: Fighter, attack: Attack) -> Attack:
    if not (fighter.aiming or fighter.feinted):
        return attack
    aim = Term(20 if attack.missile and fighter.knows("sharpshooter") else 10, AIM)
    terms = (aim, *attack.terms) if fighter.aiming else attack.terms
    return changed(attack, terms=terms, feinted=fighter.feinted == attack.target)


def _needs(intent: Intent, attack: Attack, fighter: Fighter, target: Fighter) -> tuple[bool, Phrase]:
    if intent == "mount":
        return target.mounted and attack.blow.damage is not None, phrase(
            "That needs a mounted foe, and a weapon that wounds."
        )
    if intent == "disarm":
        return fighter.knows("disarm") and bool(target.held), phrase("That needs the Disarm talent, and an armed foe.")
    if intent == "stun":
        return fighter.knows("strike-to-stun"), phrase("That needs the Strike to Stun talent.")
    if intent == "snap":
        able = attack.arm.weapon.snaps_blades and any(map(is_blade, target.held))
        return able, phrase("That needs a sword-breaker, and a foe who holds a blade.")
    able = len(fighter.held) < 2 and target.fighting and not target.grappling
    return able, phrase("A grapple needs a free hand, and a foe who is up and in no other grapple.")


def _check_manner(fight: Fight, fighter: Fighter, attack: Attack, command: Strike) -> None:
    target = fight.fighter(attack.target)
    if isinstance(shot := attack.blow, Shot):
        if command.do in BONUSES or command.intent != "wound" or command.lightning_parry or fighter.has("frenzy"):
            raise Refusal(phrase("That takes a melee blow, and not a shot."), "actions")
        if command.do == "swift_attack" and not reloads_freely(fighter, shot):
            raise Refusal(phrase("A swift attack can shoot only if reloading is free."), "swift_attack")
        if range_term(fight, attack, shot) == EXTREME_RANGE and all(term.source != AIM for term in attack.terms):
            raise Refusal(phrase("A shot at extreme range needs an Aim first."), "range")
    if attack.intent != "wound":
        met, reason = _needs(attack.intent, attack, fighter, target)
        if not met:
            raise Refusal(reason, "blows")
    if fighter.has("frenzy"):
        nearest = min((fight.yards(fighter, foe) for foe in fight.enemies_of(fighter)), default=0)
        if fight.yards(fighter, target) > nearest:
            raise refuse(phrase("{name} is in a frenzy, and attacks only the nearest foe."), fighter, "frenzy")


def _check_can_strike(fight: Fight, attack: Attack, *, from_afar: bool = False) -> None:
    """Refuses an attack that cannot be made. It runs at the declaration, and again before each blow."""
    fighter = fight.fighter(attack.by)
    if reason := why_idle(fight, fighter, attack.hand):
        raise Refusal(reason, "blows")
    if attack.missile:
        check_can_shoot(fight, attack)
    elif not from_afar:
        check_in_reach(fight, fighter, fight.fighter(attack.target))


def charge_way(fight: Fight, fighter: Fighter, target: Fighter, to: Cell | None) -> Way:
    check_can_go(fight, fighter, "charge")
    if fight.mapless:
        return Way()
    if gap(fighter, target) < 2:
        raise refuse(phrase("{name} is too near: a charge needs at least two cells."), target, "charge")
    ends = places_beside(fight.map, target, fighter.size)
    if not ends or (to and to not in ends):
        raise refuse(phrase("A charge ends next to its target, {name}."), target, "charge")
    ground, ways, refusals = Ground(fight, fighter, "charge"), [], []
    for end in [to] if to else sorted(ends, key=lambda cell: _apart(cell, fighter.at)):
        try:
            ways.append(ground.charge_to(end))
        except Refusal as refusal:
            refusals.append(refusal)
        if ways and not ways[-1].threats:
            break
    if not ways:
        raise refusals[0]
    return min(ways, key=lambda way: len(way.threats))


def _apart(a: Cell, b: Cell) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


@ActionType("attack", Name("action", "Attack"), cost=HALF, attacks=True, barred_in_frenzy=True)
@ActionType("all_out_attack", Name("action", "All-out attack"), cost=FULL, attacks=True, stance="all_out")
@ActionType(
    "guarded_attack",
    Name("action", "Guarded attack"),
    cost=FULL,
    attacks=True,
    stance="guarded",
    barred_in_frenzy=True,
)
@ActionType("swift_attack", Name("action", "Swift attack"), cost=FULL, attacks=True)
@ActionType("charge", Name("action", "Charge"), cost=FULL, attacks=True, moves=True)
def strike(play: Play, command: Strike) -> None:
    fight, fighter = play.fight, play[command.by]
    charges = command.do == "charge"
    check_action(fight, fighter, command.do)
    if command.to and not charges:
        raise Refusal(phrase("Only a charge moves and strikes in one action."), "charge")
    targets = _targets(fight, fighter, command)
    attacks = [_declared(fight, fighter, target, command) for target in targets]
    attacks[0] = _with_first_blows_edge(fighter, attacks[0])
    for attack in attacks:
        _check_manner(fight, fighter, attack, command)
        _check_can_strike(fight, attack, from_afar=charges)
    way = charge_way(fight, fighter, targets[0], command.to) if charges else None
    fighter = spend(play, command, stance="lightning" if command.lightning_parry else None)
    if fighter.has("escaping"):
        play.change(fighter, effects=fighter.rid_of("escaping").effects)
    play.push(*(Task(kind="swing", by=each.by, target=each.target, attack=each, key=command.do) for each in attacks))
    if way:
        set_off(play, fighter, "charge", way)


def _lapses(fight: Fight, attack: Attack) -> bool:
    fighter, target = fight.fighter(attack.by), fight.fighter(attack.target)
    if not fighter.can_act or target.dead or target.has("spared") or not (target.fighting or attack.finishing):
        return True
    if attack.spare_helpless and target.helpless:
        return True
    if (key_in(fighter, attack.hand) or "") != attack.key or (fighter.grappling and not attack.free):
        return True
    try:
        _check_can_strike(fight, attack)
    except Refusal:
        return True
    return False


def _swing(play: Play, task: Task) -> None:
    assert task.attack
    attack, fighter, target = task.attack, play[task.by], play[task.target]
    if _lapses(play.fight, attack):
        return play.tell("lapses", fighter, target)
    odds = to_hit(play.fight, attack)
    then = Task(kind="swung", by=task.by, target=task.target, attack=changed(attack, odds=odds))
    if isinstance(shot := attack.blow, Shot):
        discharge(play, fighter, attack.hand, shot)
    elif not fighter.melee_since:
        play.change(fighter, melee_since=play.fight.round)
    if attack.missile and attack.has("shrapnel"):
        return blast(play, attack)
    facts = {"manner": "shot" if attack.missile else task.key, "intent": attack.intent}
    names = (play.fight.spells[attack.spell].label if attack.spell else attack.arm.label,)
    if target.helpless:
        # It cannot miss, so the die only says where it lands.
        face = play.die(fighter, 100, phrase("where it lands"))
        play.tell("sure_hit", fighter, target, names=names, numbers={"face": face, "typed": play.dice.typed})
        return _hit(play, then, face)
    return play.test(fighter, odds, TO_HIT, then, kind="attack", whom=target, names=names, **facts)


def _swung(play: Play, task: Task) -> None:
    assert task.roll
    assert task.attack
    if task.passed:
        _hit(play, task, task.roll.face)
    elif task.attack.missile:
        misfires(play, task.attack, task.roll.face)


def _hit(play: Play, task: Task, face: int) -> None:
    assert task.attack
    if not (task.attack.missile and misfires(play, task.attack, face)):
        attack = changed(task.attack, location=task.attack.location or location_of(face))
        play.push(Task(kind="defend", by=task.by, target=task.target, attack=attack))


TASKS: Tasks = {"swing": _swing, "swung": _swung, "scatter": _scatter, "ducked": _ducked}
