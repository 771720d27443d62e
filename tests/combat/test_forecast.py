"""The GM's forecast page."""

from collections import Counter

import pytest
from django.http import QueryDict

from campaigns.models import Game, Role
from campaigns.responses import cleaned
from combat.forecast import jobs, plans, views, wording
from combat.forecast.plans import PlanForm
from combat.forecast.worker import SeededDice
from combat.games import game_of
from combat.la_rochelle.rules.standing_orders import Orders
from combat.models import StandingOrders
from combat.rules.forecast import Chance, Tally
from combat.services.auto_play import ALL_FOES
from tests.support.factories import CampaignFactory
from tests.support.la_rochelle.fights import Scene
from tests.support.old_world.characters import made
from tests.support.old_world.fights import Ambush
from tests.support.people import Person, accepted, everything_stored, soup, words


def latest(scene):
    return jobs.jobs.of(scene.encounter)[0]


def planned(scene, **fields):
    data = QueryDict(mutable=True)
    data.update(fields)
    form = PlanForm(scene.encounter, data)
    return plans.trial_of(scene.gm.member, scene.encounter, form.plan(cleaned(form)))


def band(scene, label):
    return f"band-{scene[label].id}"


def test_a_forecast_shows_its_charts_and_limits_and_changes_nothing(duel, gm):
    before = everything_stored()
    accepted(gm.submit(gm.page("forecast", duel).select_one("#plan"), runs="100", **{band(duel, "Henri"): "2"}))
    assert latest(duel).crew.wait(60)
    page, tally = gm.page("forecast", duel), latest(duel).crew.tally
    assert words(page.select_one("#progress")) == "Henri ×2; from round 1 Fights played: 100."
    wins = tally.chance(tally.wins["players"])
    assert words(page.select_one("#endings tr")) == f"Players {wins.count}% {wording.margin(wins)}"
    assert words(page.select("#risks tbody tr")[0]).startswith(f"Gaston {tally.fell[duel['Gaston'].id]}%")
    assert sum(int(each.text[:-1]) for each in page.select(".lengths li > :last-child")) == 100
    assert "A stalemate is a draw" in words(page)
    assert not page.select("[data-running], [style]")
    assert everything_stored() == before
    duel.order("end_turn", by="Gaston")
    assert "The encounter has changed" in gm.reads("forecast_progress", duel)


def test_a_campaign_runs_one_at_a_time_until_it_is_cancelled(duel, gm):
    other = Scene.new(gm, "Elsewhere")
    other.add("Pierre", "players")
    other.add("Paul")
    assert soup(gm.do("start_forecast", duel, runs=10_000).text).select("[data-running] progress")
    refused = gm.post("start_forecast", other)
    assert (refused.status_code, "A forecast of “A duel” is running" in refused.text) == (409, True)
    gm.do("cancel_forecast", duel, job="an-earlier-one")
    assert latest(duel).running
    accepted(gm.submit(gm.page("forecast", other).select_one("button[name=job]")))
    assert latest(duel).crew.wait(60)
    assert "Cancelled." in gm.reads("forecast", duel)
    gm.do("start_forecast", other)


def test_another_campaigns_gm_cannot_cancel_it_and_the_server_has_a_limit(duel, gm, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_AT_ONCE", 1)
    stranger = Person.seated(CampaignFactory(), Role.GM)
    abroad = Scene.new(stranger)
    abroad.add("Pierre", "players")
    abroad.add("Paul")
    gm.do("start_forecast", duel, runs=10_000)
    stranger.do("cancel_forecast", abroad, job=latest(duel).id)
    assert latest(duel).running
    assert "The server is busy" in stranger.post("start_forecast", abroad).text


def test_one_that_takes_too_long_is_stopped(duel, gm, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_MINUTES", 0)
    gm.do("start_forecast", duel, runs=10_000)
    assert latest(duel).crew.wait(60)
    assert "Stopped at the limit" in gm.reads("forecast", duel)


def test_foes_can_be_dropped_doubled_and_added_and_the_hidden_come_out(scene, gaston):
    scene.bring(gaston)
    scene.add("Thug", count=3)
    scene.add("Spy", hidden=True, health=2, max_health=5)
    changes = {band(scene, "Thug 1"): "1", band(scene, "Spy"): "2"}
    trial, fight = planned(scene, more="knight", how_many="2", side="foes", **changes)
    assert Counter(each.name for each in fight.seen) == {"Gaston": 1, "Thug": 1, "Spy": 2, "Knight": 2}
    assert [each.health for each in fight.fighters if each.name == "Spy"] == [2, 5]
    assert (trial.fight.stage, trial.fight.side_up, scene.encounter.stage) == ("fighting", "foes", "muster")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"Henri": "0"}, "at least two sides"),
        ({"Henri": "200"}, "at most 200 fighters"),
        ({"Henri": "150"}, "The map has room for only"),
        ({"Henri": "-1"}, "Henri: Ensure this value is greater"),
        ({"runs": "7"}, "Fights to play: Select a valid choice"),
    ],
)
def test_what_cannot_be_played_is_refused_in_words(duel, gm, fields, reason):
    named = {band(duel, name) if name == "Henri" else name: value for name, value in fields.items()}
    response = gm.post("start_forecast", duel, **named)
    assert (response.status_code, reason in response.text, jobs.jobs.of(duel.encounter)) == (409, True, [])


def test_a_finished_fight_is_not_forecast(duel, gm):
    duel.order("end_fight")
    assert not gm.page("forecast", duel).select("#plan")
    assert "The fight is over" in gm.post("start_forecast", duel).text


def test_standing_orders_hold_for_added_foes_too_unless_they_are_set_aside(duel, campaign):
    passive = Orders(conduct="defend")
    StandingOrders.objects.create(campaign=campaign, subject=ALL_FOES, stored=game_of(campaign).orders.dump(passive))
    assert list(planned(duel, more="knight")[0].orders.values()) == [passive, passive]
    assert planned(duel, no_orders="on")[0].orders == {}


def test_old_world_rolls_surprise_and_latecomers_initiative_anew_in_each_run(database):
    campaign = CampaignFactory(game=Game.OLD_WORLD)
    scene = Ambush.new(Person.seated(campaign, Role.GM))
    scene.bring(made(Person.seated(campaign)))
    scene.add("Orc", kind="orc")
    assert [each.must_notice for each in planned(scene, side="players")[0].fight.fighters] == [True, False]
    trial, fight = planned(scene.start(), **{band(scene, "Orc"): "3"})
    ends = [trial.play(trial, SeededDice(1, run)).fight for run in range(6)]
    assert {each.id for each in ends[0].fighters} == {each.id for each in fight.fighters}
    assert len({end.fighters[-1].initiative for end in ends}) > 1


def test_what_happened_once_is_never_shown_as_never():
    shown = [wording.percent(Chance(count, 1000)) for count in (0, 1, 12, 999, 1000)]
    assert shown == ["0%", "<1%", "1%", ">99%", "100%"]


def test_long_fights_share_columns_and_a_stalemate_does_not_flatten_the_rest():
    def drawn(rounds):
        return [(each.bar.label, each.bar.chance.count, each.height) for each in views.lengths(Tally(rounds=rounds))]

    assert drawn(Counter({2: 100, 4: 49, 100: 1})) == [("2", 100, "100.0"), ("3", 0, "0.0"), ("4+", 50, "50.0")]
    assert [label for label, _count, _height in drawn(Counter(range(1, 25)))][::11] == ["1–2", "23–24"]
