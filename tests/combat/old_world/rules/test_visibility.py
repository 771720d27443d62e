from combat.old_world.rules.options import answers
from combat.old_world.rules.visibility import players_events, players_view
from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import FAIL, HIT, MISS, PASS, Table, duel, foe, player, preparing, told

MASKED = {"settings": {"hide_foe_numbers": True}}
LURKING = {"hidden": True, "initiative": None}


def heard(table, **how):
    return told(players_events(table.before, table.fight, table.events, **how))


def test_the_hidden_have_no_turn_and_nobody_waits_for_their_rolls():
    table = duel({}, LURKING).end_turn()
    assert (table.fight.round, table.up) == (2, ["anne"])
    assert [each.id for each in players_view(table.fight).fighters] == ["anne"]


def test_a_hidden_target_is_refused_as_one_who_does_not_exist():
    with refused("There is no fighter “bert”"):
        duel({}, LURKING).attack(HIT)


def test_the_hidden_neither_outnumber_nor_take_free_attacks():
    assert duel({}, LURKING).anne("move", to=(2, 5)).chances == []
    assert duel({}, {}, foe("carl", (4, 5), **LURKING)).end_turn().chance("bert") == 40


def test_walking_into_the_hidden_stops_the_move_and_reveals_him():
    table = duel({}, LURKING | {"at": (8, 5)}).anne("move", to=(9, 5))
    assert (table["anne"].at, heard(table)[1:]) == ((7, 5), ["anne is stopped short.", "bert comes into sight!"])
    assert [each.id for each in table.fight.unready] == ["bert"]


def test_pushing_a_foe_into_the_hidden_reveals_him():
    table = duel({}, {}, foe("carl", (7, 5), **LURKING)).anne("manoeuvre", PASS, FAIL, target="bert", to=(7, 5))
    assert (table["bert"].at, table["carl"].hidden) == ((6, 5), False)


def test_a_band_springs_on_one_die_and_acts_this_round_even_if_its_place_has_gone_by():
    band = [foe(f"g{n}", (9, n), name="Goblin", ag=60, **LURKING) for n in (1, 2)]
    table = Table(player()).gm("join", fighters=band)
    assert heard(table) == []
    assert heard(table.gm("reveal_band", "g1", 5))[:2] == ["Goblin 1 comes into sight!", "Goblin 2 comes into sight!"]
    assert (table.end_turn().up, table.fight.round) == (["g1"], 1)


def test_an_ambush_can_be_sprung_with_the_start():
    assert not preparing(player(), foe(hidden=True)).gm("start", surprised="players", spring=True)["bert"].hidden


def test_hiding_one_of_a_band_before_the_start_leaves_no_gap_in_its_numbers():
    table = preparing(*(foe(f"g{n}", (9, n), name="Goblin") for n in (1, 2, 3))).gm("hide", "g2")
    assert [each.label for each in table.fight.seen] == ["Goblin 1", "Goblin 2"]


def test_nobody_is_hidden_in_the_middle_of_a_blow_and_a_player_never():
    with refused("middle of a blow"):
        duel({}, {"off_hand": "shield"}).attack(HIT).gm("hide", "bert")
    with refused("cannot be hidden"):
        duel().gm("hide", "anne")


def test_the_hidden_spend_fate_unasked_and_their_effects_wear_off_unheard():
    table = duel({}, LURKING | {"fate": 1}).gm("kill", "bert")
    assert (table.asks, table["bert"].state, heard(table)) == (None, "unconscious", [])
    table = duel({}, LURKING | {"effects": [{"kind": "mute", "until": "rounds", "rounds": 1}]}).end_turn()
    assert (table.effects(), heard(table)) == ([], ["anne ends the turn.", "Round 2", "anne has the turn."])


def test_a_masked_foe_is_only_unhurt_or_hurt_however_badly():
    lefts = [players_view(duel({}, {"lost": lost}, **MASKED).fight).fighter("bert").wounds_left for lost in (0, 8, 9)]
    assert lefts == [2, 1, 1]


def test_players_hear_that_a_masked_foe_is_wounded_but_not_by_how_much():
    assert heard(duel(**MASKED).attack(HIT, 5)) == [
        "anne attacks bert (Hand weapon): hit. d100 37 ≤ 40",
        "bert is wounded (body).",
    ]


def test_a_masked_foes_blow_shows_its_total_and_what_was_soaked():
    assert heard(duel({}, {"s": 50}, **MASKED).riposte(HIT, 5)) == [
        "bert attacks anne (Hand weapon): hit.",
        "anne is struck (body). Wounds 12 → 5. +10 damage −3 Toughness Bonus = 7",
    ]


def test_a_waiting_blow_does_not_carry_its_roll_to_the_players_and_they_can_still_answer_it():
    view = players_view(duel({"off_hand": "shield"}, {"ws": 77}, **MASKED).riposte(HIT).fight)
    assert "77" not in repr(view)
    assert [(str(each.label), each.chance) for each in answers(view)] == [("Parry", 50), ("Take the blow", None)]


def test_only_a_players_own_failure_is_in_the_players_fight():
    assert players_view(duel({"fortune": 1}).attack(MISS).fight).prompt.roll.face == MISS
    assert players_view(duel({}, {"fortune": 1}).riposte(MISS).fight).prompt.roll is None


def test_a_secret_roll_gives_its_outcome_and_a_secret_skill_test_nothing():
    assert heard(duel().riposte(MISS), secret_roll=True) == ["bert attacks anne (Hand weapon): miss."]
    assert heard(duel().bert("use_skill", PASS, test="search", halves=0), secret_roll=True) == []
