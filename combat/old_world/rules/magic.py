"""Channelling and casting, and what the listed spells do."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import hypot

from combat.old_world.rules.actions import FULL, HALF, ActionType, Offer, check_action, check_in_reach, refuse, spend
from combat.old_world.rules.afflictions import AGAINST_MAGIC, sufferer_of
from combat.old_world.rules.commands import Cast, PlainTest
from combat.old_world.rules.fear import overcome
from combat.old_world.rules.fight import YARDS_A_CELL, Attack, Fight, Task
from combat.old_world.rules.fighter import FISTS, Fighter, Profile
from combat.old_world.rules.hands import bears_shield, drop
from combat.old_world.rules.harm import bear, is_minor, relieve, soaked, suffer
from combat.old_world.rules.other_actions import ONCE, cure
from combat.old_world.rules.play import Play, Tasks
from combat.old_world.rules.targets import bare, check_clear_shot, knack_of, said, talent, target_of
from combat.rules.areas import area, tokens_under
from combat.rules.battlefield import offset
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules import casting
from sheets.old_world.rules.casting import INGREDIENT, Attempt, Caster, Worn, is_hostile, laid_by
from sheets.old_world.rules.effects import LOCATIONS, location_of
from sheets.old_world.rules.entries import Spell
from sheets.old_world.rules.rolls import Term
from sheets.old_world.rules.wounds import roll_damage, with_insanity
from sheets.rules import amounts

CHANNELLING = "channelling"
MAX_HITS = 20
BOTCH = Name("rule", "Will Power, after a botched spell")


def _worn(fighter: Profile) -> Worn:
    most = max(map(fighter.worn_at, LOCATIONS))
    return fighter.wears or ("plate" if most > 3 else "mail" if most > 1 else "leather" if most else "none")


def caster_at_peace(profile: Profile) -> Caster:
    """Outside a fight, no shield is in hand."""
    return Caster(
        magic=profile.magic,
        wounds=profile.wounds,
        skills=frozenset(profile.skills),
        talents=frozenset(profile.talents),
        worn=_worn(profile),
    )


def caster_of(fight: Fight, fighter: Fighter) -> Caster:
    return replace(caster_at_peace(fighter), shield=bears_shield(fight, fighter), minor=is_minor(fight, fighter))


def spells_of(fight: Fight, fighter: Fighter) -> dict[str, Spell]:
    caster = Caster(magic=0, wounds=0, talents=frozenset(fighter.talents))
    return {key: spell for key, spell in fight.spells.items() if casting.knows_spell(caster, key, spell)}


def attempt_of(fighter: Fighter, command: Cast) -> Attempt:
    return Attempt(
        count=command.count,
        channelled=fighter.channelled,
        ingredient=command.ingredient,
        dark=command.dark,
        tabled=command.tabled,
    )


@ActionType(
    "channel",
    Name("action", "Channel"),
    cost=HALF,
    offer=Offer(
        140,
        lambda _, fighter: fighter.has_magic and CHANNELLING in fighter.skills,
        commands=lambda _, fighter: [PlainTest(do="channel", by=fighter.id)],
    ),
)
def channel(play: Play, command: PlainTest) -> None:
    fighter = spend(play, command)
    odds = target_of(fighter, CHANNELLING).plus(said(command.modifier))
    if not fighter.value("magic"):
        raise Refusal(phrase("Casting needs Magic 1 or more."), "magic")
    play.test(fighter, odds, knack_of(fighter, CHANNELLING).name, Task(kind="channelled", by=fighter.id))


def _channelled(play: Play, task: Task) -> None:
    play.change(play[task.by], channelled=task.passed)


def _target(fight: Fight, fighter: Fighter, command: Cast, spell: Spell) -> Fighter:
    target = fight.fighter(command.target, seen=True) if command.target else fighter
    from_caster = spell.is_on_caster or spell.targets in ("allies", "enemies")
    if target.id == fighter.id and is_hostile(command.spell, spell) and not from_caster:
        raise Refusal(phrase("Pick a target."), "magic")
    if target.dead or target.gone == "fled" or (target.has("spared") and is_hostile(command.spell, spell)):
        raise refuse(phrase("{name} is out of the fight."), target)
    if from_caster and target.id != fighter.id:
        raise Refusal(phrase("“{spell}” works only on its caster.", spell=spell.label), "magic")
    if spell.range == "touch":
        check_in_reach(fight, fighter, target)
    yards, most = fight.yards(fighter, target), re.match(r"\s*([0-9]{1,5})", spell.range)
    if most and yards > int(most[1]):
        reason = phrase("{name} is out of range: {yards} yards, and it carries {most}.", yards=yards, most=most[1])
        raise refuse(reason, target, "magic")
    check_clear_shot(fight, fighter, target)
    _check_of_use(command.spell, target)
    return target


def _check_of_use(key: str, target: Fighter) -> None:
    if key == "blessing-of-healing" and key in target.tended:
        raise refuse(ONCE, target, "magic")
    if key == "dispel" and not any(effect.spell for effect in target.effects):
        raise refuse(phrase("{name} is under no spell."), target, "magic")


@ActionType(
    "cast",
    Name("action", "Cast"),
    cost=HALF,
    tells={
        "chanting": (phrase("{who} is casting “{what}”. Half actions still needed: {halves}."), "plain"),
        "gm_spell": (phrase("{who}: what “{what}” does is left to the GM."), "gm"),
    },
)
def cast(play: Play, command: Cast) -> None:
    """Takes the spell's own time, which is never less than the declared cost and may run over several turns."""
    fight, before, key = play.fight, play[command.by], command.spell
    check_action(fight, before, "cast")
    caster, attempt = caster_of(fight, before), attempt_of(before, command)
    if key not in spells_of(fight, before):
        raise refuse(phrase("{name} knows no spell “{key}”.", key=key), before, "magic")
    spell = fight.spells[key]
    casting.check_can_cast(before, caster, key, spell, attempt)
    target = _target(fight, before, command, spell)
    ingredients = (before.supplies or {}).get(INGREDIENT) if command.ingredient and spell.ingredient else None
    if ingredients == 0:
        raise refuse(phrase("{name} has none left: {goods}.", goods=GOODS[INGREDIENT].label), before, "magic")
    given = before.chanting[1] if before.chanting and before.chanting[0] == key else 0
    if spell.halves > FULL and spell.halves - given > before.halves:
        spend(play, command, before.halves)
        play.change(before, chanting=(key, given + before.halves), channelled=before.channelled)
        play.tell("chanting", before, names=(spell.label,), halves=spell.halves - given - before.halves)
        return
    fighter = spend(play, command, max(HALF, spell.halves - given))
    if ingredients and fighter.supplies:
        fighter = play.change(fighter, supplies=fighter.supplies | {INGREDIENT: ingredients - 1})
    _roll_to_cast(play, fighter, target, key, attempt)


