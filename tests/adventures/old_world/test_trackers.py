"""Trackers: how tests move them, who sees them, and their chances."""

from random import Random

import icepool
import pytest

from adventures.notes import services as notes
from adventures.notes.links import Links
from adventures.tables import services as tables
from adventures.trackers import reading, rules
from adventures.trackers import services as trackers
from adventures.trackers.models import Tracker
from campaigns.models import Game, Role
from common.exact_odds import merged
from sheets.old_world.rules.effects import Effect
from sheets.old_world.services import compendium, rolls
from tests.access.tables_and_trackers import TRACKER
from tests.support.adventure_files import file_of, imported
from tests.support.archives import closed, exported, move_in
from tests.support.factories import CampaignFactory, CharacterFactory
from tests.support.old_world.characters import set_body, set_rules
from tests.support.people import Person, accepted, fresh, refusal, words


def chase(gm, **details):
    return trackers.create(gm.member, **TRACKER | {"test": "ag", "to_win": 5, "to_loss": 5} | details)


def standing(tracker):
    return tuple(reading.progress_of(fresh(tracker)).standing)


def chances(gm, tracker):
    return reading.chances_of(Links(gm.member), tracker, reading.progress_of(tracker))


def target(gm, tracker, character):
    return next(it for who, _sheet, it in reading.rollers(Links(gm.member), tracker) if who == character)


def answer(person, character, face):
    test = character.tests.get(stored__isnull=True)
    rolls.answer(person.member, character, test.pk, typed=str(face))
    return test


