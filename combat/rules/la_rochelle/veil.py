"""The one filter between the fight as it is and the fight as the players see it."""

from collections.abc import Iterable

from campaigns.rules.frozen import changed
from combat.rules.la_rochelle.events import Event
from combat.rules.la_rochelle.fight import FOES, PLAYERS, Fight
from combat.rules.la_rochelle.fighter import Condition, Fighter
from economy.rules.la_rochelle.weapons import SHIELD_STRENGTH
from sheets.rules.la_rochelle.profile import HORSE_HEALTH, Horse


def masked_ids(fight: Fight) -> set[str]:
    """Allies' numbers stay open: a player's own unit moves at their speed."""
    if not fight.settings.hide_foe_numbers:
        return set()
    friendly = {fighter.side for fighter in fight.seen if fighter.player}
    return {fighter.id for fighter in fight.fighters if fighter.side not in friendly}


def _stand_in(health: int, full: int) -> int:
    """2 for unhurt, 1 for hurt, 0 for down."""
    return 0 if health <= 0 else 2 if health >= full else 1


def _masked(fighter: Fighter) -> Fighter:
    horse = fighter.horse
    return changed(
        fighter,
        masked=True,
        health=_stand_in(fighter.health, fighter.max_health),
        max_health=2,
        shield=SHIELD_STRENGTH if fighter.shield else 0,
        horse=horse and Horse(health=_stand_in(horse.health, HORSE_HEALTH)),
        conditions=tuple(Condition(name=each.name) for each in fighter.conditions),
        spare=None,
        unloaded=() if fighter.loaded else (fighter.weapon,),
        melee=0,
        shooting=0,
        riding=0,
        literacy=0,
        piety=0,
        armour=0,
        weapon_arm_wounds=0,
        off_arm_wounds=0,
        leg_wounds=0,
    )


def players_view(fight: Fight) -> Fight:
    masked = masked_ids(fight)
    seen = tuple(_masked(fighter) if fighter.id in masked else fighter for fighter in fight.seen)
    ids = {fighter.id for fighter in seen}
    sides = {PLAYERS, FOES, fight.side_up, *(fighter.side for fighter in seen)}
    carried = {key for fighter in seen for key in fighter.weapon_keys}
    return changed(
        fight,
        fighters=seen,
        sides=tuple(side for side in fight.sides if side in sides),
        weapons={key: weapon for key, weapon in fight.weapons.items() if key in carried},
        attacks=tuple(changed(attack, roll=None) for attack in fight.attacks if attack.target in ids),
        bumps=(),
        numbers={},
    )


def players_events(before: Fight, after: Fight, events: Iterable[Event], *, secret_roll: bool = False) -> list[Event]:
    """With `secret_roll` they learn what came of each die, but not the die, and nothing of a free test."""
    masked = masked_ids(before) | masked_ids(after)
    told = []
    for event in events:
        is_masked = event.who is not None and event.who.id in masked
        if event.secret or (secret_roll and event.kind == "something_else"):
            continue
        if is_masked and event.kind in ("override", "horse_leads"):
            continue
        if is_masked and event.kind == "state":
            if event.facts["was"] != "up" and event.facts["state"] != "up":
                continue
            event = changed(event, facts={"state": "up" if event.facts["state"] == "up" else "down"})
        if is_masked:
            event = changed(event, numbers={})
        told.append(changed(event, roll=None) if is_masked or secret_roll else event)
    return told
