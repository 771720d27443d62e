"""Anne and Bert have Health 8, Melee 5 and a sword, which deals 3."""

import pytest
from icepool import d

from combat.la_rochelle.rules.engine import apply
from combat.la_rochelle.rules.outcomes import chart_of
from combat.la_rochelle.rules.standing_orders import Orders, answer
from combat.la_rochelle.rules.visibility import players_view
from tests.combat.odds.sampling import SeededDice, assert_agree
from tests.support.la_rochelle.rules import COMMANDS, HIT, MISS, Table, foe, player, refused

LUNGE = {"do": "lunge", "by": "anne", "target": "bert"}


def chart(fight, command=LUNGE, **more):
    return chart_of(fight, (COMMANDS.read(command | more),))


def assumed(found):
    return " ".join(map(str, found.assumes))


@pytest.mark.parametrize("armour", [0, 3])
@pytest.mark.parametrize(
    ("zone", "aim", "guard", "damage"), [("body", 0, 0, 3), ("weapon_arm", -3, 0, 3), ("head", 0, -2, 6)]
)
@pytest.mark.parametrize(("off_hand", "shield"), [(None, 0), ("shield", -2)])
def test_a_lunge_has_the_outcomes_that_icepool_gives(zone, aim, guard, damage, armour, off_hand, shield):
    dealt = damage - armour

    def end(hits, blocks):
        return ("miss", 0) if not hits else ("stopped", 0) if blocks and dealt else ("damage", dealt)

    hits, blocks = d(10) + aim <= 6, d(10) + guard + shield <= 4
    ends = hits.map(end, blocks, star=False)
    found = chart(Table(player(melee=6), foe(melee=4, health=3, armour=armour, off_hand=off_hand)).fight, zone=zone)
    assert found.ends == pytest.approx({each: ends.probability(each) for each in ends})
    landed = ends.probability(("damage", dealt))
    countered = 0 if zone == "head" else (~hits & (d(10) <= 4)).probability(True)
    risks = [found.risks.get(each, 0) for each in ("fells", "kills", "countered")]
    assert risks == pytest.approx([landed * (dealt >= 3), landed * (dealt > 3), countered])


def test_the_chart_says_how_the_defender_is_taken_to_answer():
    assert assumed(chart(Table(player(), foe(off_hand="shield")).fight)) == (
        "bert blocks a hit with the shield (70%). bert answers a miss with a counterattack (50%)."
    )
    assert assumed(chart(Table().fight, behind=True)) == "bert makes no defence."


def test_a_counterattack_may_fell_and_a_block_may_break_the_shield():
    found = chart(Table(player(health=3), foe(off_hand="shield", shield=2)).fight)
    assert found.risks == pytest.approx({"countered": 0.25, "counter_fells": 0.25, "shield_breaks": 0.35})


def test_a_blow_at_the_horse_fells_the_horse():
    found = chart(Table(player(), foe(horse={"health": 3}, weapon="fists")).fight, zone="horse")
    assert (found.damage, found.risks["fells"]) == (pytest.approx({3: 0.9}), pytest.approx(0.9))


def test_hits_that_wait_are_left_out_of_an_attack_and_counted_in_a_defence():
    table = Table(player(), player("cleo", (6, 4)), foe(health=5))
    alone = chart(table.fight)
    table.lunge("cleo", "bert", HIT, zone="head")
    assert (chart(table.fight).ends, "waiting already" in assumed(chart(table.fight))) == (alone.ends, True)
    table.lunge("anne", "bert", HIT)
    block = chart(table.fight, {"do": "weapon_block", "by": "bert", "against": "cleo"})
    assert block.ends == pytest.approx({("stopped", 3): 0.7, ("damage", 9): 0.3})
    assert block.risks == pytest.approx({"fells": 0.3, "kills": 0.3})
    assert chart(table.fight, {"do": "take", "by": "bert"}).ends == {("damage", 9): 1}


def test_a_counterattack_costs_the_block_of_a_hit_that_waits():
    table = Table(player(armour=1), player("cleo", (6, 4)), foe())
    table.lunge("cleo", "bert", HIT)
    table.lunge("anne", "bert", MISS)
    found = chart(table.fight, {"do": "counter", "by": "bert", "against": "anne"})
    assert found.ends == {("damage", 2): 0.5, ("miss", 0): 0.5}
    assert [(str(text), its) for text, its in found.costs] == [("The hits that wait land unblocked, for 3", 1)]


def test_hidden_numbers_leave_no_trace_in_a_players_chart():
    weak, strong = (
        chart(players_view(Table(player(), foe(off_hand="shield", **its), settings={"hide_foe_numbers": True}).fight))
        for its in ({"health": 1, "melee": 1, "shield": 1}, {"health": 9, "melee": 9, "armour": 2})
    )
    assert weak == strong
    assert (weak.ends, weak.risks, weak.before_armour) == ({("damage", 3): 0.5, ("miss", 0): 0.5}, {}, True)


def test_what_cannot_be_done_is_refused_and_what_strikes_no_blow_has_no_chart():
    with refused("Out of reach"):
        chart(Table(player(), foe(at=(9, 9))).fight)
    assert chart(Table().fight, {"do": "end_turn", "by": "anne"}) is None


def test_simulated_blows_agree_with_the_exact_odds():
    fight, dice, runs = Table(player(health=2), foe(health=2, armour=1, off_hand="shield")).fight, SeededDice(1), []
    for _ in range(3000):
        after, _events = apply(fight, COMMANDS.read(LUNGE), dice)
        hit = bool(after.hits_on(after.fighter("bert")))
        after, _events = apply(after, answer(after, after.fighter("bert"), Orders(), now=True), dice)
        anne, bert = after.fighters
        end = ("damage", 2 - bert.health) if bert.health < 2 else ("stopped" if hit else "miss", 0)
        runs.append([end, *["fells"] * (bert.health <= 0), *["countered", "counter_fells"] * (anne.health < 0)])
    found = chart(fight)
    assert_agree(found.ends | found.risks, runs)
