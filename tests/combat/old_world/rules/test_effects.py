"""The catalogue's effects and the lores' spells in an Old World fight."""

import pytest

from combat.old_world.rules import tactic
from combat.old_world.rules.game import ENGINE
from combat.old_world.rules.standing_orders import Orders
from combat.old_world.rules.visibility import players_view
from sheets.old_world.rules.effects import Effect
from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import FAIL, HIT, PASS, SKILLS, Table, duel, foe, player, wizard


def afflict(table, who, *faces, **entry):
    return table.gm("afflict", who, *faces, effects=[[{"name": "Ague", **entry}]])


def caster(lore, *others, magic=3, **more):
    return Table(player(magic=magic, skills=SKILLS, talents=[lore], **more), *others)


def test_an_effect_changes_chances_damage_and_armour_by_name():
    table = afflict(duel(), "anne", changes=[["ws", -10], ["all", -5], ["damage", 2]])
    afflict(table, "bert", changes=[["armour", 1], ["melee_against", 20]])
    assert table.chance(target="bert") == duel().chance(target="bert") + 5
    plain = duel().attack(HIT, 5).lost()
    assert table.attack(HIT, 5).lost() == plain + 1
    assert "−10 Ague −5 Ague +20 Ague" in table.log[0]


@pytest.mark.parametrize(
    ("bar", "do", "more"), [("move", "move", {"to": (4, 5)}), ("attack", "attack", {"target": "bert"})]
)
def test_an_effect_bars_actions(bar, do, more):
    with refused("An effect prevents that: Ague"):
        afflict(duel(), "anne", bars=[bar]).anne(do, **more)


def test_a_poison_recurs_at_the_start_of_a_turn_until_a_test_is_passed():
    table = afflict(
        duel(), "bert", FAIL, resist="t", lasts="9 rounds", every="1 rounds", test="t", damage="1d4", on_success="ends"
    )
    assert table.end_turn(FAIL, 3).lost() == 3
    assert table.end_turn().end_turn(PASS).effects() == []


def test_time_in_a_fight_comes_off_an_effect_that_outlasts_it():
    table = afflict(afflict(duel(), "bert", lasts="1 minutes"), "anne", lasts="6 rounds").next_round().gm("end_fight")
    assert ([each.rounds for each in table["bert"].effects], table["anne"].effects) == ([5], ())


def test_a_foes_wound_gives_its_effect_and_a_secret_one_rolls_and_shows_nothing():
    table = duel({"inflicts": [[{"name": "Venom", "resist": "t"}]]}).attack(HIT, 9, FAIL)
    assert [each.name.text for each in table["bert"].effects] == ["Venom"]
    sick = duel({"inflicts": [[{"name": "Pox", "resist": "t", "incubation": "1d6 days"}]]}).attack(HIT, 9)
    assert sick["bert"].caught
    assert players_view(sick.fight) == players_view(duel().attack(HIT, 9).fight)
    assert "incubates" not in [each.kind for each in ENGINE.players_events(sick.fight, sick.fight, sick.events)]


def test_a_stored_condition_is_read_as_an_effect():
    stored = ENGINE.fights.dump(duel().fight) | {"format": 1}
    stored["value"]["fighters"][0]["conditions"] = [{"name": "Drunk", "modifier": -10, "last_round": 3}]
    drunk = Effect("own", "fight", amount=-10, title="Drunk", last_round=3)
    assert ENGINE.fights.load(stored).fighters[0].effects == (drunk,)


def test_a_fire_ball_strikes_once_for_each_point_of_magic():
    table = caster("arcane-lore-fire", foe(), magic=2).anne(
        "cast", 6, 7, HIT, 4, HIT, 5, spell="fire-ball", target="bert", count=2
    )
    assert table.lost() == 4 + 5


def test_an_area_holds_friend_and_foe_and_each_resists_alone():
    others = foe(at=(10, 5)), foe("carl", (12, 5)), foe("dirk", (13, 5)), player("erna", (10, 6))
    table = caster("divine-lore-taal-and-rhya", *others)
    table.anne("cast", 6, 7, FAIL, PASS, FAIL, spell="thunderclap", target="bert", count=2)
    assert [table.effects(each) for each in ("bert", "carl", "dirk", "erna")] == [["stunned"], [], [], ["stunned"]]


