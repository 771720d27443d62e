import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.dice import ListedDice
from common.errors import Refusal
from economy.rules.money import CROWNS, LIVRES, Coins, read_amount, roll_amount
from tests.support.old_world.kits import refused


@pytest.mark.parametrize(
    ("typed", "coins"),
    [
        ("3gc 4s 5p", (3, 4, 5)),
        ("3 GC, 4/5", (3, 4, 5)),
        ("3gc4s5p", (3, 4, 5)),
        ("5 pence and 3 gold crowns", (3, 0, 5)),
        ("3/4/5", (3, 4, 5)),
        ("4/-", (0, 4, 0)),
        ("60p", (0, 0, 60)),
        ("18 d", (0, 0, 18)),
        ("1,000 gc", (1000, 0, 0)),
        ("1 000 крон", (1000, 0, 0)),
        ("1\u00a0000 крон", (1000, 0, 0)),
        ("2 кроны 5 шиллингов", (2, 5, 0)),
        ("1 зк 2 ш. 3 п.", (1, 2, 3)),
        ("0.5gc", (0, 10, 0)),
        ("1,5 кроны", (1, 10, 0)),
        ("2.5 s", (0, 2, 6)),
    ],
)
def test_an_amount_is_read_as_people_type_it(typed, coins):
    assert read_amount(typed, CROWNS) == Coins(*coins)


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("12", "12 of which coin? Write one of these: 12 gc, 12 s, 12 p."),
        ("3 gc 4", "4 of which coin?"),
        ("3 4 s", "3 of which coin?"),
        ("1.000 gc", "Is that 1000 gc or 1 gc?"),
        ("1/2 gc", "How much is “1/2 gc”?"),
        ("4/15", "How much is “4/15”?"),
        ("2 gc 3 gc", "names one coin twice"),
        ("0.5 p", "does not come to whole coins"),
        ("5 silver crowns", "How much is"),
        ("5 ducats", "How much is “5 ducats”?"),
        ("2d10 gc", "has dice, which cannot be rolled here"),
        ("", "How much?"),
        ("−5 gc", "less than nothing"),
        ("0 gc", "more than nothing"),
        ("1000001 gc", "at most 1000000 gc"),
        ("9" * 100, "at most 60 characters"),
    ],
)
def test_what_could_mean_two_things_or_nothing_gets_a_question(typed, question):
    assert question in refused(read_amount, typed, CROWNS)


def test_la_rochelle_counts_livres_sous_and_deniers():
    assert read_amount("3 livres 4 sous 5 d", LIVRES) == read_amount("3 ливра 4 су 5 денье", LIVRES) == Coins(3, 4, 5)
    assert "How much is" in refused(read_amount, "3 gc", LIVRES)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.builds(Coins, *[st.integers(0, 5000)] * 3), st.sampled_from([CROWNS, LIVRES]))
def test_what_the_app_writes_it_reads_back(coins, coinage):
    assert read_amount(str(coinage.coins(coins)), coinage, zero=True) == coins


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0123456789 ,./-gcspdкрш²٣", max_size=14))
def test_any_text_is_a_positive_amount_or_a_refusal(typed):
    try:
        coins = read_amount(typed, CROWNS)
    except Refusal:
        return
    assert coins.pennies > 0
    assert coins.includes(Coins())


@pytest.mark.parametrize(
    ("typed", "coinage", "coins"),
    [
        ("2d10 gc", CROWNS, (7, 0, 0)),
        ("3D6s", CROWNS, (0, 12, 0)),
        ("d10 p", CROWNS, (0, 0, 3)),
        ("2к10 крон", CROWNS, (7, 0, 0)),
        ("1gc2d10s", CROWNS, (1, 7, 0)),
        ("1d10+5 gc, 1d6 s", CROWNS, (8, 4, 0)),
        ("10 + 2d10 s", CROWNS, (0, 17, 0)),
        ("1d10 × 10 gc", CROWNS, (30, 0, 0)),
        ("1d10−5 gc", CROWNS, (0, 0, 0)),
        ("4 s 2d", CROWNS, (0, 4, 2)),
        ("2d6 livres 1d6 d", LIVRES, (7, 0, 5)),
        ("2д6 су", LIVRES, (0, 7, 0)),
    ],
)
def test_dice_in_an_amount_are_rolled(typed, coinage, coins):
    assert roll_amount(typed, coinage, ListedDice([3, 4, 5]))[0] == Coins(*coins)


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("2d10", "2d10 of which coin? Write one of these: 2d10 gc, 2d10 s, 2d10 p."),
        ("2d10/2 gc", "of which coin?"),
        ("1.2d10 gc", "of which coin?"),
        ("2к5ш", "Is that 2 к 5 ш or 2d5 ш?"),
        ("1d10+2×10 gc", "but not both"),
        ("1000d10 gc", "At most 100 dice"),
    ],
)
def test_dice_that_could_mean_two_things_get_a_question(typed, question):
    assert question in refused(roll_amount, typed, CROWNS, ListedDice([3, 4, 5]))
