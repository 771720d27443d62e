"""Anne and Bert have WS 40 and a hand weapon, and a blow takes as many Wounds as its d10 shows, less armour."""

import os

import pytest
from icepool import Die, d, highest
from icepool import map as mapped

from combat.old_world.rules.engine import apply
from combat.old_world.rules.options import options
from combat.old_world.rules.outcomes import chart_of, target_of
from combat.old_world.rules.standing_orders import Orders, answer
from combat.old_world.rules.visibility import players_view
from sheets.old_world.rules.effects import TABLE
from tests.combat.odds.sampling import SeededDice, assert_agree
from tests.support.la_rochelle.rules import refused
from tests.support.old_world.random_fights import random_fight
from tests.support.old_world.rules import BODY, COMMANDS, DODGE, FAIL, duel, foe, trained

ATTACK = {"do": "attack", "by": "anne", "target": "bert"}
ARMOUR = {"head": 0, "arms": 1, "body": 3, "legs": 2}
GREAT = {"weapon": "great-weapon", "talents": trained("two-handed")}
PISTOL = {"weapon": "pistol", "talents": trained("gunpowder")}
WIZARD = {
    "magic": 2,
    "skills": {"channelling": 0, "speak-arcane-language-magick": 0},
    "talents": ["petty-magic-arcane"],
}
HIDDEN = {"hide_foe_numbers": True}
# More than Fury's last die can account for.
CUT_OFF = 2e-5


def chart(fight, command=ATTACK, **more):
    return chart_of(fight, (COMMANDS.read(command | more),))


def assumed(found):
    return " ".join(map(str, found.assumes))


def armour_for(face):
    place = int(f"{face % 100:02}"[::-1]) or 100
    return ARMOUR["head" if place <= 15 else "arms" if place <= 55 else "body" if place <= 80 else "legs"]


def blow(skill, die, defence):
    """The damage after armour; −2 for a miss and −1 for a blow that is stopped."""
    dealt = die.map({10: 10 + (d(100) <= skill).if_else(d(10).explode(depth=6), 0)})
    lands = d(100).map(lambda face: (dealt - armour_for(face)).clip(0) if face <= skill else -2)
    return mapped(lambda damage, stops: -1 if stops and damage >= 0 else damage, lands, d(100) <= defence)


def ends_of(damage, left):
    def end(total):
        return {-2: ("miss", 0), -1: ("stopped", 0)}.get(
            total, ("critical", left) if total > left else ("damage", total)
        )

    ends = damage.map(end)
    return pytest.approx({each: ends.probability(each) for each in ends}, abs=CUT_OFF)


def kills(damage, left, deadly):
    def number(total, row):
        return TABLE.lookup[row - 1][min(10, total - left) - 1] if total > left else 0

    return float((mapped(number, damage, d(10)) >= deadly).probability(True))


@pytest.mark.parametrize("lost", [0, 9, 12])
@pytest.mark.parametrize(("fate", "deadly"), [(0, 6), (1, 9)])
@pytest.mark.parametrize(("arms", "die", "dodge"), [({}, d(10), 30), (GREAT, highest(d(10), d(10)), 40)])
def test_a_blow_has_the_outcomes_that_icepool_gives(arms, die, dodge, fate, deadly, lost):
    found = chart(duel(arms, {"armour": ARMOUR, "skills": DODGE, "fate": fate, "lost": lost}).fight)
    damage = blow(40, die, dodge)
    assert found.ends == ends_of(damage, 12 - lost)
    assert found.risks["kills"] == pytest.approx(kills(damage, 12 - lost, deadly), abs=CUT_OFF)
    assert f"bert dodges ({dodge}%). Nobody spends Fortune." in assumed(found)


def test_the_blows_of_a_swift_attack_add_up_and_only_the_first_hit_is_parried():
    def both(first, second):
        if first == -2:
            return blow(40, d(10), 50)
        return max(first, second) if min(first, second) < 0 else first + second

    found = chart(duel({"attacks": 2}, {"armour": ARMOUR, "off_hand": "shield"}).fight, do="swift_attack")
    assert found.ends == ends_of(mapped(both, blow(40, d(10), 50), blow(40, d(10), 0)), 12)
    assert not found.at_least


def test_the_chart_owns_up_to_blows_that_it_does_not_follow():
    found = chart(duel({"attacks": 2}, {"fate": 1}).fight, do="swift_attack")
    assert (found.at_least, "Blows after a critical hit are not counted." in assumed(found)) == (True, True)
    found = chart(duel({"attacks": 9}).fight, do="swift_attack")
    assert (found.chance_of("miss"), "Only the first 5 blows" in assumed(found)) == (pytest.approx(0.6**5), True)


