from dataclasses import replace

from sheets.old_world.rules.advancement import buy, lacking, strike_out, take_back, unmet, why_closed
from sheets.old_world.rules.compendium import CORE
from tests.support.old_world.adventurers import bought, finished, knowing, moved, new, why

SWG = "specialist-weapon-group"


def closed(hero, kind, key):
    return str(why_closed(hero, CORE, kind, key) or "")


def test_everything_costs_a_hundred_and_no_less_will_do():
    assert [
        buy(new(), CORE, *each, 100)[1] for each in [("advance", "ag"), ("skill", "heal"), ("talent", "quick-draw")]
    ] == [100] * 3
    assert why(buy, new(), CORE, "skill", "heal", 99) == "It costs 100 XP, and the sheet has 99."


def test_only_what_the_present_career_lists_is_open():
    assert closed(new(), "advance", "s") == "Not in this career’s scheme."
    assert closed(new(), "skill", "swim") == closed(new(), "talent", "hardy") == "This career does not list it."
    assert closed(moved(new(), "veteran"), "skill", "heal") == "This career does not list it."


def test_schemes_cap_the_total_and_do_not_add():
    soldier = bought(new(), "advance", "ws")
    assert closed(soldier, "advance", "ws") == "This career’s scheme stops at +10."
    veteran = bought(moved(soldier, "veteran"), "advance", "ws", "ws")
    assert closed(veteran, "advance", "ws") == "This career’s scheme stops at +20."
    assert moved(veteran, "scribe").taken("ws") == 20


def test_each_step_of_mastery_needs_a_further_career_and_twenty_is_the_most():
    soldier = new()
    assert closed(soldier, "skill", "dodge-blow") == "The next +10 needs a further career that lists it."
    veteran = bought(moved(soldier, "veteran"), "skill", "dodge-blow")
    assert (veteran.mastery("dodge-blow"), bool(closed(veteran, "skill", "dodge-blow"))) == (10, True)
    sergeant = bought(moved(veteran, "sergeant"), "skill", "dodge-blow")
    assert sergeant.mastery("dodge-blow") == 20
    assert closed(moved(sergeant, "captain"), "skill", "dodge-blow") == "Mastered: +20 is the most."


def test_coming_back_to_a_career_gives_no_second_step():
    assert closed(moved(moved(new(), "mercenary"), "soldier"), "skill", "dodge-blow")


def test_each_speciality_is_mastered_apart():
    hero = bought(moved(new(), "sergeant"), "skill", "common-knowledge:the-empire", "common-knowledge:kislev")
    assert [hero.mastery(f"common-knowledge:{each}") for each in ("the-empire", "kislev")] == [10, 0]


def test_any_two_gives_two_and_no_third():
    hero = bought(moved(new(), "veteran"), "talent", f"{SWG}:flail", f"{SWG}:sling")
    assert closed(hero, "talent", f"{SWG}:fencing") == "This career gives no more of these."


def test_mastery_is_never_needed_to_finish_a_career():
    veteran = finished(moved(new(), "veteran"))
    assert (lacking(veteran, CORE, False), veteran.mastery("dodge-blow")) == ([], 0)


def test_what_he_knows_counts_towards_any_two_but_each_thing_only_once():
    lines = (("academic-knowledge:magic",), ("academic-knowledge:*",), ("academic-knowledge:*",))
    known = ["academic-knowledge:law", "academic-knowledge:magic"]
    assert unmet(CORE, "skill", lines, known) == [("academic-knowledge:*",)]
    assert unmet(CORE, "skill", lines, [*known, "academic-knowledge:runes"]) == []


def test_lesser_magic_needs_petty_magic_and_a_lore_is_for_life():
    assert "Needed first: Petty Magic" in closed(moved(new(), "journeyman-wizard"), "talent", "lesser-magic:silence")
    wizard = bought(moved(new(career="apprentice-wizard"), "journeyman-wizard"), "talent", "arcane-lore:fire")
    assert "it is taken: Arcane Lore (Fire)" in closed(wizard, "talent", "arcane-lore:life")


def test_a_refund_returns_what_was_paid():
    hero = new()
    assert take_back(bought(hero, "skill", "heal"), CORE, "skill", "heal", 1) == (hero, 100)
    unadvanced, refund = take_back(hero, CORE, "advance", "ws", 1)
    assert (refund, unadvanced.free_advance, buy(unadvanced, CORE, "advance", "bs", 0)[1]) == (0, True, 0)


def test_what_came_free_with_him_cannot_be_sold():
    assert "was not bought" in why(take_back, new(), CORE, "skill", "dodge-blow", 1)


def test_a_step_is_not_refunded_from_under_a_later_one():
    hero = bought(new(), "advance", "ag", "ag")
    assert "depends on it: Agility +10" in why(take_back, hero, CORE, "advance", "ag", 1)


def test_a_talent_is_not_refunded_from_under_one_that_needs_it():
    hero = bought(moved(new(), "apprentice-wizard", by_exit=False), "talent", "petty-magic:arcane")
    hero = knowing(hero, talents=["lesser-magic:silence"])
    assert "Lesser Magic (Silence)" in why(take_back, hero, CORE, "talent", "petty-magic:arcane", 1)


def test_what_finished_a_career_is_not_refunded_once_he_has_left_by_its_exit():
    veteran = bought(finished(moved(new(), "veteran")), "skill", "dodge-blow")
    sergeant = moved(veteran, "sergeant")
    assert "the change of career (Sergeant)" in why(take_back, sergeant, CORE, "skill", "consume-alcohol", 1)
    assert take_back(sergeant, CORE, "skill", "dodge-blow", 2)[1] == 100
    assert take_back(moved(veteran, "thief", by_exit=False), CORE, "skill", "consume-alcohol", 1)[1] == 100


def test_an_advance_that_the_house_rule_asked_for_stays_too():
    hero = moved(bought(new(), "advance", "ag"), "veteran")
    strict = replace(hero, careers=(hero.careers[0], replace(hero.careers[1], with_advances=True)))
    assert take_back(hero, CORE, "advance", "ag", 1)[1] == 100
    assert "the change of career" in why(take_back, strict, CORE, "advance", "ag", 1)


def test_the_gm_strikes_out_anything_and_returns_only_what_was_paid():
    assert strike_out(new(), CORE, "skill", "dodge-blow")[1] == 0
    assert strike_out(bought(new(), "skill", "heal"), CORE, "skill", "heal") == (new(), 100)