def victims_of(fight: Fight, caster: Fighter, target: Fighter, spell: Spell) -> list[Fighter]:
    """Lists those whom a spell reaches. With no map, an area holds its target or else a whole side."""
    present = [each for each in fight.seen if not (each.dead or each.gone == "fled" or each.has("spared"))]
    if spell.targets in ("allies", "enemies"):
        side = [each for each in present if (each.side == caster.side) == (spell.targets == "allies")]
        return [each for each in side if fight.yards(caster, each) <= spell.size and fight.sees(caster, each)]
    if spell.targets == "one" or (fight.mapless and target.id != caster.id):
        return [target]
    if fight.mapless:
        return [each for each in present if (each.side != caster.side) == spell.is_hostile]
    cells, (x, y) = spell.size // YARDS_A_CELL, target.at
    if spell.targets == "circle":
        under = area(fight.map, "circle", target.at, (x + cells, y))
    else:
        aim = offset(caster.at, target.at)
        stretch = cells / (hypot(*aim) or 1)
        end = (caster.at[0] + round(aim[0] * stretch), caster.at[1] + round(aim[1] * stretch))
        under = area(fight.map, "cone", caster.at, end)
    spared = caster.id if spell.is_hostile and (spell.is_on_caster or spell.targets == "cone") else ""
    return [each for each in tokens_under(under, present) if each.id != spared]


def _landings(play: Play, caster: Fighter, target: Fighter, key: str) -> Iterator[Task]:
    """Yields a task for each hit on each victim. All but a victim's last have `follow`, and lay no effect."""
    spell = play.fight.spells[key]
    hits = amounts.rolled(spell.hits or "1", play.dice, phrase("the number of hits"), caster.value("magic"))
    for victim in victims_of(play.fight, caster, target, spell):
        for left in reversed(range(min(MAX_HITS, hits))):
            yield Task(kind="spell", by=caster.id, target=victim.id, key=key, follow=left > 0)


