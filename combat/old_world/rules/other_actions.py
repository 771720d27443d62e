"""What a fighter can do with his turn besides moving, striking and casting."""

from combat.old_world.rules.acting import FULL, HALF, check_able, check_in_reach, check_turn, refuse, spend
from combat.old_world.rules.agenda import Task
from combat.old_world.rules.commands import Heal, Plain, UseSkill
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.hands import added
from combat.old_world.rules.harm import afflict, relieve
from combat.old_world.rules.play import Play, Tasks
from combat.old_world.rules.skills import knack_of, said, target_of
from common.errors import Refusal
from common.phrases import phrase
from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules.effects import Effect, for_rounds
from sheets.old_world.rules.wounds import DRAUGHT, healed, is_heavily_wounded, treated

HEALING_DRAUGHT, POULTICE = "healing-draught", "healing-poultice"
ONCE = phrase("{name} has had that cure, and it works once in an encounter.")


def aim(play: Play, command: Plain) -> None:
    fighter = spend(play, play[command.by], "aim", HALF)
    play.tell("aim", play.change(fighter, aiming=True))


def defensive_stance(play: Play, command: Plain) -> None:
    fighter = spend(play, play[command.by], command.do, FULL, "defensive")
    if fighter.attacked:
        raise refuse(
            phrase("{name} has attacked, and a defensive stance allows no attack in its turn."),
            fighter,
            "defensive_stance",
        )
    play.tell(command.do, fighter)


def parrying_stance(play: Play, command: Plain) -> None:
    play.tell(command.do, spend(play, play[command.by], command.do, HALF, "parrying"))


def frenzy(play: Play, command: Plain) -> None:
    fighter = spend(play, play[command.by], "frenzy", FULL)
    if not fighter.knows("frenzy"):
        raise Refusal(phrase("That needs the Frenzy talent."), "frenzy")
    afflict(play, fighter, Effect("frenzy", "fight"))


def escape(play: Play, command: Plain) -> None:
    fighter = play[command.by]
    check_able(play.fight, fighter, "escape")
    if not fighter.knows("flee") or fighter.has("escaping"):
        raise Refusal(phrase("That needs the Flee! talent, and it does not add up."), "flee")
    # The turn under way is the first of its rounds.
    afflict(play, fighter, for_rounds("escaping", play.die(fighter, 10, phrase("how long it lasts")) - 1))


def flee(play: Play, command: Plain) -> None:
    fighter = play[command.by]
    check_able(play.fight, fighter, "disengage")
    if foes := play.fight.engaging(fighter):
        raise refuse(phrase("{name} is too close. A fighter must get clear before leaving the field."), foes[0], "flee")
    play.tell("fled", play.change(fighter, gone="fled"))


def surrender(play: Play, command: Plain) -> None:
    check_turn(play.fight, play[command.by])
    play.tell("surrendered", play.change(play[command.by], gone="surrendered"))


def use_skill(play: Play, command: UseSkill) -> None:
    fighter = play[command.by]
    if command.halves:
        fighter = spend(play, fighter, "use_skill", command.halves)
    elif not fighter.fighting:
        raise refuse(phrase("{name} is out of the fight."), fighter)
    if not (command.test or command.deed.strip()):
        raise Refusal(phrase("Pick a skill, or say what is done."), "actions")
    if command.deed:
        play.tell("deed", fighter, deed=command.deed)
    if command.test:
        odds = target_of(fighter, command.test).plus(said(command.modifier))
        play.test(fighter, odds, knack_of(fighter, command.test).name, Task(kind="done", by=fighter.id), kind="skill")


def use_up(play: Play, fighter: Fighter, key: str) -> None:
    if (supplies := play[fighter.id].supplies) is not None:
        if not supplies.get(key):
            raise refuse(phrase("{name} has none left: {goods}.", goods=GOODS[key].label), fighter, "wounds")
        play.change(fighter, supplies=added(supplies, key, -1))


def needs_treatment(fighter: Fighter) -> bool:
    return any(effect.until == "treated" for effect in fighter.effects)


def cure(play: Play, patient: Fighter, amount: int) -> None:
    """Any cure is a treatment too, and keeps his wounds from festering."""
    body = healed(treated(play[patient.id].body), patient.wounds, amount)
    play.tell("cured", patient, numbers={"was": patient.wounds_left, "left": body.left(patient.wounds)})
    relieve(play, play.change(play[patient.id], cured=True), body)


def drink(play: Play, command: Plain) -> None:
    fighter = spend(play, play[command.by], "drink", HALF)
    use_up(play, fighter, HEALING_DRAUGHT)
    if not (fighter.lost or needs_treatment(fighter)):
        raise refuse(phrase("{name} has nothing to heal."), fighter, "wounds")
    heavily = is_heavily_wounded(fighter, fighter.wounds)
    if heavily and not needs_treatment(fighter):
        raise Refusal(phrase("A draught restores no Wounds to the heavily wounded."), "wounds")
    play.tell("drink", fighter)
    cure(play, fighter, 0 if heavily else DRAUGHT)


def heal(play: Play, command: Heal) -> None:
    fighter = spend(play, play[command.by], "heal", FULL)
    patient = play.fight.fighter(command.target, seen=True)
    odds = target_of(fighter, "heal").plus(said(command.modifier))
    if patient.dead or patient.gone == "fled":
        raise refuse(phrase("{name} is out of the fight."), patient)
    check_in_reach(play.fight, fighter, patient)
    first = "heal" not in patient.tended
    if not needs_treatment(patient) and not (first and patient.lost):
        raise refuse(phrase("{name} has nothing to heal.") if first else ONCE, patient, "wounds")
    if command.poultice:
        use_up(play, fighter, POULTICE)
    if first:
        play.change(patient, tended=(*patient.tended, "heal"))
    way = "treat" if not first else "poultice" if command.poultice else "heal"
    play.tell("tend", fighter, patient)
    play.test(
        fighter, odds, knack_of(fighter, "heal").name, Task(kind="healed", by=fighter.id, target=patient.id, key=way)
    )


def _healed(play: Play, task: Task) -> None:
    healer, patient = play[task.by], play[task.target]
    if not task.passed or patient.dead:
        return
    if task.key == "treat" or not patient.lost:
        cure(play, patient, 0)
    elif task.key == "heal" and is_heavily_wounded(patient, patient.wounds):
        cure(play, patient, 1 + healer.knows("surgery"))
    else:
        cure(play, patient, play.die(healer, 10, phrase("Wounds regained")))


TASKS: Tasks = {"healed": _healed, "done": lambda _play, _task: None}
