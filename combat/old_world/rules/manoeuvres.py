"""Attacks that do not wound: feints, shoves, disarming, stunning, snares and grapples."""

from collections.abc import Callable
from dataclasses import replace

from combat.old_world.rules.actions import (
    FULL,
    HALF,
    ActionType,
    Offer,
    check_in_reach,
    check_needs,
    check_turn,
    foe_of,
    refuse,
    spend,
)
from combat.old_world.rules.commands import Against, Manoeuvre, Plain
from combat.old_world.rules.fight import Attack, Intent, Task, TaskKind
from combat.old_world.rules.fighter import Fighter, is_blade
from combat.old_world.rules.hands import HANDS, arm_in, drop, key_in, lose
from combat.old_world.rules.harm import afflict, relieve
from combat.old_world.rules.play import Play, Tasks
from combat.old_world.rules.roster import come_into_sight
from combat.old_world.rules.routes import check_free, taken_cells
from combat.old_world.rules.targets import bare, talent
from combat.rules.battlefield import distance, offset, shifted
from combat.rules.map_commands import (
    ground_under,
)
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.rules.weapons import QUALITIES
from sheets.old_world.rules.effects import Effect, for_rounds
from sheets.old_world.rules.entries import Main
from sheets.old_world.rules.rolls import Sum, Term, beats
from sheets.rules.effects import barring

TESTS: dict[TaskKind, Name] = {
    "feinted": Name("rule", "Weapon Skill, in a feint"),
    "manoeuvred": Name("rule", "Weapon Skill, in a manoeuvre"),
    "disarmed": Name("rule", "Agility, in a disarm"),
    "snapped": Name("rule", "Strength, over a caught blade"),
    "stun": Name("rule", "Strength, to stun"),
    "stunned": Name("rule", "Toughness, against stunning"),
    "snared": Name("rule", "Agility, against a snare"),
    "grappled": Name("rule", "Agility, against a grapple"),
    "squeezed": Name("rule", "Strength, in a grapple"),
    "freed": Name("rule", "to break free"),
}


def _between(kind: TaskKind, fighter: Fighter, foe: Fighter) -> Task:
    return Task(kind=kind, by=fighter.id, target=foe.id)


def _oppose(play: Play, key: Main, task: Task) -> None:
    fighter, foe = play[task.by], play[task.target]
    play.oppose(fighter, bare(fighter, key), foe, bare(foe, key), TESTS[task.kind], task)


def won(play: Play, task: Task) -> bool:
    """Says whether the actor won an opposed test, and logs it if he did not."""
    wins = bool(task.roll and task.counter and beats(task.roll, task.counter))
    if not wins:
        play.tell("no_gain", play[task.by], play[task.target])
    return wins


def _standing_foe(play: Play, fighter: Fighter, target_id: str) -> Fighter:
    foe = foe_of(play.fight, fighter, target_id)
    if not foe.fighting:
        raise refuse(phrase("{name} is out of the fight."), foe)
    check_in_reach(play.fight, fighter, foe)
    return foe


@ActionType(
    "feint",
    Name("action", "Feint"),
    cost=lambda fight, _: FULL if fight.settings.feint_cost == "full" else HALF,
    tells={"feinted": (phrase("{who} feints, and {whom} is deceived: the next blow cannot be stopped."), "pass")},
    opposed=True,
)
def feint(play: Play, command: Against) -> None:
    fighter = spend(play, command)
    _oppose(play, "ws", _between("feinted", fighter, _standing_foe(play, fighter, command.target)))


def _feinted(play: Play, task: Task) -> None:
    if won(play, task):
        play.tell("feinted", play.change(play[task.by], feinted=task.target), play[task.target])


