"""The GM's reward for clever tactics."""

import pytest

from tests.support.la_rochelle.rules import HIT, MISS, PASS, Table, foe, player, refused

NOT_FOR_HIM = "A combination is for a player, and never against one."


def test_a_combination_eases_a_players_lunge():
    table = Table()
    table.lunge("anne", "bert", MISS, combination=-2)
    assert table.chance == 70


def test_a_combination_eases_a_players_shot():
    table = Table(player(weapon="sling"), foe())
    table.shoot("anne", "bert", MISS, combination=-2)
    assert table.chance == 80


@pytest.mark.parametrize(("face", "answer"), [(HIT, "weapon_block"), (MISS, "counter")])
def test_a_combination_eases_a_players_response(face, answer):
    table = Table(foe(facing="w"), player(facing="e"))
    table.lunge("bert", "anne", face)
    table.do("anne", answer, PASS, against="bert", combination=-3)
    assert table.chance == 80


def test_a_declared_hit_rolls_nothing_and_can_still_be_blocked():
    table = Table()
    table.lunge("anne", "bert", combination="hit")
    assert table.chances == []
    table.do("bert", "weapon_block", PASS, against="anne")
    assert table["bert"].health == 8


def test_a_block_cannot_be_declared_a_hit():
    table = Table(foe(facing="w"), player(facing="e"))
    table.lunge("bert", "anne", HIT)
    with refused("Only an attack can be declared a hit"):
        table.do("anne", "weapon_block", against="bert", combination="hit")


@pytest.mark.parametrize("amount", [0, 2])
def test_a_combination_never_makes_it_harder(amount):
    with refused("its modifier is below zero"):
        Table().lunge("anne", "bert", HIT, combination=amount)


@pytest.mark.parametrize(
    ("attacker", "target"),
    [
        (foe("anne", (5, 5)), player("bert", (6, 5))),
        (foe("anne", (5, 5)), foe(side="wolves")),
        (player(), foe(player=True)),
    ],
)
def test_a_combination_is_only_for_a_player_and_never_against_one(attacker, target):
    with refused(NOT_FOR_HIM):
        Table(attacker, target).lunge("anne", "bert", combination="hit")


def test_a_foe_can_neither_be_granted_one_nor_arrive_with_one():
    with refused(NOT_FOR_HIM):
        Table().gm("grant", fighter="bert", combination=-2)
    with refused(NOT_FOR_HIM):
        Table(player(), foe(combination="hit"))


def test_one_granted_beforehand_eases_the_next_test_only():
    table = Table()
    table.gm("grant", fighter="anne", combination=-2)
    chances = []
    for _ in range(2):
        table.lunge("anne", "bert", MISS)
        chances.append(table.chance)
        table.end_turn("anne", "bert")
    assert chances == [70, 50]


def test_a_granted_hit_waits_through_a_block_for_his_next_attack():
    table = Table(foe(facing="w"), player(facing="e"))
    table.gm("grant", fighter="anne", combination="hit")
    table.lunge("bert", "anne", HIT)
    table.end_turn("bert")
    table.do("anne", "weapon_block", PASS, against="bert")
    table.lunge("anne", "bert")
    assert table.pending("bert") == 1


@pytest.mark.parametrize(("combination", "hits"), [(-1, 0), (-2, 1), ("hit", 1)])
def test_one_granted_after_the_roll_can_turn_a_miss_into_a_hit_that_waits(combination, hits):
    table = Table()
    table.lunge("anne", "bert", 7)
    table.gm("grant", fighter="anne", combination=combination, after=True)
    assert (table.pending("bert"), table["bert"].health) == (hits, 8)


def test_it_is_too_late_once_the_miss_has_been_countered():
    table = Table()
    table.lunge("anne", "bert", MISS)
    table.do("bert", "counter", MISS, against="anne")
    with refused("has no miss that still waits"):
        table.gm("grant", fighter="anne", combination="hit", after=True)


def test_it_is_not_granted_afterwards_against_a_player_either():
    table = Table(player(), foe(player=True))
    table.lunge("anne", "bert", MISS)
    with refused(NOT_FOR_HIM):
        table.gm("grant", fighter="anne", combination="hit", after=True)
