"""Rolls a lunge or a shot. The attack then waits for its target's answer, in `responses`."""

from combat.la_rochelle.rules.blows import check_combination, roll_test
from combat.la_rochelle.rules.commands import Lunge, Shoot, Strike, Tick
from combat.la_rochelle.rules.fight import Attack, Fight, Fighter
from combat.la_rochelle.rules.play import Play
from combat.la_rochelle.rules.roster import come_into_sight
from combat.la_rochelle.rules.step import check_in_hand
from combat.la_rochelle.rules.turns import spend_lunge
from combat.rules.battlefield import Cell, distance, is_behind, way_to
from combat.rules.map_commands import check_no_fog_between, has_line
from combat.rules.tokens import Spot, Token, gap, nearest_cells
from common.dice import Modifier
from common.errors import Refusal
from common.phrases import phrase
from sheets.la_rochelle.rules.profile import HORSE_ZONES, Zone, arm_penalty
from sheets.la_rochelle.rules.rolls import Odds, Roll
from sheets.rules.effects import check_not_barred

SAME_HEIGHT: dict[Zone, int] = {"weapon_arm": -3, "body": 0, "head": 0, "off_arm": 1, "legs": 1, "horse": -4}
FOOT_AGAINST_RIDER: dict[Zone, int] = {"weapon_arm": -1, "body": 0, "head": 4, "off_arm": 2, "legs": -3, "horse": -4}
# Only a riderless horse can be the target here.
RIDER_AGAINST_FOOT: dict[Zone, int] = {"weapon_arm": -1, "body": 1, "head": -3, "off_arm": -1, "legs": 3, "horse": -4}

TICKS: dict[Tick, int] = {"above": -2, "below": 2, "cover": 2, "lit": -1, "far": 1}
NEAR = 10


def aim_point(target: Fighter, zone: Zone) -> Token:
    return Spot(target.horse_at) if target.horse_at and zone in HORSE_ZONES else target


def check_reach(fight: Fight, fighter: Fighter, mark: Token, *, at_reach: bool) -> None:
    weapon = fight.weapon_of(fighter)
    if weapon.missile:
        raise Refusal(phrase("{weapon}: not a melee weapon.", weapon=weapon.label), "lunge")
    cells = (2 if at_reach else 1) if fight.mapless else gap(fighter, mark)
    if cells > weapon.reach:
        reason = phrase("Out of reach: distance {cells}, reach {reach}.", cells=cells, reach=weapon.reach)
        raise Refusal(reason, "lunge")
    _check_sight(fight, fighter, mark, weapon.reach)


def _check_sight(fight: Fight, fighter: Fighter, mark: Token, within: int | None = None) -> None:
    if not (fight.mapless or has_line(fight.map, fighter, mark, within)):
        check_no_fog_between(fight.map, fighter, mark, within)
        raise Refusal(phrase("A wall is in the way."), "sight")


def _begin(play: Play, command: Strike) -> tuple[Fighter, Fighter]:
    fighter = spend_lunge(play, play.fight.fighter(command.by))
    check_in_hand(fighter)
    check_not_barred(fighter.effects, "attack")
    target = play.fight.fighter(command.target, seen=True)
    if target.side == fighter.side:
        raise Refusal(phrase("{name} is on the same side.", name=target.label), "lunge")
    if target.state == "dead" or target.left == "fled":
        raise Refusal(phrase("{name} is out of the fight.", name=target.label), "lunge")
    if command.zone in HORSE_ZONES and not target.standing_horse:
        raise Refusal(phrase("{name} has no horse standing.", name=target.label), "lunge")
    return come_into_sight(play, fighter), target


def lunge(play: Play, command: Lunge) -> None:
    fighter, target = _begin(play, command)
    fight, zone = play.fight, command.zone
    if zone not in SAME_HEIGHT:
        raise Refusal(phrase("Only a shot can be aimed at the horse’s head."), "lunge")
    check_reach(fight, fighter, aim_point(target, zone), at_reach=command.at_reach)
    if fight.unit_of(fighter):
        if zone != "body":
            raise Refusal(phrase("In the press a lunge always goes to the body."), "press")
        if command.combination is not None:
            check_combination(fighter, command.combination, against_player=target.player, attack=True)
        _make(play, command, fighter, target, None, sure="press")
        return
    table = RIDER_AGAINST_FOOT if fighter.mount else FOOT_AGAINST_RIDER
    if bool(fighter.mount) == bool(target.mount):
        table = SAME_HEIGHT
    wounded = Modifier("wounded_arm", arm_penalty(fighter, fight.weapon_of(fighter)))
    odds = Odds(fighter.melee).plus(Modifier(zone, table[zone]), wounded)
    roll = roll_test(play, command, odds, phrase("Lunge"), against_player=target.player, attack=True)
    _make(play, command, fighter, target, roll, sure="combination")


