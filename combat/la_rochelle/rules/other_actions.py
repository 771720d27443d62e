"""The actions besides one fighter's step and blow, such as a unit's attack, reloading, fleeing and ending the turn."""

from collections import Counter

from combat.la_rochelle.rules import attacks, responses
from combat.la_rochelle.rules.blows import roll_test
from combat.la_rochelle.rules.commands import Answer, EndSide, EndTurn, Lunge, Plain, Shoot, SomethingElse
from combat.la_rochelle.rules.fight import Fight, Fighter
from combat.la_rochelle.rules.horses import run_away
from combat.la_rochelle.rules.play import Play
from combat.la_rochelle.rules.step import check_in_hand
from combat.la_rochelle.rules.turns import (
    check_fighting,
    check_no_hit_waits,
    check_turn,
    close_turn,
    has_turn,
    spend_lunge,
    to_act,
)
from combat.rules.battlefield import WAYS, shifted
from combat.rules.commands import UseDoor
from combat.rules.map_commands import has_line, use_door
from combat.rules.tokens import cells_of, gap
from common.errors import Refusal
from common.phrases import phrase
from sheets.la_rochelle.rules.profile import damage
from sheets.la_rochelle.rules.stats import STATS
from sheets.rules.effects import barring, check_not_barred


def end_turn(play: Play, command: EndTurn) -> None:
    fighter = play.fight.fighter(command.by)
    check_turn(play.fight, fighter)
    if not fighter.lunged:
        play.tell("end_turn", fighter)
    if fighter.bolting:
        run_away(play, fighter)
    elif command.facing:
        play.face(fighter, command.facing)
        if play.fight.fighter(fighter.id).facing != fighter.facing:
            play.tell("face", fighter, facing=command.facing)
    close_turn(play, fighter)


def end_side(play: Play, command: EndSide) -> None:
    """Ends the turns of a whole side. Players, and those whom a hit awaits, keep theirs."""
    idle = [each for each in to_act(play.fight) if not (each.player or play.fight.hits_on(each))]
    if not idle:
        raise Refusal(phrase("No non-player is free to end their turn."), "turn")
    play.tell("end_side", count=len(idle))
    for fighter in idle:
        if fighter.bolting:
            run_away(play, fighter)
        close_turn(play, fighter)


def reload(play: Play, command: Plain) -> None:
    fighter = spend_lunge(play, play.fight.fighter(command.by))
    check_in_hand(fighter)
    weapon = play.fight.weapon_of(fighter)
    if fighter.loaded:
        raise Refusal(phrase("{weapon}: needs no reloading now.", weapon=weapon.label), "shooting")
    play.change(fighter, unloaded=tuple(key for key in fighter.unloaded if key != fighter.weapon))
    play.tell("reload", fighter, weapon=weapon.name)


def change_weapon(play: Play, command: Plain) -> None:
    fighter = spend_lunge(play, play.fight.fighter(command.by))
    check_in_hand(fighter)
    if fighter.spare is None:
        raise Refusal(phrase("{name} carries no second weapon.", name=fighter.label), "kit")
    play.change(fighter, weapon=fighter.spare, spare=fighter.weapon)
    play.tell("change_weapon", fighter, weapon=play.fight.weapons[fighter.spare].name)


def work_door(play: Play, command: UseDoor) -> None:
    check_in_hand(spend_lunge(play, play.fight.fighter(command.by)))
    use_door(play, command)


def flee(play: Play, command: Plain) -> None:
    fighter = play.fight.fighter(command.by)
    check_turn(play.fight, fighter)
    check_not_barred(fighter.effects, "move")
    play.change(fighter, left="fled")
    play.tell("fled", fighter)


def surrender(play: Play, command: Plain) -> None:
    fighter = play.fight.fighter(command.by)
    check_fighting(fighter)
    check_no_hit_waits(play.fight, fighter)
    play.change(fighter, left="surrendered")
    play.tell("surrendered", fighter)


