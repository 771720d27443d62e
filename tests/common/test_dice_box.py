"""Free rolls, typed faces and typed modifiers."""

import pytest

from common.dice import ListedDice, read_faces, read_formula, read_modifier, throw
from common.errors import Refusal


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
    ],
)
def test_a_roll_is_read_as_people_write_it(text, faces, total):
    dice = ListedDice(faces)
    assert (throw(read_formula(text), dice).total, dice.unused) == (total, [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "is not a roll") for text in ["sword", "2d", "d10+", "d6 d6", "d6 2", "1.5d6", "d6*2", "d٦"]),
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
