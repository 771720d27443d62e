"""Fights of both games that standing orders can play."""

from dataclasses import replace
from random import Random

import pytest

from combat.games import game_of
from common.games import FOLDERS
from tests.bench.mirror_fights import GAMES
from tests.support.la_rochelle import random_fights
from tests.support.old_world import random_fights as old_random_fights

both_games = pytest.mark.parametrize("name", GAMES)


def in_the_thick(name, seed):
    """A fight that random players and a meddling GM have left in some odd state."""
    random = Random(seed)
    if name == "la-rochelle":
        return random_fights.random_fight(random, length=12)[-1].after
    return old_random_fights.random_fight(seed, 25)[-1].before


def random_orders(name, fight, random):
    usual = GAMES[name].tactic.usual_orders
    fields = next(
        form.base_fields
        for form in (game_of(key).orders_form for key in FOLDERS)
        if form.base_fields.keys() == vars(usual).keys()
    )
    clauses = {key: [value for value, _label in field.choices] for key, field in fields.items()}
    return {
        each.id: replace(usual, **{key: random.choice(values) for key, values in clauses.items()})
        for each in fight.fighters
        if random.random() < 0.5
    }
