"""In random fights of both games, the players' view tells who is awaited, and any of them can be skipped."""

from random import Random

import pytest

from combat.la_rochelle.rules import engine, standing_orders, visibility
from combat.old_world.rules import engine as old_engine
from combat.old_world.rules import standing_orders as old_awaited
from combat.old_world.rules import visibility as old_veil
from tests.support.la_rochelle import random_fights
from tests.support.old_world import random_fights as old_fights

GAMES = {
    "la_rochelle": (lambda seed: random_fights.random_fight(Random(seed)), standing_orders, engine, visibility),
    "old_world": (lambda seed: old_fights.random_fight(seed, 60), old_awaited, old_engine, old_veil),
}


@pytest.mark.parametrize("game", GAMES)
def test_somebody_is_always_awaited_and_every_skip_is_accepted(game):
    moves_of, rules, referee, filter_ = GAMES[game]
    kinds = set()
    for seed in range(12):
        for fight in (move.after for move in moves_of(seed) if move.after.stage == "fighting"):
            seen = filter_.players_view(fight)
            told, true = list(rules.decisions(seen)), list(rules.decisions(fight))
            assert told or seen.decided, seed
            assert [each.skip for each in told] == [each.skip for each in true if seen.find(each.fighter)], seed
            for decision in told:
                assert referee.apply(fight, decision.skip, old_fights.SeededDice(seed))[0] != fight
                kinds.add(decision.kind)
    assert kinds >= ({"turn", "hit"} if game == "la_rochelle" else {"turn", "initiative", "defend", "reroll"})
