"""The log, in words."""

import pytest

from combat.la_rochelle.rules import engine
from combat.la_rochelle.rules.narration import SENTENCES, TELLERS, narrate, story
from common.dice import ListedDice
from tests.support.la_rochelle.rules import COMMANDS, HIT, MISS, PASS, Table, foe, player, unit


def anne(do, *faces, **details):
    return do, faces, {"by": "anne"} | details


def bert(do, *faces, **details):
    return do, faces, {"by": "bert"} | details


def gm(do, **details):
    return do, (), details


def lunge(face, zone="body"):
    return anne("lunge", face, target="bert", zone=zone)


def scene():
    """Anne and Bert, with a unit, a rider and a spy looking on."""
    return Table(
        player(spare="crossbow", unloaded=["crossbow"]),
        foe(off_hand="shield", armour=1, shield=4),
        player("carl", (1, 1)),
        player("dora", (1, 2)),
        player("emil", (35, 20), horse={}, riding=3),
        foe("spy", (5, 8), hidden=True),
        units=[unit("pikes", "carl", "dora")],
    )


def override(name, **changes):
    return gm("override", fighter=name, set=changes)


TAKE, BOLT = bert("take"), gm("bolt", fighter="emil")
DAZED = gm("add_condition", fighter="anne", condition={"name": "Dazed", "modifier": 2, "last_round": 3, "once": True})
BUMP = anne("step", to=(5, 9))