def _roll_to_cast(play: Play, fighter: Fighter, target: Fighter, key: str, attempt: Attempt) -> None:
    spell = play.fight.spells[key]
    body, result = casting.cast(fighter.body, caster_of(play.fight, fighter), key, spell, attempt, play.dice)
    play.tell("cast", fighter, target, names=(spell.label,), casting=result, passed=result.works)
    if any(mishap.kind == "slow" for mishap in result.mishaps):
        play.change(fighter, halves=max(0, fighter.halves - HALF), owed=int(not fighter.halves))
    if result.botched:
        play.push(Task(kind="botch", by=fighter.id))
    elif result.works and spell.range == "touch" and target.side != fighter.side and not target.helpless:
        touch = Attack(by=fighter.id, target=target.id, arm=FISTS, hand="unarmed", spell=key, finishing=True)
        play.push(Task(kind="swing", by=fighter.id, target=target.id, attack=touch, key="touch"))
    elif result.works:
        play.push(*_landings(play, fighter, target, key))
    bear(play, fighter, body, [mishap.harm for mishap in result.mishaps if mishap.harm])


def _botch(play: Play, task: Task) -> None:
    fighter = play[task.by]
    if not fighter.dead:
        play.test(fighter, bare(fighter, "wp"), BOTCH, replace(task, kind="botched"))


def _botched(play: Play, task: Task) -> None:
    if not task.passed:
        play.tell("maddened", play[task.by])
        bear(play, play[task.by], with_insanity(play[task.by].body))


def _missile(play: Play, fighter: Fighter, target: Fighter, damage: int, *, armour: bool) -> None:
    location = location_of(play.die(fighter, 100, phrase("where it lands")))
    hit = replace(roll_damage(damage, play.dice), location=location)
    mighty = (talent(fighter, "mighty-missile", 1),) if fighter.knows("mighty-missile") else ()
    suffer(play, target, soaked(replace(hit, terms=hit.terms + mighty), target, armour=armour), fighter)


def _resist(play: Play, task: Task) -> None:
    target = play[task.target]
    if "mindless" in target.traits:
        play.tell("immune", target)
    else:
        odds = sufferer_of(target, target.label).target("wp", 0, "magic")
        play.test(target, odds, AGAINST_MAGIC, replace(task, kind="resisted"))


def _resisted(play: Play, task: Task) -> None:
    target = play[task.target]
    if task.passed:
        return
    if task.key == "drop":
        drop(play, target, "main" if target.weapon else "off")
    else:
        # A fight that was stored while it waited for this test.
        play.push(replace(_laying(play, task), kind="exposed"))


def _laying(play: Play, task: Task) -> Task:
    stages, magic = laid_by(task.key, play.fight.spells[task.key]), play[task.by].value("magic")
    return Task(kind="expose", by=task.by, target=task.target, key=task.key, stages=stages, amount=magic)


def _heal(play: Play, task: Task) -> None:
    target = play[task.target]
    cure(play, play.change(target, tended=(*target.tended, task.key)), 1)


def _dispel(play: Play, task: Task) -> None:
    """Tries to dispel the latest spell that was laid on the target."""
    fighter = play[task.by]
    latest = next((effect for effect in reversed(play[task.target].effects) if effect.spell), None)
    if latest and CHANNELLING in fighter.skills:
        odds = target_of(fighter, CHANNELLING).plus(Term(-10 * latest.power, Name("rule", "the other caster’s Magic")))
        play.test(fighter, odds, knack_of(fighter, CHANNELLING).name, replace(task, kind="dispelled", key=latest.spell))


def _dispelled(play: Play, task: Task) -> None:
    if task.passed:
        relieve(play, play[task.target], play[task.target].body.without(lambda effect: effect.spell == task.key))


SPELLS: dict[str, Callable[[Play, Task], None]] = {
    "drop": _resist,
    "blessing-of-courage": lambda play, task: overcome(play, play[task.target], "fear", "terror"),
    "blessing-of-healing": _heal,
    "beacon-of-courage": lambda play, task: overcome(play, play[task.target], "fear", "terror"),
    "dispel": _dispel,
}


def _spell(play: Play, task: Task) -> None:
    spell, fighter, target = play.fight.spells[task.key], play[task.by], play[task.target]
    if target.dead:
        return
    if spell.only and not target.knows(spell.only):
        play.tell("immune", target)
        return
    if spell.damage is None and task.key in SPELLS:
        SPELLS[task.key](play, task)
    elif laid_by(task.key, spell) and not task.follow:
        play.push(_laying(play, task))
    elif spell.damage is None and not task.follow:
        play.tell("gm_spell", fighter, names=(spell.label,))
    if spell.damage is not None:
        _missile(play, fighter, target, spell.damage, armour=not spell.ignores_armour)


TASKS: Tasks = {
    "channelled": _channelled,
    "botch": _botch,
    "botched": _botched,
    "spell": _spell,
    "resisted": _resisted,
    "dispelled": _dispelled,
}
