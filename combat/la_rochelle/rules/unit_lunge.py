"""Makes a whole unit's attacks in one command."""

from collections import Counter

from combat.la_rochelle.rules import attacks, other_actions, responses
from combat.la_rochelle.rules.commands import Answer, EndTurn, Lunge, Plain, Shoot
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.fighter import Fighter
from combat.la_rochelle.rules.play import Play
from combat.la_rochelle.rules.turns import has_turn
from combat.rules.grid import WAYS, distance, shifted
from common.errors import Refusal
from common.phrases import phrase
from sheets.la_rochelle.rules.wounds import damage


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
        target = _pick_target(play.fight, member, struck)
        if not member.loaded:
            other_actions.reload(play, Plain(do="reload", by=member.id))
        elif target and play.fight.weapon_of(member).missile:
            attacks.shoot(play, Shoot(do="shoot", by=member.id, target=target.id))
        elif target:
            attacks.lunge(play, Lunge(do="lunge", by=member.id, target=target.id))
        if target and member.loaded:
            struck[target.id] += 1
        responses.settle(play)
        # One man's slanting blow must not turn the whole unit's back.
        play.face(member, leader.facing)
    other_actions.end_turn(play, EndTurn(do="end_turn", by=member.id))


def _pick_target(fight: Fight, member: Fighter, struck: Counter[str]) -> Fighter | None:
    """Picks the man straight ahead, or else the nearest of those who have been struck at least often."""
    weapon, ahead = fight.weapon_of(member), shifted(member.at, WAYS[member.facing])
    if fight.mapless:
        return min(fight.enemies_of(member), key=lambda enemy: struck[enemy.id], default=None)
    near = [each for each in fight.enemies_of(member) if weapon.missile or distance(member.at, each.at) <= weapon.reach]
    near.sort(key=lambda enemy: (enemy.at != ahead, struck[enemy.id], distance(member.at, enemy.at)))
    return next((enemy for enemy in near if attacks.can_see(fight, member, enemy.at)), None)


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
