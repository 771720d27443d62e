"""Declares an attack and rolls to hit. A hit then waits for a defence, and after that deals its damage."""

from combat.old_world.rules import shooting
from combat.old_world.rules.acting import check_action, check_in_reach, foe_of, refuse, spend
from combat.old_world.rules.actions import FULL, HALF, ActionType
from combat.old_world.rules.agenda import Attack, Intent, Task
from combat.old_world.rules.arms import is_blade
from combat.old_world.rules.commands import Manner, Strike
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import STANCES, Fighter, Hand
from combat.old_world.rules.hands import arm_in, discharge, key_in, reloads_freely, why_idle
from combat.old_world.rules.movement import set_off
from combat.old_world.rules.odds import EXTREME_RANGE, range_term, to_hit
from combat.old_world.rules.play import Play, Tasks
from combat.old_world.rules.routes import Ground, Way, check_can_go
from combat.old_world.rules.skills import said
from combat.rules.grid import Cell, distance, neighbours
from common.errors import Refusal
from common.frozen import changed
from common.phrases import Name, Phrase, phrase
from economy.old_world.rules.weapons import Shot
from sheets.old_world.rules.criticals import location_of
from sheets.old_world.rules.rolls import Term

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
    if command.lightning_parry and not (fighter.knows("lightning-parry") and fighter.attacks > 1):
        raise Refusal(phrase("That needs the Lightning Parry talent, and two Attacks or more."), "swift_attack")
    blows = fighter.attacks - command.lightning_parry if swift else 1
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
        shooting.check_can_shoot(fight, attack)
    elif not from_afar:
        check_in_reach(fight, fighter, fight.fighter(attack.target))


def charge_way(fight: Fight, fighter: Fighter, target: Fighter, to: Cell | None) -> Way:
    check_can_go(fight, fighter, "charge")
    if fight.mapless:
        return Way()
    if distance(fighter.at, target.at) < 2:
        raise refuse(phrase("{name} is too near: a charge needs at least two cells."), target, "charge")
    if to and distance(to, target.at) != 1:
        raise refuse(phrase("A charge ends next to its target, {name}."), target, "charge")
    ground, ways, refusals = Ground(fight, fighter, "charge"), [], []
    for end in [to] if to else sorted(neighbours(target.at), key=lambda cell: _apart(cell, fighter.at)):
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
        return shooting.blast(play, attack)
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
        shooting.misfires(play, task.attack, task.roll.face)


def _hit(play: Play, task: Task, face: int) -> None:
    assert task.attack
    if not (task.attack.missile and shooting.misfires(play, task.attack, face)):
        attack = changed(task.attack, location=task.attack.location or location_of(face))
        play.push(Task(kind="defend", by=task.by, target=task.target, attack=attack))


TASKS: Tasks = {"swing": _swing, "swung": _swung}
