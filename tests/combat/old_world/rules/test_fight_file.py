import pytest

from combat.old_world.rules.fight_file import outcome, replay
from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import FAIL, HIT, MISS, PASS, file_of, foe, player, told

LUCKY = {"fortune": 2}


def played(anne, bert, *commands, **more):
    listed = [
        {"by": by, "do": do, "dice": dice} | ({"target": "bert"} if "attack" in do else {})
        for by, do, *dice in commands
    ]
    return outcome(replay(file_of(player(**anne), foe(**bert), commands=listed, **more)))


def test_dice_join_one_queue_and_a_refusal_ends_the_replay():
    result = played({}, {}, ("anne", "aim", HIT), ("anne", "attack", 5, 9), ("anne", "aim", 1), ("anne", "end_turn"))
    assert (result["chances"], result["unused_dice"], result["refused"], result["to_act"]) == ([50], 1, 3, ["anne"])
    assert (result["reason"], result["fighters"]["bert"]["wounds"]) == ("anne has no actions left this turn.", 7)


def test_a_missing_or_impossible_die_refuses_the_command():
    assert played({}, {}, ("anne", "attack", HIT))["reason"] == "A d10 is needed for: damage (anne)."
    assert played({}, {}, ("anne", "attack", HIT, 11))["reason"] == "A d10 cannot show 11."


def test_a_blow_is_pending_while_it_waits_for_a_defence_or_its_reroll():
    shield = LUCKY | {"off_hand": "shield"}
    for more in ([], [("bert", "parry", FAIL)]):
        assert played({}, shield, ("anne", "attack", HIT), *more)["fighters"]["bert"]["pending"] == 1


def test_anybodys_next_command_lets_a_failure_stand():
    result = played(
        LUCKY | {"attacks": 2}, {"off_hand": "shield"}, ("anne", "swift_attack", MISS, HIT), ("bert", "parry", PASS)
    )
    assert (result["chances"], result["refused"]) == ([40, 40, 50], None)


def test_so_does_the_files_end_as_far_as_there_are_dice():
    assert played(LUCKY | {"attacks": 2}, {}, ("anne", "swift_attack", MISS, HIT, 5))["fighters"]["bert"]["wounds"] == 7
    result = played(LUCKY | {"attacks": 2}, {}, ("anne", "swift_attack", MISS))
    assert (result["refused"], result["waiting"]) == (None, {"for": "anne", "to": "reroll"})


def test_a_patient_file_waits_for_the_answer_as_the_page_does():
    assert played(LUCKY, {}, ("anne", "attack", MISS), patient=True)["waiting"]["for"] == "anne"
    assert played({}, LUCKY, ("anne", "attack", HIT), ("bert", "take", 1), patient=True)["waiting"] is None


def test_a_roll_that_opens_the_first_turn_takes_its_die_from_the_first_command():
    assert played({}, {"talents": ["frightening"]}, ("anne", "attack", PASS, MISS))["chances"] == [30, 40]


def test_false_spells_off_and_any_house_rule_may_be_named():
    settings = {"ulrics_fury": False, "overload": "started", "career_needs_advances": True}
    assert played({}, {}, ("anne", "attack", HIT, 10), settings=settings)["refused"] is None


def test_a_skill_or_talent_that_the_rules_do_not_know_is_named_in_the_log():
    result = replay(file_of(player(skills={"dodge": 0}, talents=["strike-mighty-blo", "disarm"])))
    assert told(result.told[0][1]) == [
        "anne: these skills and talents have no effect in a fight: dodge, strike-mighty-blo."
    ]


@pytest.mark.parametrize(
    ("bert", "why"),
    [
        ({"at": (5, 5)}, "Fighter “bert”: That cell is taken"),
        ({"at": (40, 5)}, "off the map"),
        ({"weapon": "spoon"}, "no weapon “spoon”"),
        ({"weapon": "bow", "off_hand": "shield"}, "takes both hands"),
        ({"natural": "bow"}, "must strike in melee"),
        ({"id": "anne"}, "already in this fight"),
        ({"ws": "40"}, "fighters #2 › ws"),
        ({"health": 3}, "fighters #2 › health: unknown key"),
        ({"attacks": 21}, "less than or equal to 20"),
    ],
)
def test_an_impossible_set_up_is_named(bert, why):
    with refused(why):
        replay(file_of(player(), foe() | bert))