def ticks_from_ground(fight: Fight, fighter: Fighter, cell: Cell) -> tuple[Tick, ...]:
    if fight.mapless:
        return ()
    rise = fight.map.level(fighter.at) - fight.map.level(cell)
    found: dict[Tick, bool] = {"above": rise > 0, "below": rise < 0, "cover": cell in fight.map.cover}
    return tuple(tick for tick, applies in found.items() if applies)


def shoot(play: Play, command: Shoot) -> None:
    fighter, target = _begin(play, command)
    fight, zone = play.fight, command.zone
    weapon, mark = fight.weapon_of(fighter), aim_point(target, zone)
    if not weapon.missile:
        raise Refusal(phrase("{weapon}: does not shoot.", weapon=weapon.label), "shooting")
    if not fighter.loaded:
        raise Refusal(phrase("{weapon}: must be reloaded first.", weapon=weapon.label), "shooting")
    _check_sight(fight, fighter, mark)
    ticks = ticks_from_ground(fight, fighter, mark.at) if command.ticks is None else command.ticks
    near = not (command.distant or "far" in ticks) if fight.mapless else gap(fighter, mark) <= NEAR
    stands_still = zone in HORSE_ZONES and not target.mount
    odds = Odds(fighter.shooting).plus(
        *(Modifier(tick, amount) for tick, amount in TICKS.items() if tick in ticks),
        Modifier("near", -1 if near else 0),
        Modifier("large", -2 if zone in HORSE_ZONES or target.size > 1 else 0),
        Modifier("small", 0 if zone in ("body", "horse") else 2),
        Modifier("moving", 0 if stands_still else target.moved // 4),
        Modifier("wounded_arm", arm_penalty(fighter, weapon)),
    )
    roll = roll_test(play, command, odds, phrase("Shot"), stat="shooting", against_player=target.player, attack=True)
    unloaded = (*fighter.unloaded, fighter.weapon) if weapon.reloads else fighter.unloaded
    play.change(fighter, shot=True, response=False, unloaded=unloaded)
    _make(play, command, fighter, target, roll, sure="combination")


def _from_behind(fight: Fight, command: Strike, fighter: Fighter, target: Fighter) -> bool:
    if command.behind or fight.mapless or fight.settings.behind == "gm":
        return command.behind
    began = fighter.began_at if fight.settings.behind == "turn_start" else None
    lines = (nearest_cells(target, Spot(cell, fighter.size)) for cell in (fighter.at, began or fighter.at))
    return all(is_behind(cell, target.facing, other) for cell, other in lines)


def _make(play: Play, command: Strike, fighter: Fighter, target: Fighter, roll: Roll | None, sure: str) -> None:
    """Leaves the attack waiting for its target. `sure` says why, if there was no roll."""
    fight, (start, cell) = play.fight, nearest_cells(fighter, aim_point(target, command.zone))
    at_reach = isinstance(command, Lunge) and (command.at_reach if fight.mapless else distance(start, cell) > 1)
    attack = Attack(
        by=fighter.id,
        by_name=fighter.label,
        by_player=fighter.player,
        target=target.id,
        zone=command.zone,
        weapon=fight.weapon_of(fighter),
        hit=roll is None or roll.passed,
        behind=_from_behind(fight, command, fighter, target),
        at_reach=at_reach,
        roll=roll,
    )
    play.alter(attacks=(*fight.attacks, attack))
    if not fight.mapless and cell != start:
        play.face(fighter, way_to(start, cell))
    play.tell(
        "shot" if attack.weapon.missile else "lunge",
        fighter,
        target,
        roll=roll,
        zone=attack.zone,
        weapon=attack.weapon.name,
        hit=attack.hit,
        behind=attack.behind,
        sure=None if roll else sure,
    )
