import pytest

from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import DODGE, FAIL, HIT, MISS, PASS, duel, foe, player, trained

GROUPS = ["gunpowder", "engineer", "crossbow", "longbow", "entangling", "throwing"]


def shooter(weapon="bow", cells=4, bert=None, *others, talents=(), anne=None, **more):
    talents = [*(trained(group)[0] for group in GROUPS), *talents]
    return duel(
        {"weapon": weapon, "talents": talents} | (anne or {}), {"at": (5 + cells, 5)} | (bert or {}), *others, **more
    )


def test_a_shot_uses_ballistic_skill_and_the_weapons_own_damage_and_cannot_be_stopped():
    table = shooter(bert={"skills": DODGE, "fortune": 1}, anne={"bs": 55, "s": 60}).attack(HIT, 5)
    assert (table.chances, table.lost()) == ([55], 5)


@pytest.mark.parametrize(("cells", "chance"), [(8, 40), (9, 20), (16, 20)])
def test_long_range_costs_twenty(cells, chance):
    assert shooter("shortbow", cells).chance() == chance


def test_extreme_range_needs_an_aim_costs_thirty_and_ends_at_twice_the_long():
    with refused("needs an Aim"):
        shooter("shortbow", 17).attack(MISS)
    assert shooter("shortbow", 32).anne("aim").chance() == 20
    with refused("out of range: 66 yards"):
        shooter("shortbow", 33).anne("aim").attack(MISS)
    with refused("out of range"):
        shooter("throwing-axe", 5).anne("aim").attack(MISS)


def test_a_sharpshooters_aim_gives_twenty_to_a_shot_only():
    assert shooter(talents=["sharpshooter"]).anne("aim").chance() == 60
    assert duel({"talents": ["sharpshooter"]}).anne("aim").chance() == 50


def test_only_a_wall_blocks_a_shot():
    assert shooter("bow", 4, {}, foe("carl", (7, 5))).chance() == 40
    with refused("A wall hides bert"):
        shooter(map={"walls": [(7, 5)]}).attack(MISS)


def test_shooting_into_a_melee_costs_twenty():
    assert shooter("bow", 4, {}, player("cara", (10, 5), initiative=1)).chance() == 20


def test_only_a_pistol_can_be_fired_in_melee():
    with refused("only a pistol"):
        shooter("bow", 4, {}, foe("carl", (4, 5))).attack(MISS)
    assert (shooter("pistol", 1).chance(), shooter("crossbow-pistol", 1).chance()) == (40, 40)


def test_a_shield_hinders_shots_at_a_bearer_who_is_aware():
    table = shooter(bert={"off_hand": "shield"})
    assert [table.chance(ticks=ticks) for ticks in ([], ["unseen"], ["unaware"])] == [30, 40, 70]


@pytest.mark.parametrize("do", ["all_out_attack", "guarded_attack", "charge"])
def test_a_shot_is_never_all_out_guarded_or_a_charge(do):
    with refused("takes a melee blow"):
        shooter().attack(MISS, do=do)


def test_a_weapon_starts_loaded_and_must_then_be_reloaded():
    with refused("needs no reloading"):
        shooter().anne("reload")
    table = shooter().attack(MISS).next_round()
    with refused("must be reloaded"):
        table.attack(MISS)
    assert table.anne("reload").attack(HIT, 5).lost() == 5


def halves_spent_reloading(table):
    spent = 0
    while table["anne"].fired:
        spent += table.next_round()["anne"].halves - table.anne("reload")["anne"].halves
    return spent


@pytest.mark.parametrize(
    ("weapon", "talents", "halves"),
    [
        ("bow", [], 1),
        ("crossbow", [], 2),
        ("pistol", [], 4),
        ("bow", ["rapid-reload"], 0),
        ("crossbow", ["rapid-reload", "master-gunner"], 1),
        ("pistol", ["master-gunner"], 3),
        ("pistol", ["rapid-reload", "master-gunner"], 2),
    ],
)
def test_reloading_takes_the_weapons_time_less_his_talents(weapon, talents, halves):
    assert halves_spent_reloading(shooter(weapon, talents=talents).attack(MISS)) == halves


def test_reloading_keeps_its_progress_through_turns_and_a_change_of_weapons():
    table = shooter("crossbow").attack(MISS).anne("reload").next_round()
    table.anne("ready", weapon="dagger").anne("ready", weapon="crossbow")
    assert halves_spent_reloading(table) == 1


def test_a_swift_attack_shoots_only_if_reloading_is_free():
    with refused("reloading is free"):
        shooter(anne={"attacks": 2}).attack(MISS, do="swift_attack")
    table = shooter(talents=["rapid-reload"], anne={"attacks": 2}).attack(HIT, 1, HIT, 2, do="swift_attack")
    assert table.lost() == 3


def test_a_repeater_fires_its_magazine_and_then_takes_long_to_fill():
    table = shooter("repeater-crossbow", anne={"attacks": 6}).attack(*[MISS] * 6, do="swift_attack")
    assert len(table.next_round().attack(*[MISS] * 4, do="swift_attack").chances) == 4
    assert halves_spent_reloading(table) == 8


def test_a_pistol_in_each_hand_gives_two_shots():
    table = shooter("pistol", anne={"off_hand": "pistol"}).attack(MISS).next_round().attack(MISS)
    with refused("must be reloaded"):
        table.next_round().attack(MISS)


