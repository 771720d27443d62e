"""Which way a man faces, and attacks from behind."""

import pytest

from tests.support.la_rochelle.rules import HIT, MISS, Table, foe, player, refused

IN_FRONT, BEHIND = (5, 5), (7, 5)  # of Bert, who faces west


def could_answer(table, **details):
    table.lunge("anne", "bert", HIT, **details)
    return table.pending("bert") == 1


def test_he_faces_along_the_last_cell_of_his_step():
    table = Table()
    table.step("anne", (5, 9))
    assert table["anne"].facing == "s"


def test_he_faces_his_target_even_after_a_step():
    table = Table()
    table.step("anne", (5, 6))
    table.lunge("anne", "bert", MISS)
    assert table["anne"].facing == "ne"


def test_he_faces_the_nearest_way_to_what_he_shoots_at():
    table = Table(player(weapon="longbow"), foe(at=(7, 15)))
    table.shoot("anne", "bert", MISS)
    assert table["anne"].facing == "s"


def test_he_turns_to_counter_but_not_to_block():
    for face, do, facing in [(MISS, "counter", "n"), (HIT, "weapon_block", "w")]:
        table = Table(player(at=(6, 4)), foe())
        table.lunge("anne", "bert", face)
        table.do("bert", do, MISS, against="anne")
        assert table["bert"].facing == facing


def test_he_may_face_as_he_likes_at_the_end_of_his_turn():
    table = Table()
    table.lunge("anne", "bert", MISS)
    table.do("anne", "end_turn", facing="nw")
    assert table["anne"].facing == "nw"


@pytest.mark.parametrize("cell", [(5, 4), (5, 5), (5, 6), (6, 4), (6, 6), (7, 4), (7, 5), (7, 6)])
def test_a_hit_from_the_rear_three_cells_cannot_be_answered(cell):
    assert could_answer(Table(player(at=cell), foe(off_hand="shield"))) == (cell[0] < 7)


def test_a_miss_from_behind_cannot_be_countered():
    table = Table(player(at=BEHIND), foe())
    table.lunge("anne", "bert", MISS)
    with refused("from behind cannot be answered"):
        table.do("bert", "counter", HIT, against="anne")


def test_a_shot_from_behind_cannot_be_blocked():
    table = Table(player(at=(16, 9), weapon="longbow"), foe(off_hand="shield"))
    table.shoot("anne", "bert", HIT)
    assert table["bert"].health == 6


@pytest.mark.parametrize(
    ("setting", "began", "strikes_from", "from_behind"),
    [
        ("turn_start", (10, 5), BEHIND, True),
        ("turn_start", IN_FRONT, BEHIND, False),
        ("turn_start", BEHIND, IN_FRONT, False),
        ("position", IN_FRONT, BEHIND, True),
        ("position", BEHIND, IN_FRONT, False),
        ("gm", (10, 5), BEHIND, False),
    ],
)
def test_a_house_rule_says_what_counts_as_from_behind(setting, began, strikes_from, from_behind):
    table = Table(player(at=began), foe(), settings={"behind": setting})
    table.step("anne", strikes_from)
    assert could_answer(table) != from_behind


def test_a_man_who_walked_round_is_behind_next_turn_unless_his_foe_turns():
    table = Table()
    table.step("anne", BEHIND)
    table.end_turn("anne", "bert")
    assert not could_answer(table)


@pytest.mark.parametrize("setting", ["turn_start", "position", "gm"])
def test_the_gms_tick_makes_any_attack_from_behind(setting):
    assert not could_answer(Table(settings={"behind": setting}), behind=True)
