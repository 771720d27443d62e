"""The reference in a campaign, and the links that lead to it."""

from dataclasses import replace

import pytest

from campaigns.models import Game
from campaigns.services.campaigns import set_house_rules
from campaigns.templatetags.muster import explained, linked
from combat.models import Encounter
from common.codec import Codec
from common.dice import Modifier
from common.phrases import Name, phrase
from economy.models import CampaignGoods
from economy.old_world.rules.catalogue import GOODS
from economy.rules.goods import Goods
from sheets.la_rochelle.rules.profile import Horse
from sheets.la_rochelle.rules.rolls import Odds
from sheets.models import CompendiumEntry
from sheets.old_world.rules.compendium import CODECS
from sheets.old_world.rules.entries import Bonus, Talent
from sheets.old_world.rules.rolls import Term
from tests.support.factories import CampaignFactory
from tests.support.people import Person, soup, url, words


@pytest.fixture
def reader(database):
    return Person.seated(CampaignFactory(game=Game.OLD_WORLD))


def change(gm, **rules):
    campaign = gm.member.campaign
    set_house_rules(gm.member, campaign.name, replace(campaign.house_rules, **rules))


def test_a_house_rule_stands_at_its_rule_with_its_present_value(campaign, gm, player):
    change(gm, starting_points=14)
    page = player.page("rules", campaign, topic="all")
    assert page.select_one("#rule-points .house b").text == "14"
    assert "Usually: 10." in words(page.select_one("#rule-points .house"))
    assert "Usually" not in words(page.select_one("#rule-behind .house"))
    assert words(page.select_one("#rule-tests .ruling")).startswith("our ruling No face passes")


def test_each_topic_has_a_page_and_every_link_in_the_contents_leads_to_its_rule(campaign, player):
    links = [each["href"] for each in player.page("rules", campaign).select("#contents a")]
    pages = {
        query: soup(player.client.get(url("rules", campaign) + query).text)
        for query in {it.split("#")[0] for it in links}
    }
    assert {len(page.select("[id^=chapter-]")) for page in pages.values()} == {1}
    assert [link for link in links if not pages[link.split("#")[0]].find(id=link.split("#")[1])] == []
    assert player.page("rules", campaign, topic="zones").select("#rule-zones")


def test_a_fight_and_its_watchers_are_shown_the_copy_that_it_plays_by(gm, player, anonymous, duel):
    change(gm, counter_long_when_adjacent=True, starting_points=14)
    source = player.page("encounter", duel).select_one("#rule")["data-source"]
    rule = soup(player.client.get(source, {"rule": "long"}).text)
    assert (rule.select_one(".house b").text, rule.select_one(".house strong").text) == ("yes", "In this fight: no.")

    Encounter.objects.update(watch_token="watched")
    assert anonymous.page("watch", "watched").select_one("#rule")["data-source"] == url("watch_rules", "watched")
    watched = anonymous.page("watch_rules", "watched", topic="all")
    assert [watched.select_one(f"#rule-{key} .house b").text for key in ("long", "points")] == ["no", "10"]


def test_tables_follow_the_campaigns_catalogues_and_leave_out_what_the_gm_hides(reader, anonymous):
    campaign, name = reader.member.campaign, "Острый <u>глаз"
    talent = Talent(name=name, group="test", bonuses=(Bonus(amount=10, tests=("search",)),))
    CompendiumEntry.objects.create(campaign=campaign, table="talents", key="own", stored=CODECS["talents"].dump(talent))
    halberd = Codec(Goods).dump(GOODS["halberd"])
    CampaignGoods.objects.create(campaign=campaign, key="halberd", stored=halberd, offered=False)

    rule = reader.page("rules", campaign, rule=Term(10, talent.label).rule)
    assert [words(row) for row in rule.select("dl > div")] == [f"{name} +10 Search"]
    assert "Halberd" not in [each.text for each in reader.page("rules", campaign, rule="melee_weapons").select("dt")]
    assert "Halberd" in [
        each.text for each in anonymous.page("game_rules", Game.OLD_WORLD, rule="melee_weapons").select("dt")
    ]


def test_a_link_to_one_line_marks_it_and_a_lost_key_still_leads_on(reader):
    campaign = reader.member.campaign
    rule = reader.page("rules", campaign, rule="charge")
    assert words(rule.select_one("[aria-current]")).startswith("Charge")
    assert [each["id"] for each in rule.select("[id]")] == ["rule-body", "rule-title"]
    assert "Ambidextrous" in reader.reads("rules", campaign, rule="talents-since_renamed")
    assert reader.page("rules", campaign, rule="<u>").select_one("a")["href"] == url("rules", campaign)


@pytest.mark.parametrize(
    ("language", "query", "first"),
    [("en", "Grappling", "grapple"), ("ru", "захватом", "grapple"), ("ru", "feint", "feint"), ("en", "<u>zzz", None)],
)
def test_search_knows_a_word_in_any_form_and_a_title_in_either_language(language, query, first, anonymous):
    asked = anonymous.client.get(url("game_rules", Game.OLD_WORLD), {"q": query}, headers={"Accept-Language": language})
    found = [each["id"] for each in soup(asked.text).select("section.rule")]
    assert found[:1] == ([f"rule-{first}"] if first else [])
    assert "<u>" not in asked.text


def test_the_log_links_a_modifier_and_its_export_stays_plain(gm, player, duel):
    duel.act(gm, "lunge", by="Gaston", target="Henri", zone="weapon_arm", die="6")
    link = player.page("encounter", duel).select_one("#log .working a")
    assert (link.text, link["href"]) == ("−3 weapon arm", "#rule-zones")
    assert "d10 6 −3 weapon arm = 3" in gm.html("readable_log", duel)


def test_a_refusal_and_a_disabled_button_link_to_their_rules(gm, player, duel):
    refused = soup(player.post("encounter_post", duel, formula="2d10", die="3 4").text).select_one("#notice")
    assert refused.select_one("a")["href"] == "#rule-dice"
    (rider,) = duel.add("Rider", "players", at=(8, 4), horse=Horse())
    duel.order("dismount", by="Rider")
    for side in ("foes", "players"):
        duel.order("give_turn", side=side)
    duel.order("step", by="Rider", to=(8, 8))
    barred = gm.page("panel", duel, act_for=rider).select("button:disabled + a")
    assert ("Mount: See the rule", "#rule-horses") in [(link["aria-label"], link["href"]) for link in barred]


def test_a_gms_own_words_stay_text_in_a_link():
    assert linked(Odds(5).plus(Modifier("condition", 1, "<u>{x}")).working) == (
        'd10 <a href="#rule-conditions">+1 &lt;u&gt;{x}</a> ≤ 5'
    )
    said = phrase("Fortune: {roll}", roll=Term(5, Name("talents", '"><u>')))
    assert linked(said) == 'Fortune: <a href="#rule-talents-u">+5 &quot;&gt;&lt;u&gt;</a>'
    assert explained("<u>", "limits").startswith('&lt;u&gt;<a class="why" href="#rule-limits"')
    assert explained("", "limits") == ""
