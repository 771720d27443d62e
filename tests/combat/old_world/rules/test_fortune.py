import pytest

from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import FAIL, HIT, MISS, PASS, duel, foe

LUCKY = {"fortune": 2}
DOOMED = {"wounds": 0, "fate": 2}


def test_a_failed_test_is_rerolled_once_at_the_same_target():
    table = duel(LUCKY).anne("aim").attack(MISS)
    assert table.asks == ("anne", "reroll")
    assert (table.anne("reroll", MISS).chances, table["anne"].fortune, table.asks) == ([50], 1, None)
    with refused("no failed test"):
        table.anne("reroll", HIT)


def test_the_second_roll_alone_says_where_the_blow_lands():
    assert duel(LUCKY, {"armour": {"head": 3}}).attack(77).anne("reroll", 10, 5).lost() == 2


def test_there_is_no_reroll_of_a_pass_or_without_fortune():
    with refused("no failed test"):
        duel(LUCKY).attack(HIT, 5).anne("reroll", HIT)
    with refused("no failed test"):
        duel().attack(MISS).anne("reroll", HIT)


def test_a_failure_holds_back_the_next_blow_until_he_lets_it_stand():
    table = duel(LUCKY | {"attacks": 2}).attack(MISS, do="swift_attack")
    assert (table.anne("let_stand", HIT, 5).lost(), table["anne"].fortune) == (5, 2)


def test_doing_something_else_lets_his_own_failure_stand():
    assert duel(LUCKY).attack(MISS).end_turn().up == ["bert"]


def test_nobody_else_can_take_his_chance_away():
    table = duel({}, LUCKY).anne("move", MISS, to=(2, 5))
    with refused("bert has yet to say"):
        table.anne("end_turn")
    assert table.gm("override", "anne", set={"ws": 50}).asks == ("bert", "reroll")
    assert table.bert("let_stand")["anne"].at == (2, 5)


def test_a_failed_defence_holds_the_blow_for_a_reroll():
    def failed():
        return duel({}, LUCKY | {"off_hand": "shield"}).attack(HIT).bert("parry", FAIL)

    assert failed().fight.prompt.attack.by == "anne"
    assert failed().bert("reroll", 50).lost() == 0
    assert failed().bert("reroll", FAIL, 5).lost() == 5
    assert failed().bert("take", 5).lost() == 5


def test_a_parry_bought_with_his_last_point_cannot_be_rerolled():
    assert duel({}, {"fortune": 1}).attack(HIT).bert("parry", FAIL, 5, fortune=True).lost() == 5


def test_a_failed_fury_can_be_rerolled_and_holds_back_the_damage():
    table = duel(LUCKY, {"wounds": 30}).attack(HIT, 10, FAIL)
    assert table.lost() == 0
    assert table.anne("reroll", PASS, 4).lost() == 14


def test_in_an_opposed_test_both_roll_and_then_the_actor_is_asked_first():
    table = duel(LUCKY, LUCKY).anne("feint", FAIL, FAIL, target="bert")
    assert table.asks == ("anne", "reroll")
    assert table.anne("reroll", 30).asks == ("bert", "reroll")
    assert table.bert("reroll", 5)["anne"].feinted == ""


def test_one_who_resists_is_not_asked_when_the_actor_has_failed():
    assert duel({}, LUCKY).anne("feint", FAIL, FAIL, target="bert").asks is None


def test_one_who_would_die_is_asked_about_fate_and_the_fight_waits():
    table = duel({}, DOOMED).attack(HIT, 9, 1)
    assert (table.asks, table["bert"].state) == (("bert", "fate"), "up")
    with refused("whether to spend Fate"):
        table.anne("end_turn")
    assert (table.bert("die")["bert"].state, table["bert"].fate) == ("dead", 2)


def test_fate_leaves_him_alive_and_out_of_the_fight():
    table = duel({"attacks": 2}, DOOMED).attack(HIT, 9, 1, do="swift_attack").bert("spend_fate")
    assert (table["bert"].state, table["bert"].fate) == ("unconscious", 1)
    with refused("out of the fight"):
        table.end_turn().attack(HIT)


@pytest.mark.parametrize(
    "death",
    [
        lambda table: table.gm("kill", "bert"),
        lambda table: table.gm("fall", "bert", 5, 1, yards=30),
        lambda table: table.gm("hurt", "bert", 5, 1, damage=9),
        lambda table: table.gm("add_effect", "bert", effect={"kind": "bleeding"}).end_turn(20),
    ],
)
def test_fate_is_offered_before_any_death(death):
    table = death(duel({}, DOOMED, foe("carl", (9, 9), initiative=1)))
    assert table.asks == ("bert", "fate")
    assert "bleeding" not in table.bert("spend_fate").effects()


def test_fate_is_spent_on_nothing_else():
    with refused("only to escape death"):
        duel({"fate": 1}).anne("spend_fate")


def test_a_question_lapses_when_the_gm_takes_away_its_point_or_its_fighter():
    assert duel(LUCKY).attack(MISS).gm("override", "anne", set={"fortune": 0}).asks is None
    assert duel(LUCKY).attack(MISS).gm("remove", "bert").asks is None
    assert duel({}, DOOMED).gm("kill", "bert").gm("override", "bert", set={"fate": 0})["bert"].dead
    assert duel({}, LUCKY).attack(HIT).gm("remove", "anne").up == ["bert"]
