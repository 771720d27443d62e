"""Deals the damage of a hit that has landed."""

from dataclasses import asdict

from combat.la_rochelle.rules.fight import Attack
from combat.la_rochelle.rules.fighter import Fighter
from combat.la_rochelle.rules.play import Play
from economy.la_rochelle.rules.weapons import Weapon
from sheets.la_rochelle.rules.profile import foot_speed
from sheets.la_rochelle.rules.wounds import HORSE_ZONES, LIMBS, Zone, damage, wounded


def land(play: Play, attack: Attack) -> None:
    play.drop(attack)
    strike(play, play.fight.fighter(attack.target), attack.weapon, attack.zone)


def strike(play: Play, victim: Fighter, weapon: Weapon, zone: Zone) -> None:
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


def note_falls(play: Play, before: Fighter) -> None:
    now = play.fight.fighter(before.id)
    if before.standing_horse and now.horse and not now.standing_horse:
        play.change(now, on_foot=True, bolting=False, horse_at=now.horse_at or now.at)
        play.tell("horse_drops", now, ridden=bool(before.mount))
    if now.state != before.state:
        play.tell("state", now, state=now.state, was=before.state)
