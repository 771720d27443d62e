"""The actions besides stepping and striking, such as reloading, fleeing and ending the turn."""

from combat.la_rochelle.rules.combat_tests import roll_test
from combat.la_rochelle.rules.commands import EndSide, EndTurn, Plain, SomethingElse
from combat.la_rochelle.rules.horses import run_away
from combat.la_rochelle.rules.play import Play
from combat.la_rochelle.rules.step import check_in_hand
from combat.la_rochelle.rules.turns import (
    check_fighting,
    check_no_hit_waits,
    check_turn,
    close_turn,
    spend_lunge,
    to_act,
)
from common.errors import Refusal
from common.phrases import phrase
from sheets.la_rochelle.rules.stats import STATS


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
        raise Refusal(phrase("No non-player is free to end his turn."), "turn")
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


def flee(play: Play, command: Plain) -> None:
    fighter = play.fight.fighter(command.by)
    check_turn(play.fight, fighter)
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
    roll = roll_test(play, command, stat.odds(fighter), stat.label) if stat else None
    play.tell("something_else", fighter, roll=roll, deed=command.deed, stat=command.stat, passed=roll and roll.passed)
