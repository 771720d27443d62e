"""Rolls a test in a fight, and deals the damage of a hit that has landed."""

from dataclasses import asdict

from combat.la_rochelle.rules.afflictions import expose
from combat.la_rochelle.rules.commands import Tested
from combat.la_rochelle.rules.fight import Attack, Combination, Fighter
from combat.la_rochelle.rules.play import Play
from common.dice import Modifier
from common.errors import Refusal
from common.phrases import Text, phrase
from economy.la_rochelle.rules.weapons import Weapon
from sheets.la_rochelle.rules.profile import HORSE_ZONES, LIMBS, Zone, damage, effect_modifiers, foot_speed, wounded
from sheets.la_rochelle.rules.rolls import Odds, Roll


def land(play: Play, attack: Attack) -> None:
    play.drop(attack)
    strike(play, play.fight.fighter(attack.target), attack.weapon, attack.zone, play.fight.find(attack.by))


def strike(play: Play, victim: Fighter, weapon: Weapon, zone: Zone, by: Fighter | None) -> None:
    blow = damage(weapon, zone, victim)
    hurt = wounded(victim, zone, blow.dealt)
    struck = hurt.horse if zone in HORSE_ZONES else hurt
    if struck is None:
        return
    play.put(hurt)
    numbers = {**asdict(blow), "health": struck.health, "was": struck.health + blow.dealt}
    if blow.dealt and zone in LIMBS and hurt.health > 0:
        numbers["limb"] = foot_speed(hurt) if zone == "legs" else getattr(hurt, LIMBS[zone])
    play.tell("wound", victim, numbers=numbers, zone=zone)
    note_falls(play, victim)
    for stages in by.inflicts if by and blow.dealt and zone not in HORSE_ZONES else ():
        expose(play, victim.id, stages)


def note_falls(play: Play, before: Fighter) -> None:
    now = play.fight.fighter(before.id)
    if before.standing_horse and now.horse and not now.standing_horse:
        play.change(now, on_foot=True, bolting=False, horse_at=now.horse_at or now.at)
        play.tell("horse_drops", now, ridden=bool(before.mount))
    if now.state != before.state:
        play.tell("state", now, state=now.state, was=before.state)


def check_combination(fighter: Fighter, combination: Combination, *, against_player: bool, attack: bool) -> None:
    if against_player or not fighter.player:
        raise Refusal(phrase("A combination is for a player, and never against one."), "combination")
    if combination == "hit" and not attack:
        raise Refusal(phrase("Only an attack can be declared a hit."), "combination")
    if combination != "hit" and combination >= 0:
        raise Refusal(phrase("A combination eases a test, so its modifier is below zero."), "combination")


def roll_test(
    play: Play,
    command: Tested,
    odds: Odds,
    purpose: Text,
    *,
    stat: str = "melee",
    against_player: bool = False,
    attack: bool = False,
) -> Roll | None:
    """Rolls the test. Returns None if the GM declared the attack a hit."""
    fighter = play.fight.fighter(command.by)
    combination = command.combination
    if combination is not None:
        check_combination(fighter, combination, against_player=against_player, attack=attack)
    elif fighter.combination is not None and not against_player and (attack or fighter.combination != "hit"):
        combination = fighter.combination
        play.change(fighter, combination=None)
    if combination == "hit":
        return None
    if any(each.until == "test" for each in fighter.effects):
        play.change(fighter, effects=tuple(each for each in fighter.effects if each.until != "test"))
    odds = odds.plus(
        *(effect_modifiers(fighter, stat) if fighter.effects else ()),
        Modifier("modifier", command.modifier),
        Modifier("combination", combination or 0),
    )
    return play.roll(odds, purpose)