def test_a_disarm_is_an_opposed_test_of_agility():
    degrees = d(100).map(lambda face: (30 - face) // 10 if face <= 30 else -1)
    found = chart(duel({"talents": ["disarm"]}).fight, intent="disarm")
    assert found.risks == pytest.approx({"works": 0.4 * (degrees > degrees).probability(True)})


def test_a_gun_may_jam_or_burst():
    found = chart(duel(PISTOL).fight)
    assert (found.risks["jams"], found.risks["bursts"]) == pytest.approx((0.04, 0.01))


def test_a_spell_must_be_cast_and_then_deals_its_damage():
    found = chart(duel(WIZARD).fight, do="cast", spell="magic-dart", count=2)
    ends = (2 @ d(10) >= 6).if_else(d(10).map(lambda face: ("damage", face)), Die([("fizzles", 0)]))
    assert found.ends == pytest.approx({each: ends.probability(each) for each in ends})


def test_a_charge_out_of_melee_tells_the_risk_of_the_free_attack():
    found = chart(duel({"armour": 2}, {"at": (9, 5)}, foe("carl", (4, 5))).fight, do="charge")
    assert [(str(text), its) for text, its in found.costs] == [("The free attack wounds: carl", pytest.approx(0.32))]
    assert found.chance_of("miss") == pytest.approx(0.5)


@pytest.mark.parametrize("view", [lambda fight: fight, players_view])
def test_each_answer_to_a_blow_has_its_chart(view):
    table = duel({"off_hand": "shield", "skills": DODGE, "fortune": 1}, {"attacks": 2}).riposte(BODY, do="swift_attack")
    for do, stops in {"parry": 0.5, "dodge": 0.3, "take": 0}.items():
        found = chart(view(table.fight), {"do": do, "by": "anne"})
        assert found.chance_of("stopped") == pytest.approx(stops)
        assert found.damage == pytest.approx(dict.fromkeys(range(1, 11), (1 - stops) / 10))
    table.anne("parry", FAIL)
    for do, stops in {"reroll": 0.5, "let_stand": 0}.items():
        found = chart(view(table.fight), {"do": do, "by": "anne"})
        assert (found.chance_of("stopped"), found.chance_of("damage")) == pytest.approx((stops, 1 - stops))


def test_hidden_numbers_leave_no_trace_in_a_players_charts():
    def charts(**bert):
        table = duel({"off_hand": "shield", "talents": ["disarm"]}, bert | {"off_hand": "shield"}, settings=HIDDEN)
        found = [chart(players_view(table.fight), intent=intent) for intent in ("wound", "disarm")]
        return [*found, chart(players_view(table.riposte(1).fight), {"do": "parry", "by": "anne"})]

    weak = attack, disarm, parry = charts(t=10, s=10, ag=10, ws=10, wounds=4)
    assert weak == charts(t=60, s=60, ag=60, ws=60, wounds=30, armour=5, skills=DODGE, fate=2)
    assert (attack.chance_of("miss"), min(attack.damage), attack.risks) == (pytest.approx(0.6), 1 + 3, {})
    assert (disarm.ends, disarm.risks) == (pytest.approx({("lands", 0): 0.4, ("miss", 0): 0.6}), {})
    assert parry.ends == pytest.approx({("stopped", 0): 0.5, ("lands", 0): 0.5})


def test_what_cannot_be_done_is_refused_and_what_strikes_no_blow_has_no_chart():
    with refused("reach"):
        chart(duel({}, {"at": (9, 9)}).fight)
    assert chart(duel().fight, {"do": "aim", "by": "anne"}) is None


def played_out(fight, command, dice):
    """What the engine itself makes of it, with everybody on the usual orders."""
    fight, events = apply(fight, COMMANDS.read(command), dice)
    while fight.prompt and fight.prompt.kind != "fate":
        fight, more = apply(fight, answer(fight, fight.fighter(fight.prompt.who), Orders()), dice)
        events += more
    return fight.fighter("bert"), [each for each in events if each.who and each.who.id == "bert"]


@pytest.mark.parametrize(
    ("anne", "bert", "how"),
    [
        (GREAT, {"fate": 1, "lost": 7, "off_hand": "shield"}, {}),
        (PISTOL, {"lost": 6}, {"location": "body"}),
        ({"attacks": 3}, {"lost": 5, "off_hand": "shield", "skills": DODGE}, {"do": "swift_attack"}),
        ({}, {"fate": 1, "effects": [{"kind": "helpless", "until": "fight"}]}, {}),
    ],
)
def test_simulated_blows_agree_with_the_exact_odds(anne, bert, how):
    table, dice, runs = duel(anne, bert | {"armour": ARMOUR}), SeededDice(2), []
    for _ in range(1500):
        after, events = played_out(table.fight, ATTACK | how, dice)
        harms = [each.harm for each in events if each.harm]
        stopped = any(each.kind in ("parry", "dodge") for each in events)
        end = (
            "critical"
            if any(each.critical for each in harms)
            else "damage"
            if harms
            else "stopped"
            if stopped
            else "miss"
        )
        dies = after.dead or after.doomed
        runs.append([(end, after.lost - table.lost()), *["kills"] * dies, *["fells"] * (dies or not after.fighting)])
    found = chart(table.fight, ATTACK | how)
    assert_agree(found.ends | {each: found.risks[each] for each in ("fells", "kills")}, runs)


@pytest.mark.parametrize("seed", range(int(os.environ.get("MUSTER_RANDOM_FIGHTS", "3"))))
def test_whatever_blow_a_random_fight_offers_has_chances_that_come_to_one(seed):
    charts = []
    for move in random_fight(seed, 30):
        for fight in (move.after, players_view(move.after)) if move.after.stage == "fighting" else ():
            asked = (fighter for fighter in fight.awaited if fighter.player or fight is move.after)
            found = (each for fighter in asked for each in options(fight, fighter))
            blows = [each.commands for each in found if target_of(fight, each.command)]
            charts += filter(None, (chart_of(fight, each) for each in blows[len(charts) % 7 :: 7][:2]))
    assert [sum(each.ends.values()) for each in charts] == pytest.approx([1] * len(charts))
    assert charts
