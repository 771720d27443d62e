"""Decides a fighter's one response of a round: a block (this game's parry), a counterattack, or closing in."""

from collections.abc import Callable
from dataclasses import dataclass

from combat.la_rochelle.rules.attacks import check_reach
from combat.la_rochelle.rules.blows import land, roll_test, strike
from combat.la_rochelle.rules.commands import Answer, CloseIn, Plain
from combat.la_rochelle.rules.fight import Attack, Fight, Fighter
from combat.la_rochelle.rules.play import Play
from combat.la_rochelle.rules.step import check_free, check_in_hand, taken_cells, walk
from combat.la_rochelle.rules.turns import check_fighting
from combat.rules.battlefield import WAYS, distance, shifted, way_to
from combat.rules.map_commands import ground_under
from combat.rules.narration import Named
from combat.rules.routes import Route
from combat.rules.tokens import Spot, gap, nearest_cells, sees
from common.dice import Modifier
from common.errors import Refusal
from common.phrases import phrase
from economy.la_rochelle.rules.weapons import SHIELD, Weapon
from sheets.la_rochelle.rules.profile import HORSE_ZONES, arm_penalty, in_off_hand
from sheets.la_rochelle.rules.rolls import Odds
from sheets.rules.effects import check_not_barred


@dataclass(frozen=True)
class Guard:
    """A block that can be tried. `weapon` is None for the shield."""

    odds: Odds
    weapon: Weapon | None = None


def in_front_rank(fight: Fight, fighter: Fighter) -> bool:
    if fight.mapless or not fight.unit_of(fighter):
        return True
    ahead = shifted(fighter.at, WAYS[fighter.facing])
    screened = any(mate.at == ahead for mate in fight.company_of(fighter))
    return not screened or any(sees(fight.map, enemy, fighter, 1) for enemy in fight.enemies_of(fighter))


def _check_response(fighter: Fighter, attack: Attack | None = None) -> None:
    check_fighting(fighter)
    if not fighter.response:
        raise Refusal(phrase("{name} has no response left this round.", name=fighter.label), "response")
    if attack and attack.behind:
        raise Refusal(phrase("An attack from behind cannot be answered."), "behind")
    if attack and attack.zone in HORSE_ZONES and not fighter.mount:
        raise Refusal(phrase("Only its rider can answer a blow at a horse."), "horses")


def _waiting(fight: Fight, fighter: Fighter, against: str, *, hit: bool) -> Attack:
    _check_response(fighter)
    for attack in fight.attacks_on(fighter):
        if attack.by == against and attack.hit == hit:
            return attack
    if hit:
        raise Refusal(phrase("No hit from that attacker is waiting to be blocked."), "response")
    raise Refusal(phrase("No miss from that attacker is waiting to be answered."), "response")


def _block_odds(fight: Fight, fighter: Fighter, attack: Attack, *modifiers: Modifier) -> Odds:
    _check_response(fighter, attack)
    if not in_front_rank(fight, fighter):
        raise Refusal(phrase("In the press only the front rank can block."), "blocks")
    return Odds(fighter.melee).plus(*modifiers, Modifier("guarding_head", -2 if attack.zone == "head" else 0))


def shield_guard(fight: Fight, fighter: Fighter, attack: Attack) -> Guard:
    if in_off_hand(fighter, fight.weapons) != SHIELD:
        raise Refusal(phrase("{name} has no shield in hand.", name=fighter.label), "blocks")
    if fighter.shield <= 0:
        raise Refusal(phrase("The shield is broken."), "blocks")
    wounded = Modifier("wounded_arm", fighter.off_arm_wounds)
    return Guard(_block_odds(fight, fighter, attack, Modifier("shield", -2), wounded))


def weapon_guard(fight: Fight, fighter: Fighter, attack: Attack) -> Guard:
    main, second = fight.weapon_of(fighter), fight.weapons.get(in_off_hand(fighter, fight.weapons) or "")
    held = [(arm_penalty(fighter, main), main)] if main.blocks else []
    if second and second.blocks_off_hand:
        held.append((fighter.off_arm_wounds, second))
    if not held:
        raise Refusal(phrase("{name} holds no weapon that can block.", name=fighter.label), "blocks")
    if attack.weapon.missile:
        raise Refusal(phrase("Only a shield can block a missile."), "blocks")
    penalty, weapon = min(held, key=lambda each: each[0])
    return Guard(_block_odds(fight, fighter, attack, Modifier("wounded_arm", penalty)), weapon)


GUARDS: dict[str, Callable[[Fight, Fighter, Attack], Guard]] = {
    "shield_block": shield_guard,
    "weapon_block": weapon_guard,
}


def guards_against(fight: Fight, attack: Attack) -> dict[str, Guard]:
    found, fighter = {}, fight.fighter(attack.target)
    for kind, guard in GUARDS.items():
        try:
            found[kind] = guard(fight, fighter, attack)
        except Refusal:
            continue
    return found