def test_a_cone_spares_its_caster_and_those_beside_it():
    table = caster("arcane-lore-fire", foe(), foe("carl", (12, 6)), foe("dirk", (6, 9)))
    table.anne("cast", 8, 9, 10, HIT, 1, HIT, 1, spell="breathe-fire", target="bert", count=3)
    assert [table.lost(each) for each in ("anne", "bert", "carl", "dirk")] == [0, 6, 6, 0]


def test_a_blessing_reaches_the_allies_in_range():
    table = caster("divine-lore-myrmidia", foe(), player("erna", (5, 7)), player("fritz", (19, 5)))
    table.anne("cast", 4, 6, spell="skill-of-combat", count=2)
    assert [table[each].value("ws") - table[each].ws for each in ("anne", "erna", "fritz", "bert")] == [10, 10, 0, 0]


def test_a_counted_ingredient_is_used_up():
    table = wizard(supplies={"spell-ingredient": 1}).anne("cast", 2, spell="sounds", ingredient=True)
    with refused("none left: Spell ingredient"):
        table.anne("cast", 2, spell="sounds", ingredient=True)


def test_the_gm_chooses_a_critical_hit():
    table = duel().gm("critical", "bert", number=6, location="right_arm")
    assert (table.effects(), table["bert"].weapon, table.lost()) == (["arm", "bleeding"], None, 0)
    assert table.says("effect 6, chosen by the GM")


def test_a_mount_has_wounds_and_throws_its_rider_when_it_falls():
    table = duel(None, {"mount": {}, "mounted": True}).attack(HIT, 5, intent="mount")
    assert (table["bert"].mount_left, table.lost(), table["bert"].mounted) == (7, 0, True)
    table.gm("hurt", "bert", damage=10, roll=False, mount=True).end_turn()
    assert (table["bert"].mount_left, table["bert"].mounted, table["bert"].prone) == (0, False, True)
    with refused("no mount that still stands"):
        table.bert("stand").bert("mount")


@pytest.mark.parametrize(("toughness", "left"), [(True, 10), (False, 7)])
def test_the_gm_says_whether_a_mounts_toughness_counts(toughness, left):
    table = duel(None, {"mount": {}, "mounted": True})
    table.gm("hurt", "bert", damage=5, roll=False, mount=True, toughness=toughness)
    assert table["bert"].mount_left == left


def chosen(table, **orders):
    command = tactic.act(table.fight, table["anne"], Orders(**orders))
    return getattr(command, "spell", command.do)


def test_the_tactic_flees_only_when_it_is_told_to():
    assert [chosen(duel({"lost": 10}), nerve=each) == "disengage" for each in ("flee", "stand")] == [True, False]
    assert chosen(duel({"lost": 10}, {"at": (15, 5)}), nerve="flee") == "flee"


def test_the_tactic_heals():
    bleeding = player("erna", (4, 5), lost=12, effects=[{"kind": "bleeding", "until": "treated"}])
    assert chosen(Table(player(skills={"heal": 0}), foe(), bleeding)) == "heal"
    assert chosen(caster("divine-lore-shallya", foe(), bleeding)) == "cure-wounds"
    assert chosen(duel({"lost": 5, "supplies": {"healing-draught": 1}}, {"at": (15, 5)})) == "drink"


def test_the_tactic_casts_at_a_crowd_unless_a_friend_is_in_it_and_blesses_itself_out_of_melee():
    crowd = foe(at=(15, 5)), foe("carl", (16, 5)), foe("dirk", (15, 6)), foe("egon", (16, 6))
    assert chosen(caster("divine-lore-ulric", *crowd, magic=4)) in ("channel", "ice-storm")
    assert chosen(caster("divine-lore-ulric", *crowd, player("erna", (14, 5)), magic=4)) == "battle-fury"


@pytest.mark.parametrize("entry", [{"bars": ["attack"]}, {"changes": [["attacks", -1]]}])
def test_one_whom_an_effect_keeps_from_attacking_takes_no_free_attack(entry):
    assert afflict(duel(), "bert", **entry).anne("move", to=(2, 5)).chances == []


def test_one_whom_an_effect_keeps_from_moving_does_not_follow_a_push():
    with refused("cannot follow"):
        afflict(duel(), "anne", bars=["move"]).anne("manoeuvre", PASS, FAIL, target="bert", to=(7, 6), follow=True)
