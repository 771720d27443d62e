"""Rolls any test in a fight, with the fighter's conditions, the GM's modifier and a combination."""

from combat.la_rochelle.rules.commands import Tested
from combat.la_rochelle.rules.fighter import Combination, Fighter
from combat.la_rochelle.rules.play import Play
from common.dice import Modifier
from common.errors import Refusal
from common.phrases import Text, phrase
from sheets.la_rochelle.rules.rolls import Odds, Roll


def check_combination(fighter: Fighter, combination: Combination, *, against_player: bool, attack: bool) -> None:
    if against_player or not fighter.player:
        raise Refusal(phrase("A combination is for a player, and never against one."), "combination")
    if combination == "hit" and not attack:
        raise Refusal(phrase("Only an attack can be declared a hit."), "combination")
    if combination != "hit" and combination >= 0:
        raise Refusal(phrase("A combination eases a test, so its modifier is below zero."), "combination")


def roll_test(
    play: Play, command: Tested, odds: Odds, purpose: Text, *, against_player: bool = False, attack: bool = False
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
    if any(condition.once for condition in fighter.conditions):
        play.change(fighter, conditions=tuple(each for each in fighter.conditions if not each.once))
    odds = odds.plus(
        *(Modifier("condition", each.modifier, each.name) for each in fighter.conditions),
        Modifier("modifier", command.modifier),
        Modifier("combination", combination or 0),
    )
    return play.roll(odds, purpose)
