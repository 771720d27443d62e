"""Free rolls, typed faces and typed modifiers."""

from itertools import product

import pytest

from common.dice import ListedDice, read_faces, read_modifier
from common.errors import Refusal
from common.free_rolls import chance_of, read_formula, throw


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d10+3", [4, 10], 17),
        ("D10−3", [2], -1),
        ("1к10-3", [10], 7),
        ("1д100", [100], 100),
        ("1Д100", [55], 55),
        ("d%", [100], 100),
        (" 2 d 6 – 1 ", [1, 1], 1),
        ("10-d6+2d4", [6, 1, 2], 7),
        ("100d2", [2] * 100, 200),
        ("d1000+10000", [1000], 11_000),
        ("1d10*10", [7], 70),
        ("2 x d6 + 1", [4], 9),
        ("1d10/2", [1], 1),
        ("1d10/2", [9], 5),
        ("10-d10/2", [3], 8),
        ("1d10+-2", [5], 3),
        ("1 к 10 \N{NON-BREAKING HYPHEN}3", [5], 2),
        ("1d10 - -2", [5], 7),
        ("4d6kh3", [1, 6, 1, 4], 11),
        ("4к6K3", [1, 6, 1, 4], 11),
        ("2d10kl", [8, 3], 3),
    ],
)
def test_a_roll_is_read_as_people_write_it(text, faces, total):
    dice = ListedDice(faces)
    assert (throw(read_formula(text), dice).total, dice.unused) == (total, [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *(
            (text, "is not a roll")
            for text in ["sword", "2d", "d10+", "d6 d6", "d6 2", "1.5d6", "d٦", "d6x", "d6 x2.5"]
        ),
        *((text, "is not a roll") for text in ["d10 - SB", "d10 + str", "d100<=", "d6 * x", "d10fire"]),
        *((text, "Put # before") for text in ["4d6 kh3", "2d20 kl", "1d10 damage +3", "1d100 Perception <=35"]),
        *((text, "Put # before") for text in ["1d10+3 к 5 врагам", "1d10 и 1к6", "1d10 — урон"]),
        ("d6/0", "divided by 0"),
        *((text, "keep from 1 to 2") for text in ["2d6kh3", "2d6kl0"]),
        *((text, "Name at least one die") for text in ["", "  ", "7", "0d6"]),
        *((text, "from 2 to 1000 sides") for text in ["d0", "d1", "d1001"]),
        *((text, "At most 100 dice") for text in ["101d6", "60d6+60d6", "9" * 90 + "d6"]),
        ("d6+10001", "at most 10000"),
        ("d6" + "+1" * 50, "at most 100 characters"),
    ],
)
def test_anything_else_is_refused_with_its_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_formula(text)


@pytest.mark.parametrize(
    ("text", "label", "target"),
    [
        ("1d100 road events", "road events", ("", 0)),
        ("1d10 damage", "damage", ("", 0)),
        ("1к10 К попаданию", "К попаданию", ("", 0)),
        ("1d100 (Perception)", "(Perception)", ("", 0)),
        ("1d10 # damage +3", "damage +3", ("", 0)),
        ("d6 two-handed axe, round 2", "two-handed axe, round 2", ("", 0)),
        ("d6 хруст", "хруст", ("", 0)),
        ("d6 # 3 goblins", "3 goblins", ("", 0)),
        ("1d100<=35", "", ("<=", 35)),
        ("d10-3 ≥ −1: Dodge", "Dodge", (">=", -1)),
    ],
)
def test_a_roll_can_have_a_target_and_a_label(text, label, target):
    formula = read_formula(text)
    assert (formula.label, (formula.comparison, formula.target)) == (label, target)


@pytest.mark.parametrize("text", ["d100<=35", "2d6+1>8", "3d4kh2-d3=3", "3d4kl2*3/2<6", "2d4/3+2d3>=6"])
def test_the_chance_of_a_target_is_the_share_of_all_throws_that_meet_it(text):
    formula = read_formula(text)
    dice = [range(1, term.sides + 1) for term in formula.terms if term.sides for _die in range(term.count)]
    passed = [throw(formula, ListedDice(faces)).passed for faces in product(*dice)]
    assert chance_of(formula) == pytest.approx(sum(passed) / len(passed))


def test_a_chance_that_would_take_long_is_left_out():
    assert chance_of(read_formula("100d1000>5000")) is None


def test_a_throw_keeps_its_faces_and_whether_they_were_typed():
    thrown = throw(read_formula("2d6+1"), ListedDice([3, 5], typed=True))
    assert ([term.faces for term in thrown.terms], thrown.typed) == ([(3, 5), ()], True)


@pytest.mark.parametrize(("faces", "reason"), [([3], "A d6 is needed for: 2d6"), ([3, 7], "A d6 cannot show 7")])
def test_a_throw_needs_a_possible_face_for_each_die(faces, reason):
    with pytest.raises(Refusal, match=reason):
        throw(read_formula("2d6"), ListedDice(faces))


@pytest.mark.parametrize(("text", "faces"), [("", []), ("7", [7]), (" 3, 10;2  1", [3, 10, 2, 1])])
def test_typed_faces_are_apart_by_spaces_commas_or_semicolons(text, faces):
    assert read_faces(text) == faces


@pytest.mark.parametrize("text", ["six", "-1", "1.5", "12345", "²", "1 " * 101])
def test_a_typed_face_is_a_plain_number(text):
    with pytest.raises(Refusal, match=r"not the face of a die|At most 100 dice"):
        read_faces(text)


@pytest.mark.parametrize(("text", "amount"), [("", 0), ("2", 2), ("+2", 2), ("−3", -3), (" - 20 ", -20)])
def test_a_modifier_takes_any_kind_of_minus(text, amount):
    assert read_modifier(text, 20) == amount


@pytest.mark.parametrize("text", ["21", "-21", "1.5", "+", "two", "--1", "1 2"])
def test_a_modifier_is_one_whole_number_within_its_limit(text):
    with pytest.raises(Refusal, match="whole number from −20 to"):
        read_modifier(text, 20)
