from combat.old_world.rules import options
from combat.old_world.rules.commands import Strike
from combat.old_world.rules.preview import preview_option
from combat.old_world.rules.routes import reachable
from combat.old_world.rules.visibility import players_view
from tests.support.old_world.rules import DODGE, HIT, MISS, duel, foe, trained, wizard


def shown(found):
    return [f"{each.label}" + ("" if each.chance is None else f" {each.chance}%") for each in found if each.allowed]


def panel(table):
    return shown(options.likeliest(table.fight, table["anne"], table["bert"]))


def test_next_to_a_foe_the_likeliest_is_to_aim_and_attack():
    assert panel(duel()) == ["Aim + Attack 50%", "Attack 40%", "All-out attack 60%"]
    assert panel(duel({"attacks": 2}))[0] == "Swift attack 40%"


def test_further_off_it_is_to_charge_or_step_up_and_beyond_that_to_run():
    assert panel(duel({}, {"at": (9, 5)}))[:2] == ["Charge 50%", "Move + Attack 40%"]
    table = duel({}, {"at": (30, 5)})
    assert [each.command.to for each in options.likeliest(table.fight, table["anne"], table["bert"])[:2]] == [
        (17, 5),
        (9, 5),
    ]


def test_an_archer_reloads_and_shoots_and_a_wizard_channels_and_casts():
    assert panel(duel({"weapon": "bow"}, {"at": (9, 5)}).attack(MISS).next_round())[0] == "Reload + Attack 40%"
    assert panel(wizard(magic=1))[0] == "Channel + Magic Dart 60%"


def test_after_his_attack_he_is_offered_a_stance_and_the_end_of_his_turn():
    assert panel(duel().attack(MISS)) == ["Parrying stance", "End turn"]


def test_an_option_tells_its_cost_its_damage_and_its_sum():
    table = duel({"weapon": "great-weapon", "talents": trained("two-handed"), "s": 41})
    option = options.strikes(table.fight, table["anne"], table["bert"])[0]
    assert (option.halves, str(option.damage), str(option.odds.working)) == (
        2,
        "the better of two d10 +4",
        "40 +10 aim = 50",
    )


def test_an_opposed_test_shows_the_chance_of_winning_it_unless_the_foes_figures_are_hidden():
    # She passes 40 times in 100. He then fails 60 times, and passes by fewer degrees 0, 10, 20 or 30.
    assert duel().chance(do="feint") == (60 + 70 + 80 + 90) / 10
    assert duel().anne("delay").bert("delay").chance(do="contest") == 50
    table = duel(settings={"hide_foe_numbers": True})
    table.fight = players_view(table.fight)
    assert table.chance(do="feint") is None


def test_a_barred_option_says_why():
    table = duel().anne("aim")
    reasons = {
        str(each.label): str(each.why_not) for each in options.strikes(table.fight, table["anne"], table["bert"])
    }
    assert reasons["All-out attack"] == "That takes a full action, and anne has only a half left."


def test_a_charge_shows_its_own_chance_and_whom_it_provokes():
    table = duel({}, {"at": (10, 5)}, foe("carl", (4, 5), ws=11))
    [charge] = [
        each for each in options.strikes(table.fight, table["anne"], table["bert"]) if each.command.do == "charge"
    ]
    assert (charge.chance, charge.provokes) == (50, ("carl",))


def test_a_way_shows_its_free_attacks_before_he_commits():
    table = duel()
    assert reachable(table.fight, table["anne"], "move")[2, 5].threats == (("bert", 3),)
    assert reachable(table.fight, table["anne"], "disengage")[2, 5].threats == ()


def test_free_defences_come_first_and_fortune_is_offered_only_where_it_buys_something():
    assert shown(options.answers(duel({}, {"skills": DODGE, "fortune": 1}).attack(HIT).fight)) == [
        "Dodge 30%",
        "Parry (for Fortune) 40%",
        "Take the blow",
    ]
    assert shown(options.answers(duel({"fortune": 1}).attack(MISS).fight)) == ["Reroll 40%", "Let it stand"]


def test_tricks_are_those_that_he_has_the_means_for():
    table = duel({"weapon": "spear", "talents": ["disarm"]})
    assert shown(options.tricks(table.fight, table["anne"], table["bert"])) == [
        "Disarm 40%",
        "Attack (unarmed) 40%",
        "Grapple 40%",
    ]


def test_he_is_offered_each_sensible_way_to_fill_his_hands():
    table = duel({"arms": {"hand-weapon": 1, "shield": 1, "bow": 1}})
    assert [each for each in shown(options.deeds(table.fight, table["anne"])) if "Ready" in each] == [
        "Ready (Hand weapon, Shield)",
        "Ready (Bow)",
        "Ready (empty hands)",
    ]


def test_the_damage_against_the_helpless_shows_both_dice():
    table = duel(None, {"effects": [{"kind": "helpless"}]})
    assert str(preview_option(table.fight, Strike(do="attack", by="anne", target="bert")).damage) == "d10 + d10 +3"