def something_else(play: Play, command: SomethingElse) -> None:
    fighter = play.fight.fighter(command.by)
    check_fighting(fighter)
    if not command.free:
        spend_lunge(play, fighter)
    stat = STATS[command.stat] if command.stat else None
    roll = roll_test(play, command, stat.bare_odds(fighter), stat.label, stat=stat.key) if stat else None
    play.tell("something_else", fighter, roll=roll, deed=command.deed, stat=command.stat, passed=roll and roll.passed)


def unit_lunge(play: Play, command: Plain) -> None:
    """Has each member who has not acted strike, shoot or reload, and end his turn. Only players' blocks stay open."""
    fight = play.fight
    unit = fight.unit_of(fight.fighter(command.by))
    if unit is None:
        raise Refusal(phrase("{name} is not in a unit.", name=fight.fighter(command.by).label), "press")
    ranks = fight.ranks_of(unit)
    ready = [each for each in ranks if has_turn(fight, each) and not (each.player and fight.hits_on(each))]
    if not ready:
        raise Refusal(phrase("{unit}: nobody can lunge now.", unit=unit.label), "press")
    play.commit()
    play.tell("unit_lunge", unit=unit.label)
    for member in ready:
        _block_if_possible(play, member.id)
    struck = Counter[str]()
    for member in ready:
        _act(play, play.fight.fighter(member.id), struck, ranks[0])
    for target in struck:
        _block_if_possible(play, target)


def _act(play: Play, member: Fighter, struck: Counter[str], leader: Fighter) -> None:
    if not has_turn(play.fight, member) or play.fight.hits_on(member):
        return
    if not (member.lunged or member.bolting):
        target = None if barring(member.effects, "attack") else _pick_target(play.fight, member, struck)
        if not member.loaded:
            reload(play, Plain(do="reload", by=member.id))
        elif target and play.fight.weapon_of(member).missile:
            attacks.shoot(play, Shoot(do="shoot", by=member.id, target=target.id))
        elif target:
            attacks.lunge(play, Lunge(do="lunge", by=member.id, target=target.id))
        if target and member.loaded:
            struck[target.id] += 1
        responses.settle(play)
        # One man's slanting blow must not turn the whole unit's back.
        play.face(member, leader.facing)
    end_turn(play, EndTurn(do="end_turn", by=member.id))


def _pick_target(fight: Fight, member: Fighter, struck: Counter[str]) -> Fighter | None:
    """Picks the man straight ahead, or else the nearest of those who have been struck at least often."""
    weapon, ahead = fight.weapon_of(member), shifted(member.at, WAYS[member.facing])
    if fight.mapless:
        return min(fight.enemies_of(member), key=lambda enemy: struck[enemy.id], default=None)
    reach = None if weapon.missile else weapon.reach
    near = [each for each in fight.enemies_of(member) if reach is None or gap(member, each) <= reach]
    near.sort(key=lambda enemy: (ahead not in cells_of(enemy), struck[enemy.id], gap(member, enemy)))
    return next((enemy for enemy in near if has_line(fight.map, member, enemy, reach)), None)


def _block_if_possible(play: Play, fighter_id: str) -> None:
    """Has a non-player block the worst hit with his best guard."""
    responses.settle(play)
    fight = play.fight
    fighter = fight.fighter(fighter_id)
    hits = fight.hits_on(fighter)
    if fighter.player or not hits:
        return
    worst = max(hits, key=lambda hit: damage(hit.weapon, hit.zone, fighter).dealt)
    first = next(hit for hit in hits if hit.by == worst.by)
    guard = max(responses.guards_against(fight, first).values(), key=lambda each: each.odds.target)
    responses.block(
        play, Answer(do="weapon_block" if guard.weapon else "shield_block", by=fighter.id, against=first.by)
    )
    responses.settle(play)