@ActionType(
    "manoeuvre",
    Name("action", "Manoeuvre"),
    cost=HALF,
    tells={"follows": (phrase("{who} follows up."), "plain")},
    opposed=True,
)
def manoeuvre(play: Play, command: Manoeuvre) -> None:
    fighter = spend(play, command)
    fight, foe = play.fight, _standing_foe(play, fighter, command.target)
    if not fight.mapless:
        if command.to is None or distance(command.to, foe.at) != 1:
            raise refuse(phrase("Pick a cell next to {name} for the push."), foe, "manoeuvre")
        check_free(ground_under(fight, fighter), taken_cells(fight, foe), command.to, foe.size)
        if fight.map.parts(foe.at, command.to, foe.size):
            raise Refusal(phrase("A wall is in the way."), "walls")
    stuck = fighter.prone or fighter.has("afraid") or not fighter.speed or barring(fighter.effects, "move")
    if command.follow and stuck:
        raise refuse(phrase("{name} cannot move, and so cannot follow."), fighter, "manoeuvre")
    to = None if fight.mapless else command.to
    _oppose(play, "ws", replace(_between("manoeuvred", fighter, foe), to=to, follow=command.follow))


def _manoeuvred(play: Play, task: Task) -> None:
    fighter, foe = play[task.by], play[task.target]
    if not won(play, task):
        return
    in_the_way = taken_cells(play.fight, foe, hidden_too=True).get(task.to) if task.to else None
    if in_the_way or (task.to and not play.fight.map.can_step(foe.at, task.to, foe.size)):
        play.tell("stopped", foe)
        if in_the_way:
            come_into_sight(play, in_the_way)
        return
    play.change(foe, at=task.to or foe.at)
    play.tell("pushed", fighter, foe, to=task.to and list(task.to))
    if task.follow and task.to:
        small = fighter.size == foe.size == 1
        to = foe.at if small else shifted(fighter.at, offset(foe.at, task.to))
        has_room = small or (
            play.fight.map.is_open(to, fighter.size) and to not in taken_cells(play.fight, fighter, hidden_too=True)
        )
        if has_room and not play.fight.map.parts(fighter.at, to, fighter.size):
            play.tell("follows", play.change(fighter, at=to))


def _disarm(play: Play, _attack: Attack, fighter: Fighter, foe: Fighter) -> None:
    _oppose(play, "ag", _between("disarmed", fighter, foe))


def _disarmed(play: Play, task: Task) -> None:
    if won(play, task):
        drop(play, play[task.target], "main" if play[task.target].weapon else "off")


def _snap(play: Play, task: Task) -> None:
    if play[task.target].fighting and any(map(is_blade, play[task.target].held)):
        _oppose(play, "s", replace(task, kind="snapped"))


def _snapped(play: Play, task: Task) -> None:
    foe = play[task.target]
    hand = next((hand for hand in HANDS if is_blade(key_in(foe, hand) or "")), None)
    if won(play, task) and hand:
        play.tell("snapped", foe, names=(arm_in(play.fight, foe, hand).label,))
        lose(play, foe, hand)


def _try_to_stun(play: Play, attack: Attack, fighter: Fighter, foe: Fighter) -> None:
    if foe.knows("undead"):
        play.tell("immune", foe)
    else:
        odds = bare(fighter, "s").plus(Term(10 * attack.has("pummelling"), QUALITIES["pummelling"]))
        play.test(fighter, odds, TESTS["stun"], _between("stun", fighter, foe))


def _stun(play: Play, task: Task) -> None:
    if task.passed:
        foe = play[task.target]
        odds = bare(foe, "t").plus(Term(10 * foe.armour_at("head"), Name("rule", "head armour")))
        play.test(foe, odds, TESTS["stunned"], replace(task, kind="stunned"))


def _stunned(play: Play, task: Task) -> None:
    if not task.passed:
        foe = play[task.target]
        afflict(play, foe, for_rounds("stunned", play.die(foe, 10, phrase("how long it lasts"))))


