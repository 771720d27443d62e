"""Steps are stored small, and come back as they were."""

from contextlib import suppress
from random import Random

import pytest

from campaigns.models import Game
from combat import packing
from common.errors import Refusal
from tests.bench import stage
from tests.support.people import forget_everything, fresh
from tests.support.random_campaigns import act_in_fight, seeded


@pytest.mark.parametrize("game", Game.values)
def test_a_step_of_twenty_fighters_is_under_two_kilobytes_and_unpacks_to_its_fight(database, game):
    with seeded(random := Random(1)):
        table = stage.seat(game, 5)
        encounter, fights = stage.start_fight(table, fighters=20), {}
        for _step in range(30):
            with suppress(Refusal):
                act_in_fight(table.gm, fresh(encounter), random)
            fights[fresh(encounter).version] = fresh(encounter).fight
    forget_everything()
    steps = encounter.steps.filter(version__in=fights)
    assert {each.version: encounter.engine.fights.load(each.stored) for each in steps} == fights
    assert len(steps) > 10
    assert sum(len(each.packed) for each in steps) / len(steps) < 2000


def test_a_step_unlike_its_base_becomes_the_next_base():
    first, alike, unlike = (Random(seed).randbytes(3000) + tail for seed, tail in [(1, b""), (1, b"!"), (2, b"")])
    _packed, base = packing.pack("first", first, None)
    packed, its_base = packing.pack("alike", alike, base)
    assert (its_base, packing.unpack(packed, base.text), len(packed) < 100) == (base, alike, True)
    packed, its_base = packing.pack("unlike", unlike, base)
    assert (its_base.version, packing.unpack(packed)) == ("unlike", unlike)