def block(play: Play, command: Answer) -> None:
    fighter = play.fight.fighter(command.by)
    attack = _waiting(play.fight, fighter, command.against, hit=True)
    guard = GUARDS[command.do](play.fight, fighter, attack)
    roll = roll_test(play, command, guard.odds, phrase("Block"), against_player=attack.by_player)
    passed = bool(roll and roll.passed)
    play.change(fighter, response=False)
    weapon = guard.weapon and guard.weapon.name
    play.tell("block", fighter, Named(attack.by, attack.by_name), roll=roll, weapon=weapon, passed=passed)
    if passed:
        play.drop(attack)
    if passed and guard.weapon is None:
        left = max(0, fighter.shield - attack.weapon.damage * attack.weapon.shield_factor)
        play.change(fighter, shield=left)
        numbers = {"was": fighter.shield, "left": left, "damage": attack.weapon.damage}
        play.tell("shield", fighter, numbers=numbers | {"factor": attack.weapon.shield_factor}, broken=left == 0)


def _answerable_miss(fight: Fight, fighter: Fighter, against: str) -> tuple[Attack, Fighter]:
    attack = _waiting(fight, fighter, against, hit=False)
    _check_response(fighter, attack)
    check_in_hand(fighter)
    if attack.weapon.missile:
        raise Refusal(phrase("A missed shot draws no answer."), "shooting")
    if attack.zone == "head":
        raise Refusal(phrase("A blow at the head leaves no time for anything but defence."), "counter")
    if fight.unit_of(fighter):
        raise Refusal(phrase("In the press there are no counterattacks, and nobody leaves the ranks."), "press")
    attacker = fight.fighter(against, seen=True)
    check_fighting(attacker)
    return attack, attacker


def counter(play: Play, command: Answer) -> None:
    fight = play.fight
    fighter = fight.fighter(command.by)
    attack, attacker = _answerable_miss(fight, fighter, command.against)
    check_not_barred(fighter.effects, "attack")
    weapon = fight.weapon_of(fighter)
    if attack.weapon.long and not weapon.long and not fight.settings.counter_long_when_adjacent:
        raise Refusal(phrase("Only a long weapon can counter a long weapon."), "long")
    check_reach(fight, fighter, attacker, at_reach=attack.at_reach)
    odds = Odds(fighter.melee).plus(Modifier("wounded_arm", arm_penalty(fighter, weapon)))
    roll = roll_test(play, command, odds, phrase("Counterattack"), against_player=attacker.player, attack=True)
    hit = roll is None or roll.passed
    play.change(fighter, response=False)
    play.drop(attack)
    if not fight.mapless and gap(fighter, attacker):
        play.face(fighter, way_to(*nearest_cells(fighter, attacker)))
    play.tell("counter", fighter, attacker, roll=roll, weapon=weapon.name, hit=hit)
    if hit:
        strike(play, attacker, weapon, "body", fighter)


def close_in(play: Play, command: CloseIn) -> None:
    fight = play.fight
    fighter = fight.fighter(command.by)
    attack, attacker = _answerable_miss(fight, fighter, command.against)
    check_not_barred(fighter.effects, "move")
    if not attack.weapon.long or fight.weapon_of(fighter).long:
        raise Refusal(phrase("Closing in is a short weapon’s answer to a long one."), "long")
    if not (attack.at_reach if fight.mapless else gap(fighter, attacker) > 1):
        raise Refusal(phrase("{name} is already face to face with the attacker.", name=fighter.label), "long")
    play.change(fighter, response=False)
    play.drop(attack)
    if fight.mapless:
        play.tell("close_in", fighter, to=None)
        return
    to = command.to
    if to is None or distance(fighter.at, to) != 1 or gap(Spot(to, fighter.size), attacker) >= gap(fighter, attacker):
        raise Refusal(phrase("Closing in is one cell, and nearer to the attacker."), "long")
    check_free(ground_under(fight, fighter), taken_cells(fight, [fighter], fighter.size), to, fighter.size)
    if fight.map.parts(fighter.at, to, fighter.size):
        raise Refusal(phrase("A wall is in the way."), "walls")
    walk(play, fighter, {fighter.id: Route((to,), 1)}, "close_in")


def take(play: Play, command: Plain) -> None:
    fighter = play.fight.fighter(command.by)
    hits = play.fight.hits_on(fighter)
    if not hits:
        raise Refusal(phrase("{name} has no hit to take.", name=fighter.label), "response")
    play.tell("take", fighter)
    for attack in hits:
        land(play, attack)


def settle(play: Play) -> None:
    """Lands the hits that can no longer be blocked, in order, and drops misses on those who are out."""
    while due := next((hit for hit in play.fight.attacks if hit.hit and not guards_against(play.fight, hit)), None):
        land(play, due)
    fight = play.fight
    play.drop(*(attack for attack in fight.attacks if not fight.fighter(attack.target).fighting))
