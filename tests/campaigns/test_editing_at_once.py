"""Two GMs have one form open, and save one after the other."""

import pytest

from adventures.tables import services as roll_tables
from campaigns.models import Game, Role
from combat.services import encounters
from economy.old_world.services import shops
from economy.rules.shops import TRADES
from tests.support.factories import CampaignFactory
from tests.support.maps import Explored
from tests.support.people import Person, accepted, filled_in, refusal, soup, words

OLD, NEW = Game.OLD_WORLD, Game.LA_ROCHELLE


def own_foe(gm):
    form = gm.page("new_foe", gm.member.campaign).select_one("main form")
    accepted(gm.submit(form, name="Thug"))
    return "edit_foe", gm.member.campaign, gm.member.campaign.foes.get()


def shop(gm):
    return "edit_shop", shops.create_shop(gm.member, "Stall", next(iter(TRADES.values()))[1])


def shelf(gm):
    return "shelf", shop(gm)[1], "bow"


def encounter(gm):
    return "encounter_settings", encounters.create(gm.member, "Ford")


def event(gm):
    gm.do("new_event", gm.member.campaign, name="Raid", day=11, month=9, year=1627, time="06:00")
    return "edit_event", gm.member.campaign, gm.member.campaign.events.get()


def pin(gm):
    vault = Explored(gm)
    gm.do("map_pin", *vault.parts, cells="1,1", text="Trap", shown="on")
    return "map_pin", *vault.parts


def page(name, *parts):
    return lambda gm: (name, gm.member.campaign, *parts)


# The game, the page, a field with two new values for it, and another field with one.
FORMS = {
    "house rules": (NEW, page("house_rules"), "starting_points", "7", "8", {"hide_odds": ["on"]}),
    "old world rules": (OLD, page("house_rules"), "infection_penalty", "7", "8", {"name": ["Anew"]}),
    "weapon": (NEW, page("edit_weapon", "sword"), "damage", "7", "8", {"blocks": []}),
    "goods": (OLD, page("edit_goods", "bow"), "missile-damage", "7", "8", {"price": ["3 gc"]}),
    "shop": (OLD, shop, "sells_at", "70", "80", {"crafts": ["good", "best"]}),
    "shelf": (OLD, shelf, "count", "7", "8", {"price": ["3 gc"]}),
    "career": (OLD, page("edit_entry", "careers", "soldier"), "note", "One", "Two", {"skills": ["Gossip\nHaggle"]}),
    "foe": (NEW, own_foe, "health", "7", "8", {"armour": ["1"]}),
    "old world foe": (OLD, own_foe, "fate", "1", "2", {"armour_head": ["3"]}),
    "encounter": (NEW, encounter, "name", "One", "Two", {"unseen": []}),
    "map": (NEW, encounter, "width", "20", "21", {"height": ["12"]}),
    "event": (NEW, event, "note", "One", "Two", {"secret": ["on"], "time": ["07:30"]}),
    "pin": (NEW, pin, "text", "One", "Two", {"shown": []}),
}


@pytest.mark.parametrize("kind", FORMS)
def test_both_changes_are_kept_and_a_change_to_the_same_field_is_shown_before_it_is_replaced(database, kind):
    game, find, name, theirs, mine, other = FORMS[kind]
    campaign = CampaignFactory(game=game)
    first, second = (Person.seated(campaign, Role.GM) for _each in range(2))
    at = find(first)

    def opened(gm):
        return (
            gm.page(*at, **{"cells": "1,1"} if kind == "pin" else {})
            .select_one(f"form [name={name}]")
            .find_parent("form")
        )

    def stored(*names):
        fields = filled_in(opened(first), {})
        return {each: fields[each] for each in names}

    early, late = opened(second), opened(second)
    accepted(first.submit(opened(first), **{name: theirs}, **other))
    accepted(second.submit(early))
    assert stored(name, *other) == {name: [theirs], **other}

    reply = second.submit(late, **{name: mine})
    assert "somebody else has changed the same fields" in refusal(reply)
    assert stored(name) == {name: [theirs]}
    warning = soup(reply.text).select_one("[id^=marks]")
    assert f": {theirs} Save again" in words(warning)
    late.find(id=warning["id"]).replace_with(warning)
    accepted(second.submit(late, **{name: mine}))
    assert stored(name, *other) == {name: [mine], **other}


def test_house_rules_can_be_changed_back_on_the_page_that_saved_them(gm, campaign):
    form = gm.page("house_rules", campaign).select_one("#house-rules")
    before = filled_in(form, {})["starting_points"]
    saved = soup(accepted(gm.submit(form, starting_points="7")).text).select_one("#house-rules")
    accepted(gm.submit(saved, starting_points=before))
    assert filled_in(gm.page("house_rules", campaign).select_one("#house-rules"), {})["starting_points"] == before


@pytest.fixture
def gms(database):
    campaign = CampaignFactory(game=OLD)
    return [Person.seated(campaign, Role.GM) for _each in range(2)]


def opened_by(gms, name, *at):
    return [gm.page(*at).select_one(f"form [name={name}]").find_parent("form") for gm in gms]


def test_a_stale_page_keeps_the_other_gms_choice_of_a_mishap_table(gms):
    campaign = gms[0].member.campaign
    table = roll_tables.create(gms[0].member, "Mishaps", "1-10 The milk sours.")
    for gm, form, name in zip(gms, opened_by(gms, "minor", "effects", campaign), ("minor", "major"), strict=True):
        accepted(gm.submit(form, **{name: table.pk}))
    assert dict(campaign.effect_tables.values_list("purpose", "table")) == {"minor": table.pk, "major": table.pk}


def test_a_stale_list_of_the_grids_skills_is_not_saved_unasked(gms):
    first, second = opened_by(gms, "skills", "grid_skills", gms[0].member.campaign)
    accepted(gms[0].submit(first, skills=["charm"]))
    assert "somebody else has changed" in refusal(gms[1].submit(second, skills=["swim"]))


def test_a_trackers_next_round_keeps_the_other_gms_choices_and_the_later_of_two_stands(gms):
    campaign, ends = gms[0].member.campaign, {"win": "Away", "loss": "Caught"}
    accepted(gms[0].submit(*opened_by(gms[:1], "win", "new_tracker", campaign), name="Chase", **ends))
    first, second = opened_by(gms, "counting", "tracker", campaign, campaign.trackers.get())
    accepted(gms[0].submit(first, counting="worst", modifier="10"))
    accepted(gms[1].submit(second, modifier="20"))
    assert campaign.trackers.values_list("counting", "modifier").get() == ("worst", 20)
