import pytest

from combat.old_world.rules.commands import Changes, Join
from combat.old_world.rules.engine import HANDLERS, apply
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Recruit
from combat.old_world.rules.foes import STARTER_FOES
from combat.old_world.rules.labels import FIELDS
from combat.old_world.rules.narration import story
from combat.old_world.rules.roster import places_for
from common.dice import ListedDice
from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import COMMANDS, FAIL, HIT, MISS, Table, duel, foe, preparing

SHIELD = {"off_hand": "shield"}


def test_every_command_has_its_handler_and_every_override_its_label():
    with pytest.raises(ValueError, match="expected tags") as error:
        COMMANDS.read({"do": "sneeze"})
    assert all(f"'{do}'" in error.value.errors()[0]["msg"] for do in HANDLERS)
    assert error.value.errors()[0]["msg"].count("'") == 2 * len(HANDLERS) + 4
    assert set(Changes.__annotations__) == set(FIELDS)


def test_nobody_acts_before_the_start_or_after_the_end():
    with refused("has not begun"):
        preparing().anne("delay")
    with refused("is over"):
        duel().gm("end_fight").anne("aim")
    with refused("already begun"):
        duel().gm("start")


def test_the_start_rolls_nothing_and_asks_for_initiative_and_surprise():
    table = preparing().gm("start", surprised="foes")
    assert table.log == ["The fight begins.", "Taken by surprise: Foes."]
    assert [(each.initiative, each.must_notice) for each in table.fight.unready] == [(None, False), (None, True)]
    with refused("Nobody is on the side"):
        preparing().gm("start", surprised="wolves")


def test_a_fight_does_not_end_while_somebody_must_answer():
    with refused("bert has yet to answer"):
        duel({}, SHIELD).attack(HIT).gm("end_fight")


def test_an_override_is_told_field_by_field():
    table = duel().gm(
        "override", "bert", set={"ws": 55, "weapon": "spear", "prone": True, "talents": ["disarm"], "t": 30}
    )
    assert table.log == ["bert, override: Weapon Skill 40 → 55; Talents; Weapon Hand weapon → Spear; Prone no → yes."]


def test_an_override_can_give_back_an_action_and_move_him_in_the_order():
    table = duel().attack(MISS).anne("aim").gm("override", "anne", set={"halves": 1, "attacked": False})
    assert table.chance() == 50
    table.gm("override", "anne", set={"initiative": 1})
    assert (table.fight.order, table.end_turn().up, table.end_turn().up) == (("bert", "anne"), ["bert"], ["bert"])


def test_a_weapon_that_the_gm_puts_into_his_hand_is_his():
    table = duel({"arms": {"hand-weapon": 1}}).gm("override", "anne", set={"weapon": "bow"})
    assert table["anne"].arms == {"hand-weapon": 1, "bow": 1}
    with refused("takes both hands"):
        table.gm("override", "anne", set=SHIELD)


def test_new_armour_has_no_old_dents():
    table = duel({}, {"armour": 2, "effects": [{"kind": "dented", "location": "body"}]})
    assert table.gm("override", "bert", set={"armour": 1})["bert"].armour_at("body") == 1


def test_one_who_is_raised_where_another_stands_steps_aside():
    table = duel({}, {"dead": True}).anne("move", to=(6, 5)).gm("override", "bert", set={"dead": False})
    assert (table["anne"].at, table["bert"].at) == ((6, 5), (6, 4))


@pytest.mark.parametrize(
    ("faces", "how", "lost"),
    [([4], {}, 4), ([4], {"armour": False}, 6), ([4], {"toughness": False}, 7), ([], {"roll": False}, 0)],
)
def test_the_gm_deals_damage_with_or_without_a_die_and_soaking(faces, how, lost):
    assert duel({}, {"armour": 2}).gm("hurt", "bert", *faces, damage=5, **how).lost() == lost


def test_a_condition_counts_on_every_test_until_its_round_ends_or_it_is_lifted():
    table = duel().gm("add_condition", "anne", condition={"name": "Drunk", "modifier": -10, "last_round": 1})
    assert table.attack(MISS).says("(40 −10 Drunk)")
    assert table.next_round().chance() == 40
    table.gm("add_condition", "anne", condition={"name": "Blind", "modifier": -30})
    assert (table.next_round().chance(), table.gm("lift_condition", "anne", name="Blind").chance()) == (10, 40)


def test_an_ailment_from_the_sheet_counts_on_every_test():
    fever = {"amount": -10, "source": {"table": "rule", "text": "infected"}}
    assert duel({"ailments": [fever]}).chance() == 30


def test_the_gm_lays_on_and_lifts_any_effect():
    table = duel().gm("add_effect", "bert", effect={"kind": "knocked_out"})
    assert table["bert"].state == "unconscious"
    assert table.gm("lift_effect", "bert", effect={"kind": "knocked_out"}).says("back in the fight")


def test_house_rules_can_change_in_mid_fight():
    table = duel().gm("change_rules", settings={"feint_cost": "half"})
    assert table.log[1] == "A feint takes: a half action"
    assert table.anne("feint", FAIL, FAIL, target="bert")["anne"].halves == 1


def test_a_move_that_waits_stops_at_a_wall_painted_meanwhile_or_where_the_gm_puts_him():
    def waiting():
        return duel(SHIELD).anne("move", HIT, to=(2, 5))

    assert waiting().gm("paint", brush="walls", cells=[(3, 5)]).anne("take", 1)["anne"].at == (4, 5)
    assert waiting().gm("place", "anne", to=(9, 9)).anne("take", 1)["anne"].at == (9, 9)


def test_the_map_never_shrinks_past_a_fighter():
    with refused("off the map"):
        duel().gm("resize", width=5, height=5)


def test_a_crowd_is_numbered_placed_in_ranks_and_folded_in_the_log():
    cells = places_for(Fight(), "foes", 5)
    table = preparing(*(foe(f"g{n}", cell, name="Goblin") for n, cell in enumerate(cells)))
    assert [each.label for each in table.fight.fighters] == [f"Goblin {n}" for n in range(1, 6)]
    assert str(story(table.events).summary) == "Fighters join: 5."
    assert "(5)" in str(story(table.gm("start").gm("roll_for_foes", None, 4).events).summary)


@pytest.mark.parametrize("key", STARTER_FOES)
def test_every_listed_opponent_can_join_and_has_only_known_skills_and_talents(key):
    recruit = Recruit(**vars(STARTER_FOES[key].profile), id="new", side="foes", at=(9, 9))
    fight, _events = apply(duel().fight, Join(do="join", fighters=(recruit,)), ListedDice([5]))
    assert fight.fighter("new").wounds_left == STARTER_FOES[key].profile.wounds
    again = Table(foe(skills=recruit.skills, talents=recruit.talents))
    assert not again.says("no effect")


def test_an_orcs_first_blow_is_a_d10_and_five():
    orc = STARTER_FOES["orc"].profile
    assert duel({"weapon": orc.weapon, "s": orc.s, "talents": orc.talents}).attack(HIT, 5).lost() == 5 + 5 - 3