def steps_die(target):
    return icepool.d100.map(lambda face: 1 + (target - face) // 10 if face <= target else -1 - (face - target) // 10)


def by_icepool(track, counting, targets):
    """The chance of the good ending, in exact fractions."""
    move = icepool.map(lambda *each: {"sum": sum, "best": max, "worst": min}[counting](each), *map(steps_die, targets))

    def step(at):
        return at if at in (track.to_win, -track.to_loss) else (at + move).clip(-track.to_loss, track.to_win)

    end = icepool.Die([0]).map(step, repeat=track.rounds or "inf")
    is_lenient = track.rounds and track.at_limit == "win"
    return float(1 - end.probability(-track.to_loss) if is_lenient else end.probability(track.to_win))


@pytest.mark.parametrize("seed", range(20))
def test_the_chances_agree_with_icepool(seed):
    pick = Random(seed)
    track = rules.Track(pick.randint(1, 7), pick.randint(1, 7), pick.choice([0, 0, 1, 4]), pick.choice(["win", "loss"]))
    counting, targets = pick.choice(list(rules.COUNTINGS)), [pick.randint(-5, 110) for _ in range(pick.randint(1, 3))]
    each = [
        merged((rules.steps_of(face <= it, abs(it - face) // 10), 0.01) for face in range(1, 101)) for it in targets
    ]
    win = by_icepool(track, counting, targets)
    assert rules.chances_of(track, rules.Standing(), rules.round_of(counting, each)) == pytest.approx((win, 1 - win))


def test_tests_that_always_cancel_out_reach_neither_ending():
    assert rules.chances_of(rules.Track(3, 3), rules.Standing(), rules.round_of("sum", [{1: 1}, {-1: 1}])) == (0, 0)


def test_a_round_waits_for_all_and_a_reroll_replaces_a_result(gm, player, other_player, campaign, greta, ilvarin):
    tracker = chase(gm, counting="sum", shown=True, rounds=4)
    hers, theirs = (target(gm, tracker, each) for each in (greta, ilvarin))
    before = chances(gm, tracker)
    assert before.win == pytest.approx(by_icepool(tracker.track, "sum", [hers, theirs]))
    trackers.call_round(gm.member, tracker)
    assert chances(gm, tracker) == pytest.approx(before)
    assert "still waits" in refusal(gm.post("move_tracker", campaign, tracker, do="round"))
    failed = answer(player, greta, hers + 55)
    assert (standing(tracker), chances(gm, tracker).win < before.win) == ((0, 0), True)
    answer(other_player, ilvarin, theirs)
    assert (standing(tracker), "It ends: Caught" in player.reads("campaign", campaign)) == ((-5, 1), True)
    rolls.reroll(player.member, greta, failed.pk, typed=str(hers - 10))
    page = player.reads("campaign", campaign)
    assert (standing(tracker), "It ends" in page, page.count("Chase, round 1: +3")) == ((3, 1), False, 1)


def test_the_gm_stops_waiting_moves_undoes_and_resets(gm, player, campaign, greta, ilvarin):
    tracker = chase(gm, rounds=1)

    def after(*acts):
        for act in acts:
            gm.do("move_tracker", campaign, tracker, do=act)
        return standing(tracker)

    assert (after("round", "end_round"), after("round", "undo"), rolls.open_calls(campaign.pk)) == ((0, 0), (0, 0), {})
    after("round")
    answer(player, greta, target(gm, tracker, greta))
    assert after("end_round") == (1, 1)
    assert "It has ended" in refusal(gm.post("move_tracker", campaign, tracker, do="round"))
    assert (after("ahead", "ahead", "back"), after("undo")) == ((2, 1), (3, 1))
    assert standing(move_in(gm, closed(exported(gm, campaign))).trackers.get()) == (3, 1)
    assert after("reset") == (0, 0)


def test_a_hidden_tracker_leaves_players_no_trace_and_house_rules_hide_its_odds(gm, player, campaign, greta):
    tracker = chase(gm, name="Zork hunts", win="Zork loses", loss="Zork wins", to_win=30, to_loss=30)
    notes.add(gm.member, "Bill", "[[Zork hunts]] [[tracker: Zork hunts]]", shared=True)

    def traces():
        seen = [player.html(name, campaign) for name in ("campaign", "journal", "notes", "complete_link")]
        seen += [player.get("tracker", campaign, tracker).text, str(exported(player, campaign))]
        return any("zork" in each.lower() for each in seen)

    trackers.call_round(gm.member, tracker)
    answer(player, greta, 30)
    assert not traces()
    trackers.show(gm.member, tracker, shown=True)
    trackers.call_round(gm.member, tracker, secret=True)
    assert "%" in words(player.page("campaign", campaign).select_one(".tracker"))
    set_rules(campaign, hide_odds=True)
    assert "%" not in words(player.page("campaign", campaign).select_one(".tracker"))
    trackers.show(gm.member, tracker, shown=False)
    assert not traces()


def test_in_la_rochelle_a_test_is_one_step_and_a_notes_button_plays_a_round(database):
    gm = Person.seated(campaign := CampaignFactory(game=Game.LA_ROCHELLE), Role.GM)
    hero = CharacterFactory(campaign=campaign)
    form = gm.page("new_tracker", campaign).select_one("#tracker")
    accepted(gm.submit(form, name="Chase", win="Away", loss="Caught", test="melee", modifier="-2"))
    tracker, note = Tracker.objects.get(), notes.add(gm.member, "Scene", "[[tracker: Chase]]")
    passes = target(gm, tracker, hero) / 100
    # The gambler's ruin, from the middle of the track.
    assert chances(gm, tracker).win == pytest.approx(passes**5 / (passes**5 + (1 - passes) ** 5))
    accepted(gm.submit(gm.page("note", campaign, note).select_one("[name=press]")))
    assert standing(tracker) in ((1, 1), (-1, 1))
    accepted(gm.submit(gm.page("note", campaign, note).select_one("[name=undo]")))
    assert standing(tracker) == (0, 0)


def test_an_adventures_file_takes_its_tables_and_its_trackers_unplayed(gm, greta):
    adventure = notes.add(gm.member, "Salt", "[[table: Road]] [[tracker: Chase]]", kind="adventure")
    tables.create(gm.member, "Weather", "1-6 snow")
    tables.create(gm.member, "Road", "1-6 [[Weather]] [[foes: 2 Orc]]", within=adventure.pk)
    trackers.move_by_hand(gm.member, chase(gm, within=adventure.pk, shown=True, who=greta.pk), 1)
    other = Person.seated(there := CampaignFactory(game=Game.OLD_WORLD), Role.GM)
    imported(other, file_of(gm, adventure))
    tracker = there.trackers.get()
    assert (standing(tracker), tracker.shown, tracker.on_play, tracker.who) == ((0, 0), False, False, "")
    assert "snow" in other.do("roll_on_table", there, there.roll_tables.get(name="Road"), from_panel="yes").text


def test_a_tracker_keeps_a_skill_that_is_no_longer_offered(gm, campaign, greta):
    tracker = chase(gm, test="dodge-blow")
    compendium.set_offered(gm.member, "skills", "dodge-blow", offered=False)
    assert target(gm, tracker, greta) == 30
    assert words(gm.page("tracker", campaign, tracker).select_one("[name=test] [selected]")) == "Dodge Blow"


def test_the_unconscious_do_not_roll(gm, greta, ilvarin):
    set_body(greta, effects=(Effect("knocked_out", "treated"),))
    assert [who for who, _sheet, _chance in reading.rollers(Links(gm.member), chase(gm))] == [ilvarin]