# What is done, and a line that the last command of it writes.
LINES = [
    ([lunge(6, "weapon_arm")], "anne lunges at bert (Sword, weapon arm): hit. d10 6 −3 weapon arm = 3 ≤ 5 (80%)"),
    ([lunge(6)], "anne lunges at bert (Sword, body): miss. d10 6 > 5 (50%)"),
    (
        [anne("lunge", target="bert", combination="hit", behind=True)],
        "anne lunges at bert (Sword, body): hit from behind. no roll: a combination",
    ),
    (
        [override("anne", weapon="sling"), anne("shoot", 2, target="bert")],
        "anne shoots at bert (Sling, body): hit. d10 2 −1 within 10 cells = 1 ≤ 5 (60%)",
    ),
    ([lunge(HIT), TAKE], "bert takes the blow."),
    ([lunge(HIT, "head"), TAKE], "bert is struck (head). Health 8 → 3. damage 3 × 2 head − 1 armour = 5"),
    ([override("bert", armour=3), lunge(HIT), TAKE], "bert is struck (body), but unhurt. damage 3 − 3 armour = 0"),
    ([lunge(HIT, "off_arm"), TAKE], "bert: off arm is now at +1."),
    ([lunge(HIT, "legs"), TAKE], "bert: speed on foot is now 2."),
    ([override("bert", horse={}), lunge(HIT, "horse"), TAKE], "bert is struck (horse). Horse’s Health 7 → 4. damage 3"),
    ([override("emil", horse={"health": 0})], "emil: the horse drops, and its rider stands on foot."),
    ([override("bert", health=0)], "bert falls unconscious."),
    ([override("bert", health=-1)], "bert dies."),
    ([override("bert", health=0), override("bert", health=1)], "bert is back in the fight."),
    ([lunge(HIT), bert("weapon_block", 6, against="anne")], "bert fails to block anne (Sword). d10 6 > 5 (50%)"),
    ([lunge(HIT), bert("shield_block", PASS, against="anne")], "bert: the shield takes the blow. 4 − 3 → 1"),
    (
        [override("anne", weapon="axe"), lunge(HIT), bert("shield_block", PASS, against="anne")],
        "bert: the shield takes the blow and breaks. 4 − 2 × 2 → 0",
    ),
    ([lunge(MISS), bert("counter", 2, against="anne")], "bert counterattacks anne (Sword): hit. d10 2 ≤ 5 (50%)"),
    (
        [
            override("anne", weapon="pike"),
            anne("step", to=(4, 5)),
            lunge(MISS),
            bert("close_in", against="anne", to=(5, 5)),
        ],
        "bert closes in to F6. cells: 1",
    ),
    ([anne("step", to=(3, 5))], "anne steps to D6. cells: 2"),
    ([anne("step", by="carl", to=(4, 1))], "pikes: the unit moves to E2. cells: 3"),
    ([BUMP], "anne is stopped short. The GM will say why."),
    ([BUMP], "anne walks into someone hidden: spy."),
    ([BUMP, gm("let_pass", fighter="anne")], "anne goes on to F10."),
    ([anne("end_turn")], "anne ends the turn."),
    ([anne("end_turn", facing="ne")], "anne turns to face north-east."),
    ([anne("end_turn", by=name) for name in ("anne", "carl", "dora", "emil")], "Round 1 · Foes"),
    ([anne("change_weapon")], "anne changes weapons: Crossbow."),
    ([override("anne", weapon="crossbow"), anne("reload")], "anne reloads: Crossbow."),
    ([anne("flee")], "anne flees the field."),
    ([anne("surrender")], "anne surrenders."),
    ([anne("something_else", 3, deed="Ducks", stat="health")], "anne: Ducks (Health: success) d10 3 ≤ 8 (80%)"),
    ([anne("something_else", deed="Says {hello}")], "anne: Says {hello}"),
    ([anne("dismount", by="emil")], "emil dismounts."),
    ([override("emil", on_foot=True), anne("mount", by="emil")], "emil mounts."),
    (
        [override("emil", riding=0), anne("step", by="emil", to=(36, 20))],
        "emil has Riding 0: the horse may pick its own way.",
    ),
    ([BOLT], "emil: the horse bolts!"),
    ([BOLT, gm("calm", fighter="emil")], "emil: the horse calms down."),
    ([BOLT, anne("master_horse", by="emil")], "emil masters the horse."),
    ([BOLT, anne("end_turn", by="emil")], "emil is carried off by the horse to AN21. cells: 4"),
    ([gm("give_turn", side="foes")], "The GM gives the turn to: Foes."),
    ([gm("give_turn", side="foes"), gm("end_side")], "The GM ends the turn of the other non-players (1)."),
    ([gm("end_fight")], "The fight is over."),
    ([bert("surrender"), gm("end_fight")], "The fight is over. The field is held by: Players."),
    ([gm("join", fighters=[foe("wolf", (9, 9), side="Wolves")])], "wolf joins: Wolves."),
    ([gm("remove", fighter="bert")], "bert is taken out of the fight by the GM."),
    ([gm("place", fighter="bert", to=(0, 0))], "bert is moved to A1 by the GM."),
    ([gm("hide", fighter="bert")], "bert slips out of sight."),
    ([gm("reveal", fighter="spy")], "spy comes into sight!"),
    (
        [override("bert", weapon="axe", off_hand=None, facing="n", done=True)],
        "bert, override: Facing west → north; Weapon Sword → Axe; Off hand Shield → —; Has had their turn no → yes.",
    ),
    ([DAZED], "anne: “Dazed”. +2, for the next test, until round 3 ends"),
    ([DAZED, lunge(4)], "anne lunges at bert (Sword, body): miss. d10 4 +2 Dazed = 6 > 5 (30%)"),
    ([DAZED, gm("lift_condition", fighter="anne", name="Dazed")], "anne: “Dazed” ends."),
    ([gm("afflict", fighter="anne", effects=[[{"name": "Ague"}]])], "anne, a new effect: Ague."),
    ([gm("afflict", fighter="anne", effects=[[{"name": "Ague", "incubation": "1 days"}]])], "anne, in secret: Ague."),
    ([gm("afflict", fighter="anne", result="The milk sours.")], "anne: The milk sours."),
    ([gm("grant", fighter="anne", combination=-2)], "anne is granted a combination: −2."),
    (
        [lunge(MISS), gm("grant", fighter="anne", combination="hit", after=True)],
        "anne is granted a combination for the attack on bert (body): hit.",
    ),
    ([gm("change_rules", settings={"behind": "gm"})], "An attack is from behind when: the GM ticks it"),
    ([gm("form_unit", unit=unit("horse", "emil", "anne"))], "horse: a unit of 2 forms. emil leads."),
    ([gm("split_unit", unit="pikes", members=["dora"], id="wing")], "pikes: 1 split off as wing. dora leads."),
    ([gm("dissolve_unit", unit="pikes")], "pikes: the unit is dissolved."),
    ([gm("wheel_left", unit="pikes")], "pikes: the unit wheels to face north."),
    ([gm("close_ranks", unit="pikes")], "pikes: the ranks close."),
    ([anne("unit_lunge", by="carl")], "pikes: the unit attacks."),
    ([gm("paint", brush="rough", cells=[(0, 0), (0, 1)])], "The GM paints the map: Rough ground ×2."),
    ([gm("set_walls", doors="closed 5,5 5,6")], "The GM changes the walls and doors."),
    ([gm("set_walls", doors="closed 5,5 5,6"), anne("open_door", door="5,5 5,6")], "anne opens a door."),
    ([gm("set_walls", doors="open 5,5 5,6"), anne("close_door", door="5,5 5,6")], "anne closes a door."),
    ([gm("set_walls", doors="locked 5,5 5,6"), anne("open_door", door="5,5 5,6")], "anne tries a door. It is locked."),
    (
        [gm("set_walls", doors="open 5,5 5,6"), gm("set_door", door="5,5 5,6", state="secret")],
        "The GM sets a door: secret.",
    ),
    ([gm("set_fog", mode="sight")], "The GM changes how the fog works."),
    (
        [
            gm("join", fighters=[foe("scout", (2, 5))]),
            gm("set_fog", mode="sight", range=2),
            anne("step", path=[(4, 5), (5, 4)]),
        ],
        "Glimpsed at C6, and out of sight again: scout.",
    ),
    ([gm("set_fog", mode="sight"), gm("reveal_cells", rectangle=[(0, 0), (1, 2)])], "The GM reveals cells: 6."),
    ([gm("set_fog", mode="sight"), gm("cover_cells", cells=[(0, 0)])], "The GM covers cells: 1."),
    ([gm("label", label={"at": (2, 2), "text": "Well"})], "The GM labels C3: “Well”."),
    ([gm("resize", width=50, height=40)], "The map is now 50 × 40."),
    ([gm("resize", width=50, height=40, mapless=True)], "The fight goes on with no map."),
]


