"""Whether a fighter may act, and what an action takes from his turn."""

from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Fighter, Stance
from combat.old_world.rules.play import Play
from common.errors import Refusal
from common.phrases import Phrase, phrase
from sheets.old_world.rules.effects import Kind

HALF, FULL = 1, 2
PACES = ("move", "disengage", "run", "jump")
ATTACKS = ("attack", "all_out_attack", "guarded_attack", "swift_attack", "charge", "squeeze")
ON_HIS_FEET = (*PACES, "charge", "jump_down", "mount")

# What each state leaves him, and what each takes away.
ONLY: dict[Kind, tuple[tuple[str, ...], Phrase]] = {
    "snared": (("break_free",), phrase("{name} is snared, and can only try to break free.")),
    "terrified": (
        (*PACES, "stand", "mount", "jump_down", "escape", "break_free"),
        phrase("{name} is terrified, and can only flee."),
    ),
}
NEVER: dict[Kind, tuple[tuple[str, ...], Phrase]] = {
    "afraid": ((*ON_HIS_FEET, *ATTACKS), phrase("{name} is frozen with fear, and can neither move nor attack.")),
    "frenzy": (
        ("attack", "guarded_attack", "disengage", "defensive_stance", "escape", "frenzy"),
        phrase("{name} is in a frenzy: only a charge, an all-out or a swift attack will do, and no retreat."),
    ),
}
RULES: dict[Kind, str] = {"snared": "quality-snare", "terrified": "fear", "afraid": "fear", "frenzy": "frenzy"}


def refuse(reason: Phrase, fighter: Fighter, rule: str = "actions") -> Refusal:
    """`reason` has a blank for his name."""
    return Refusal(Phrase(reason.template, (*reason.values, ("name", fighter.label))), rule)


def check_turn(fight: Fight, fighter: Fighter) -> None:
    """His own turn, or the half that he has kept."""
    if not fight.begun:
        raise Refusal(phrase("Initiative and surprise are still being rolled."), "initiative")
    if not fighter.fighting:
        raise refuse(phrase("{name} is out of the fight."), fighter)
    if fighter.hidden:
        raise refuse(phrase("{name} is hidden, and must come into sight to act."), fighter, "hidden")
    if fight.active != fighter.id and not fighter.delaying:
        raise refuse(phrase("{name} does not have the turn."), fighter, "initiative")


def check_able(fight: Fight, fighter: Fighter, do: str) -> None:
    check_turn(fight, fighter)
    if not fighter.can_act:
        state = next(each for each in fighter.effects if each.kind in ("stunned", "staggered", "helpless"))
        raise refuse(phrase("{name} cannot act: {state}.", state=state.label), fighter, "effects")
    if fighter.yields_to and (first := next((each for each in fight.delayers if each.id in fighter.yields_to), None)):
        raise refuse(phrase("{name} has won the right to act first."), first, "delay")
    for effect in fighter.effects:
        if effect.kind in ONLY and do not in ONLY[effect.kind][0]:
            raise refuse(ONLY[effect.kind][1], fighter, RULES[effect.kind])
        if effect.kind in NEVER and do in NEVER[effect.kind][0]:
            raise refuse(NEVER[effect.kind][1], fighter, RULES[effect.kind])
    if fighter.grappling and do not in ("squeeze", "break_free"):
        raise refuse(phrase("{name} is in a grapple, and can only squeeze or break free."), fighter, "grapple")
    if fighter.prone and do in ON_HIS_FEET:
        raise refuse(phrase("{name} is prone, and must stand first."), fighter, "prone")


def check_action(fight: Fight, fighter: Fighter, do: str, halves: int) -> None:
    check_able(fight, fighter, do)
    if do in ATTACKS and fighter.attacked:
        raise refuse(phrase("{name} has made this round’s attack."), fighter)
    if do in ATTACKS and "defensive" in fighter.stances:
        raise refuse(
            phrase("{name} is in a defensive stance, and makes no attack this turn."), fighter, "defensive_stance"
        )
    if halves > fighter.halves:
        if fighter.halves:
            raise refuse(phrase("That takes a full action, and {name} has only a half left."), fighter)
        raise refuse(phrase("{name} has no actions left this turn."), fighter)


def spend(play: Play, fighter: Fighter, do: str, halves: int, stance: Stance | None = None) -> Fighter:
    """Any action uses up an aim, a feint or a channelling, whether or not it gains by it."""
    check_action(play.fight, fighter, do, halves)
    return play.change(
        fighter,
        halves=fighter.halves - halves,
        attacked=fighter.attacked or do in ATTACKS,
        stances=(*fighter.stances, stance) if stance and stance not in fighter.stances else fighter.stances,
        aiming=False,
        feinted="",
        channelled=False,
        chanting=None,
    )


def foe_of(fight: Fight, fighter: Fighter, target_id: str | None) -> Fighter:
    if target_id is None:
        raise Refusal(phrase("Pick a target."), "actions")
    target = fight.fighter(target_id, seen=True)
    if target.side == fighter.side:
        raise refuse(phrase("{name} is no foe, but on the same side."), target, "blows")
    check_present(target)
    return target


def check_present(target: Fighter) -> None:
    if target.dead or target.gone == "fled" or target.has("spared"):
        raise refuse(phrase("{name} is out of the fight."), target)


def check_in_reach(fight: Fight, fighter: Fighter, target: Fighter) -> None:
    if not fight.in_reach(fighter, target):
        raise refuse(phrase("{name} is out of reach: that needs the next cell."), target, "blows")