def test_a_shot_uses_its_ammunition_and_with_none_there_is_no_shot():
    table = shooter("pistol", anne={"supplies": {"ball": 3, "powder": 1}}).attack(MISS)
    assert table["anne"].supplies == {"ball": 2}
    with refused("has none left"):
        table.anne("reload")
    with refused("has none left"):
        shooter(anne={"supplies": {}}).attack(MISS)


def test_each_fired_arrow_has_an_even_chance_of_being_found():
    table = shooter(talents=["rapid-reload"], anne={"supplies": {"arrow": 5}, "attacks": 3})
    table.attack(MISS, MISS, MISS, do="swift_attack").gm("end_fight", None, 5, 6, 1)
    assert table["anne"].supplies == {"arrow": 4}


def test_a_thrown_weapon_leaves_his_hand_and_is_picked_up_after_the_fight():
    table = shooter("javelin", anne={"arms": {"javelin": 2}}).attack(HIT, 5)
    assert (table.lost(), table["anne"].arms) == (4, {"javelin": 1})
    table.anne("reload").next_round().attack(MISS)
    assert (table["anne"].weapon, table["anne"].arms) == (None, {})
    assert table.gm("end_fight")["anne"].arms == {"javelin": 2}


def test_a_spear_is_thrown_only_when_he_says_so_and_is_then_not_there_to_parry_with():
    with refused("out of reach"):
        shooter("spear").attack(MISS)
    assert shooter("spear-thrown").attack(HIT, 5).lost() == 5
    table = shooter("spear", anne={"fortune": 1}).attack(HIT, 1, throw=True).end_turn().bert("move", to=(6, 5))
    assert table.riposte(HIT, 5).lost("anne") == 5
    with refused("not made for throwing"):
        shooter("hand-weapon").attack(MISS, throw=True)


@pytest.mark.parametrize(
    ("weapon", "talents", "armour", "lost"),
    [
        ("longbow", [], 2, 4),
        ("longbow", [], 0, 5),
        ("bow", ["sure-shot"], 2, 4),
        ("longbow", ["sure-shot"], 2, 5),
        ("longbow", ["sure-shot"], 1, 5),
        ("bow", ["mighty-shot"], 0, 6),
    ],
)
def test_armour_piercing_and_sure_shot_each_ignore_a_point_and_mighty_shot_adds_one(weapon, talents, armour, lost):
    assert shooter(weapon, bert={"armour": armour}, talents=talents).attack(HIT, 5).lost() == lost


@pytest.mark.parametrize(("weapon", "face"), [("pistol", 96), ("pistol", 99), ("repeater-pistol", 98)])
def test_an_unreliable_or_experimental_weapon_jams(weapon, face):
    table = shooter(weapon, anne={"bs": 100}).attack(face)
    with refused("jammed"):
        table.next_round().attack(MISS)
    assert table.gm("override", "anne", set={"loaded": True}).chance() == 100


@pytest.mark.parametrize(("weapon", "face", "lost"), [("pistol", 100, 3), ("repeater-pistol", 99, 7)])
def test_or_it_bursts_is_lost_and_hurts_its_user(weapon, face, lost):
    table = shooter(weapon, anne={"arms": {weapon: 1}}).attack(face, 2)
    assert (table.lost("anne"), table["anne"].weapon, table["anne"].arms) == (lost, None, {})


def test_a_bow_never_jams_and_a_reroll_undoes_a_misfire():
    assert shooter().attack(100)["anne"].weapon == "bow"
    assert shooter("pistol", anne={"fortune": 1}).attack(100).anne("reroll", MISS)["anne"].weapon == "pistol"


def test_shrapnel_needs_no_test_and_hits_all_in_its_line_who_fail_agility():
    others = player("cara", (7, 5), initiative=1), foe("carl", (21, 5)), foe("dirk", (22, 5)), foe("egon", (9, 7))
    table = shooter("blunderbuss", 4, {}, *others).attack(50, FAIL, HIT, 2, PASS, FAIL, HIT, 6)
    assert table.chances == [30, 30, 30]
    assert [table.lost(each) for each in ("cara", "bert", "carl", "dirk", "egon")] == [2, 0, 6, 0, 0]


def test_a_wall_stops_shrapnel_and_a_misfire_spoils_it():
    assert shooter("blunderbuss", 4, {}, foe("carl", (12, 5)), map={"walls": [(11, 5)]}).attack(50, PASS).chances == [
        30
    ]
    assert shooter("blunderbuss").attack(97)["anne"].jammed == ("blunderbuss",)


def test_a_snare_holds_one_who_fails_agility_until_he_breaks_free():
    table = shooter("lasso", bert={"s": 45}).attack(HIT, FAIL)
    assert (table.lost(), table.effects()) == (0, ["snared"])
    with refused("only try to break free"):
        table.anne("reload").end_turn().bert("aim")
    assert table.bert("break_free", 46).end_turn().chance() == 60
    assert table.end_turn().bert("break_free", 45).effects() == []
    assert shooter("lasso").attack(HIT, PASS).effects() == []


def test_a_bola_wounds_as_it_snares():
    table = shooter("bola").attack(HIT, 5, FAIL)
    assert (table.lost(), table.effects()) == (3, ["snared"])
