"""What holds of the tactic in both games, over seeded random fights."""

import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

from combat.rules.tactics import AutoScope, next_choice, play_out
from tests.bench.mirror_fights import GAMES, mirror_fight, tally
from tests.support.old_world.random_fights import SeededDice
from tests.support.tactics import both_games, in_the_thick, random_orders

FIGHTS = int(os.environ.get("MUSTER_RANDOM_FIGHTS", "8"))


@both_games
def test_the_tactic_beats_random_legal_play_in_four_mirror_fights_of_five(name):
    assert tally(name, range(30))["won"] >= 24


def test_the_script_that_measures_the_tactic_runs():
    told = subprocess.run([sys.executable, "scripts/mirror-fights", "1"], capture_output=True, text=True, check=True)
    assert told.stdout.count("against random play") == len(GAMES)


@both_games
def test_the_same_dice_play_the_same_fight_to_its_end(name):
    game = GAMES[name]
    fight = mirror_fight(game, Random(1))
    first, again, other = (play_out(game.tactic, fight, SeededDice(seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert first.fight.sides_standing == [first.winner]


@both_games
def test_whatever_the_fight_and_the_orders_no_choice_is_refused_and_every_turn_ends(name):
    tactic, struck = GAMES[name].tactic, 0
    for seed in range(FIGHTS):
        fight, dice = in_the_thick(name, seed), SeededDice(seed)
        everybody, last_round, given = {each.id for each in fight.fighters}, fight.round + 5, Counter()
        scope = AutoScope(everybody, everybody, random_orders(name, fight, Random(seed)))
        while fight.round < last_round and (choice := next_choice(tactic, fight, scope)):
            given[fight.round, choice.by, choice.kind] += 1
            assert given[fight.round, choice.by, choice.kind] <= (6 if choice.kind == "turn" else 30), seed
            fight, _events = tactic.apply(fight, choice.command, dice)
        struck += bool(dice.faces)
    assert struck > FIGHTS / 2


def with_other_secrets(fight):
    """Nobody hidden, and other numbers for those whose numbers are withheld."""
    friendly = {each.side for each in fight.seen if each.player}
    seen = tuple(each if each.side in friendly else replace(each, armour=3) for each in fight.seen)
    order = (
        {"order": tuple(filter({each.id for each in seen}.__contains__, fight.order))}
        if hasattr(fight, "order")
        else {}
    )
    return replace(fight, fighters=seen, **order)


@both_games
def test_nothing_that_the_gm_hides_changes_what_a_players_orders_choose(name):
    tactic, compared = GAMES[name].tactic, 0
    for seed in range(FIGHTS):
        fight, dice = in_the_thick(name, seed), SeededDice(seed)
        fight = replace(fight, settings=replace(fight.settings, hide_foe_numbers=True))
        everybody, players = {each.id for each in fight.fighters}, {each.id for each in fight.seen if each.player}
        for _command in range(25):
            if (choice := next_choice(tactic, fight, AutoScope(everybody, everybody))) is None:
                break
            if choice.by in players:
                assert next_choice(tactic, with_other_secrets(fight), AutoScope({choice.by}, {choice.by})) == choice, (
                    seed
                )
                compared += 1
            fight, _events = tactic.apply(fight, choice.command, dice)
    assert compared > FIGHTS
