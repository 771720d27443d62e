"""The shipped tables hang together, and hold the game's figures."""

import pytest

from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules.compendium import CORE, TABLES
from sheets.old_world.rules.entries import KINDS, MAIN, family, is_any, step_of
from sheets.old_world.rules.trappings import SPECIAL, STARTING_KIT, read_kit


def test_it_holds_four_races_48_skills_and_40_careers():
    assert [len(CORE.table(table)) for table in TABLES] == [4, 48, 83, 13, 40]
    assert sum(skill.basic for skill in CORE.skills.values()) == 20
    assert sum(career.advanced for career in CORE.careers.values()) == 16


@pytest.mark.parametrize("kind", KINDS)
def test_every_side_of_every_line_names_something_that_can_be_learnt(kind):
    teachers = [*CORE.races.values(), *CORE.careers.values()]
    sides = {side for each in teachers for line in getattr(each, f"{kind}s") for side in line}
    assert len(sides) > 60
    assert [side for side in sides if not CORE.options(kind, (side,))] == []


def test_every_talent_and_spell_names_only_what_exists():
    tests = {test for talent in CORE.talents.values() for bonus in talent.bonuses for test in bonus.tests}
    assert [test for test in tests - set(MAIN) if not CORE.options("skill", (test,))] == []
    needs = {need for talent in CORE.talents.values() for need in talent.needs}
    assert [need for need in needs if not CORE.options("talent", (need,))] == []
    assert {family(spell.talent) for spell in CORE.spells.values()} == {"petty-magic", "lesser-magic"}


def test_every_trapping_is_in_the_price_list():
    lines = [*STARTING_KIT, *(line for career in CORE.careers.values() for line in career.trappings)]
    keys = {piece.key for line in lines for side in line for piece in read_kit(side)}
    assert keys - set(GOODS) == set(SPECIAL)


def test_every_scheme_goes_in_whole_steps():
    schemes = [career.scheme for career in CORE.careers.values()]
    assert {amount % step_of(key) for scheme in schemes for key, amount in scheme.items()} == {0}


def test_exits_stay_in_the_set_and_reach_every_advanced_career():
    exits = {key for career in CORE.careers.values() for key in career.exits}
    assert {key for key, career in CORE.careers.items() if career.advanced} <= exits <= set(CORE.careers)
    assert [key for key, career in CORE.careers.items() if not career.exits] == [
        "cat-burglar",
        "giant-slayer",
        "politician",
    ]
    beyond = {name for career in CORE.careers.values() for name in career.beyond}
    assert beyond.isdisjoint(career.name for career in CORE.careers.values())


@pytest.mark.parametrize(("race", "rows", "luck"), [("human", 23, 35), ("halfling", 22, 38)])
def test_a_table_of_random_talents_covers_the_whole_d100(race, rows, luck):
    table = dict(CORE.races[race].talent_table)
    assert (len(table), table["luck"], table["warrior-born"]) == (rows, luck, 100)
    assert list(table.values()) == sorted(set(table.values()))
    assert not any(is_any(key) or key not in CORE.talents for key in table)


def test_choices_read_as_the_tables_write_them():
    label = CORE.choice_label
    assert str(label("skill", ("drive", "ride"))) == "Drive or Ride"
    assert str(label("skill", ("common-knowledge:*",), 2)) == "Common Knowledge (any two)"
    assert str(label("skill", ("speak-language:breton", "speak-language:tilean"))) == "Speak Language (Breton / Tilean)"
    assert str(CORE.label("talent", "lesser-magic:silence")) == "Lesser Magic (Silence)"
