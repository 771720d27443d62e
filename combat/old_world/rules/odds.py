"""Adds up, term by term, the number to roll under for an attack or a defence."""

from combat.old_world.rules.acting import refuse
from combat.old_world.rules.agenda import Attack
from combat.old_world.rules.arms import FISTS, Arm
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import STANCES, Fighter, Stance
from combat.old_world.rules.hands import bears_shield
from combat.old_world.rules.skills import halved, on_every_test, talent, talents_on
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.old_world.rules.weapons import QUALITIES, Shot
from sheets.old_world.rules.characteristics import Main
from sheets.old_world.rules.effects import NAMES
from sheets.old_world.rules.rolls import Sum, Term

LONG_RANGE = Term(-20, Name("rule", "long range"))
EXTREME_RANGE = Term(-30, Name("rule", "extreme range"))
PRONE = Name("rule", "prone")
OUTNUMBERING = Name("rule", "outnumbering")
PRONE_TARGET = Name("rule", "prone target")
GRAPPLED_TARGET = Name("rule", "target in a grapple")
UNAWARE_TARGET = Name("rule", "unaware target")
INTO_MELEE = Name("rule", "into melee")
SHIELD = Name("rule", "shield")
CRAFTSMANSHIP = Name("rule", "craftsmanship")
OFF_HAND = Name("rule", "off hand")
CALLED_SHOT = Name("rule", "called shot")


def skill_with(fighter: Fighter, key: Main, arm: Arm) -> Sum:
    group, figure = arm.weapon.group, fighter.sum(key)
    if group != "ordinary" and not fighter.knows(f"specialist-weapon-group-{group}"):
        figure = halved(figure)
    return figure.plus(*terms) if (terms := talents_on(fighter, key)) else figure


def stance(fighter: Fighter, which: Stance, amount: int) -> Term:
    return Term(amount if which in fighter.stances else 0, STANCES[which])


def range_term(fight: Fight, attack: Attack, shot: Shot) -> Term | None:
    """Returns a shot's modifier for range, and refuses a target that is too far off."""
    target = fight.fighter(attack.target)
    if fight.mapless:
        return (
            EXTREME_RANGE if "extreme_range" in attack.ticks else LONG_RANGE if "long_range" in attack.ticks else None
        )
    yards = fight.yards(fight.fighter(attack.by), target)
    furthest = 2 * shot.long if shot.long else shot.short
    if yards > furthest:
        reason = phrase("{name} is out of range: {yards} yards, and it carries {most}.", yards=yards, most=furthest)
        raise refuse(reason, target, "shooting")
    return None if yards <= shot.short else LONG_RANGE if yards <= (shot.long or 0) else EXTREME_RANGE


def outnumbering(fight: Fight, attack: Attack) -> Term:
    attacker, target = fight.fighter(attack.by), fight.fighter(attack.target)
    if fight.mapless:
        count = 3 if "three_to_one" in attack.ticks else 2 if "two_to_one" in attack.ticks else 0
    elif (count := len([each for each in fight.engaging(target) if not each.prone])) > 1:
        count -= len([each for each in fight.beside(attacker.at) if each.side == target.side and each.id != target.id])
    return Term(20 if count > 2 else 10 if count == 2 else 0, OUTNUMBERING)


def _terms(*amounts: tuple[int, Name]) -> list[Term]:
    """Gathers an attack's modifiers. It skips the noughts, since making them took a tenth of a fight's time."""
    return [Term(amount, source) for amount, source in amounts if amount]


def _in_melee(fight: Fight, attack: Attack, attacker: Fighter, target: Fighter) -> list[Term]:
    knacks = (
        ("street-fighting", 10 * (attack.arm == FISTS and not attack.spell)),
        ("wrestling", 10 * (attack.intent == "grapple")),
        ("fast-hands", 20 * bool(attack.spell)),
        ("grudge-born-fury", 5 * ("greenskin" in target.traits)),
    )
    return [
        *[talent(attacker, key, amount) for key, amount in knacks if amount and attacker.talents],
        outnumbering(fight, attack),
        *_terms(
            (-20 * ("defensive" in target.stances), STANCES["defensive"]),
            (20 * ("running" in target.stances), STANCES["running"]),
            (10 * target.prone, PRONE_TARGET),
            (20 * target.has("stunned"), NAMES["stunned"]),
            (20 * (target.grappling not in ("", attacker.id)), GRAPPLED_TARGET),
        ),
    ]


def _at_range(fight: Fight, attack: Attack, attacker: Fighter, target: Fighter) -> list[Term]:
    assert isinstance(attack.blow, Shot)
    aware = not {"unaware", "unseen"} & set(attack.ticks)
    in_melee = any(each.id != attacker.id for each in fight.engaging(target))
    return [
        *filter(None, [range_term(fight, attack, attack.blow)]),
        *_terms(
            (-20 * (in_melee or (fight.mapless and "into_melee" in attack.ticks)), INTO_MELEE),
            (-20 * ("running" in target.stances), STANCES["running"]),
            (-10 * (aware and bears_shield(fight, target)), SHIELD),
        ),
    ]


def to_hit(fight: Fight, attack: Attack) -> Sum:
    attacker, target = fight.fighter(attack.by), fight.fighter(attack.target)
    clumsy = attack.hand == "off" and not attack.has("balanced") and not attacker.knows("ambidextrous")
    return skill_with(attacker, "bs" if attack.missile else "ws", attack.arm).plus(
        *_terms((attack.arm.to_hit, CRAFTSMANSHIP)),
        *attack.terms,
        *_terms((-20 * clumsy, OFF_HAND), (-20 * (attack.location is not None), CALLED_SHOT)),
        *(_at_range if attack.missile else _in_melee)(fight, attack, attacker, target),
        *_terms(
            (30 * ("unaware" in attack.ticks), UNAWARE_TARGET),
            (20 * target.has("snared"), NAMES["snared"]),
            (-10 * attacker.prone, PRONE),
        ),
        *on_every_test(attacker),
    )


def on_defence(attack: Attack, defender: Fighter) -> list[Term]:
    """Returns the modifiers that a parry and a dodge share."""
    return [
        stance(defender, "guarded", 10),
        Term(-10 * attack.has("fast"), QUALITIES["fast"]),
        Term(10 * attack.has("slow"), QUALITIES["slow"]),
        Term(-20 * bool(attack.spell), Name("rule", "touch spell")),
    ]


def check_clear_shot(fight: Fight, fighter: Fighter, target: Fighter) -> None:
    if not fight.sees(fighter, target):
        raise Refusal(phrase("A wall hides {name}.", name=target.label), "shooting")