def _slip(play: Play, task: Task) -> None:
    """Tests the foe's Agility against being held. The helpless get no test."""
    foe = play[task.target]
    if foe.helpless:
        play.push(task)
    elif foe.fighting:
        play.test(foe, bare(foe, "ag"), TESTS[task.kind], task)


def _snared(play: Play, task: Task) -> None:
    if not task.passed and not play[task.target].dead:
        afflict(play, play[task.target], Effect("snared", "fight"))


def _grappled(play: Play, task: Task) -> None:
    fighter, foe = play[task.by], play[task.target]
    if not (task.passed or foe.grappling or fighter.grappling):
        play.tell("grappled", play.change(fighter, holding=foe.id), play.change(foe, held_by=fighter.id))


def _strength(fighter: Fighter) -> Sum:
    return bare(fighter, "s").plus(talent(fighter, "wrestling", 10))


def _wrestle(play: Play, fighter: Fighter, kind: TaskKind) -> None:
    foe = play[fighter.grappling]
    attack = Attack(by=fighter.id, target=foe.id, arm=arm_in(play.fight, fighter, "unarmed"), hand="unarmed")
    then = replace(_between(kind, fighter, foe), attack=attack)
    play.oppose(fighter, _strength(fighter), foe, _strength(foe), TESTS["squeezed"], then)


@ActionType(
    "squeeze",
    Name("action", "Squeeze"),
    cost=FULL,
    needs={phrase("{name} is in no grapple."): lambda fighter: fighter.grappling},
    rule="grapple",
    attacks=True,
    allowed_while=("grappling",),
    offer=Offer(20, lambda _, fighter: fighter.grappling, likely=True),
    opposed=True,
)
def squeeze(play: Play, command: Plain) -> None:
    _wrestle(play, spend(play, command), "squeezed")


def _is_held(fighter: Fighter) -> bool:
    return bool(fighter.held_by) or fighter.has("snared")


@ActionType(
    "break_free",
    Name("action", "Break free"),
    cost=FULL,
    needs={phrase("Nothing holds {name}."): _is_held},
    rule="grapple",
    allowed_while=("snared", "terrified", "grappling"),
    offer=Offer(10, lambda _, fighter: _is_held(fighter), likely=True),
)
def break_free(play: Play, command: Plain) -> None:
    fighter = spend(play, command)
    if fighter.has("snared"):
        odds = max(bare(fighter, "s"), bare(fighter, "ag"), key=lambda each: each.total)
        play.test(fighter, odds, TESTS["freed"], Task(kind="freed", by=fighter.id))
    else:
        _wrestle(play, fighter, "freed")


def _freed(play: Play, task: Task) -> None:
    fighter = play[task.by]
    if task.target and won(play, task):
        play.change(play[task.target], holding="")
    elif task.passed and not task.target:
        relieve(play, fighter, fighter.body.rid_of("snared"))


@ActionType(
    "release",
    Name("action", "Let go"),
    needs={phrase("Only the one who has the hold can let go."): lambda fighter: fighter.holding},
    rule="grapple",
    offer=Offer(170, lambda _, fighter: fighter.holding),
)
def release(play: Play, command: Plain) -> None:
    fighter = play[command.by]
    check_turn(play.fight, fighter)
    check_needs(fighter, command.do)
    play.change(fighter, holding="")


INSTEAD_OF_DAMAGE: dict[Intent, Callable[[Play, Attack, Fighter, Fighter], None]] = {
    "disarm": _disarm,
    "stun": _try_to_stun,
    "grapple": lambda play, _attack, fighter, foe: _slip(play, _between("grappled", fighter, foe)),
}
TASKS: Tasks = {
    "feinted": _feinted,
    "manoeuvred": _manoeuvred,
    "disarmed": _disarmed,
    "snap": _snap,
    "snapped": _snapped,
    "stun": _stun,
    "stunned": _stunned,
    "snare": lambda play, task: _slip(play, replace(task, kind="snared")),
    "snared": _snared,
    "grappled": _grappled,
    "freed": _freed,
}