def after(commands):
    table = scene()
    for do, faces, details in commands:
        table.gm(do, *faces, **details)
    return table


@pytest.mark.parametrize(("commands", "line"), LINES, ids=[line for _, line in LINES])
def test_the_log_tells_what_happened(commands, line):
    assert line in after(commands).log


def test_the_start_is_told():
    table = Table.preparing()
    table.gm("start", side="foes")
    assert table.log == ["The fight begins.", "Round 1 · Foes"]


def test_every_kind_of_event_has_its_example_here():
    shown = {event.kind for commands, _ in LINES for event in after(commands).events}
    # An unseen foe's move is no command. test_closing_in.py has its example.
    assert shown | {"start", "closes_in"} == {*SENTENCES, *TELLERS}


def test_a_roll_of_real_dice_is_marked_as_typed():
    command = COMMANDS.read({"by": "anne", "do": "lunge", "target": "bert"})
    _, (event,) = engine.apply(Table().fight, command, ListedDice([HIT], typed=True))
    assert narrate(event)[0].typed


def test_a_line_with_no_sum_has_no_working():
    table = Table()
    table.gm("add_condition", fighter="anne", condition={"name": "Wet"})
    assert not narrate(table.events[0])[0].working
    assert table.log == ["anne: “Wet”."]


def test_a_units_attack_folds_to_one_line():
    fighters = player(), player("carl", (5, 6)), foe(), foe("dirk", (6, 6), health=3, weapon="axe")
    table = Table(*fighters, units=[unit("Pikes", "anne", "carl")])
    table.do("anne", "unit_lunge", PASS)
    assert str(story(table.events).summary) == "Pikes attack. Hits: 2, blocked: 1, felled: 1."


@pytest.mark.parametrize(("count", "summary"), [(3, ""), (4, "Fighters join: 4.")])
def test_a_crowds_arrival_folds_to_one_line(count, summary):
    table = Table()
    table.gm("join", fighters=[foe(f"f{n}", (n, 0)) for n in range(count)])
    assert (str(story(table.events).summary), len(story(table.events).lines)) == (summary, count)
