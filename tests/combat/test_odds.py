"""The charts in the decision panel, in both games."""

import json

import pytest

from campaigns.models import Game
from tests.support.factories import CampaignFactory
from tests.support.la_rochelle.fights import Scene
from tests.support.odd_input import ODD
from tests.support.old_world.characters import made
from tests.support.old_world.fights import Ambush
from tests.support.people import accepted, everything_stored, words


def offered(person, scene):
    return {words(each): each["value"] for each in person.page("panel", scene).select("#charted option")}


def chart(person, scene, label, **fields):
    return person.reads("odds_chart", scene, chart=offered(person, scene)[label], **fields)


def change_rules(gm, scene, **ticks):
    form = gm.page("encounter_settings", scene).select_one("[name=hide_odds]").find_parent("form")
    accepted(gm.submit(form, **dict.fromkeys(ticks, "on")))


class BothGames:
    def test_a_chart_changes_nothing(self, player, scene):
        before = everything_stored()
        assert all("No hit" in chart(player, scene, label) for label in offered(player, scene))
        assert everything_stored() == before

    def test_the_gm_can_keep_the_charts_to_himself(self, gm, player, scene):
        value = offered(player, scene)[self.BLOW]
        change_rules(gm, scene, hide_odds=True)
        assert (offered(player, scene), "Hide the charts of odds from players: yes" in scene.log(gm)) == ({}, True)
        assert player.reads("odds_chart", scene, chart=value) == "The GM has turned the charts off."
        assert "No hit" in gm.reads("odds_chart", scene, chart=value)
        assert scene.replayed() == scene.fight

    def test_hidden_numbers_are_in_the_gms_chart_alone(self, gm, player, scene):
        change_rules(gm, scene, hide_foe_numbers=True)
        value = offered(player, scene)[self.BLOW]
        mine, his = (each.reads("odds_chart", scene, chart=value) for each in (player, gm))
        assert ("numbers are hidden" in mine, "Fells" in mine, "Stopped" in mine) == (True, False, False)
        assert ("numbers are hidden" in his, "Fells" in his, "Stopped" in his) == (False, True, True)

    def test_a_player_has_no_chart_of_anothers_blow(self, player, other_player, scene):
        assert other_player.get("odds_chart", scene, chart=offered(player, scene)[self.BLOW]).status_code == 403

    def test_a_chart_that_is_out_of_date_says_why(self, player, scene):
        (blow,) = json.loads(value := offered(player, scene)[self.BLOW])
        scene.order("remove", fighter=blow["target"])
        assert player.page("odds_chart", scene, chart=value).select("table, .help")[0].name == "p"

    def test_no_query_gives_a_server_error(self, gm, player, scene):
        (blow,) = json.loads(value := offered(player, scene)[self.BLOW])
        others = [blow | {"target": "nobody"}, blow | {"by": "nobody"}, blow | {"target": blow["by"]}]
        others += [{"do": do, "by": blow["by"]} for do in ("take", "end_turn", "squeeze", "parry", "reroll", "attack")]
        queries = [{"chart": json.dumps([each])} for each in (*others, {"do": "end_fight"})]
        queries += [{"chart": value, name: odd} for name in ("chart", "modifier", "tick", "blow_on") for odd in ODD]
        for query in queries:
            assert "<u id=x>" not in gm.html("odds_chart", scene, **query)


class TestLaRochelle(BothGames):
    BLOW = "Weapon arm"

    @pytest.fixture
    def scene(self, gm, gaston):
        scene = Scene.new(gm)
        scene.bring(gaston, at=(4, 4))
        scene.add("Henri", at=(5, 4), weapon="sword", health=3, melee=4)
        return scene.start()

    def test_each_zone_has_a_chart_and_the_gms_modifier_counts(self, gm, player, scene):
        assert list(offered(player, scene)) == ["Weapon arm", "Body", "Head", "Off arm", "Legs"]
        assert chart(player, scene, "Weapon arm") == (
            "What happens to: Henri No hit 10% Stopped 36% Damage 3 54% Fells 54% A counterattack hits 4% Assumed:"
            " Henri blocks a hit with the weapon (40%). Henri answers a miss with a counterattack (40%)."
        )
        assert "No hit 30%" in gm.reads("odds_chart", scene, chart=offered(player, scene)[self.BLOW], modifier="2")

    def test_each_response_has_a_chart(self, gm, player, scene):
        scene.order("give_turn", side="foes")
        scene.act(gm, "lunge", by="Henri", target="Gaston", zone="head", die=1)
        assert {"Weapon block", "Take it"} <= set(offered(player, scene))
        assert "Stopped 80% Damage 6 20% Fells 20%" in chart(player, scene, "Weapon block")


class TestOldWorld(BothGames):
    BLOW = "Attack"

    @pytest.fixture
    def campaign(self, database):
        return CampaignFactory(game=Game.OLD_WORLD)

    @pytest.fixture
    def scene(self, gm, player):
        scene = Ambush.new(gm)
        scene.bring(made(player), at=(4, 4))
        scene.add("Orc", kind="orc", at=(5, 4))
        return scene.start()

    def test_a_chart_has_each_amount_of_damage_and_heeds_a_called_shot(self, player, scene):
        page = player.page("odds_chart", scene, chart=offered(player, scene)["Aim + Attack"])
        assert [words(each) for each in page.select(".amounts b")][:4] == ["0", "1", "2", "3"]
        assert "No hit 55%" in words(page)
        assert words(page.select_one(".help")) == "Assumed: Orc parries (35%). Nobody spends Fortune."
        assert "No hit 85%" in chart(player, scene, "Attack", location="head")

    def test_each_defence_has_a_chart(self, player, scene):
        scene.afresh("Orc")
        scene.order("attack", by="Orc", target="Greta", die=1)
        charts = {label: chart(player, scene, label) for label in offered(player, scene)}
        assert {label: "Stopped" in text for label, text in charts.items()} == {
            "Dodge": True,
            "Parry: for Fortune": True,
            "Take the blow": False,
        }
