"""Every URL, as everybody. A new view fails here until the table says who may use it."""

import json
from copy import deepcopy
from dataclasses import dataclass, field
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, path, reverse
from PIL import Image

from campaigns.models import Campaign, Role
from combat.services import encounters
from config import urls
from sheets.fields import SheetField
from tests.factories import CampaignFactory, CharacterFactory, FoeFactory, InvitationFactory
from tests.fights import Scene
from tests.people import Person, everything_stored, fresh, url

# What the GM, the player, the spectator, the outsider and somebody anonymous get. "in" sends him to sign in.
ANYBODY = "200 200 200 200 200"
SIGNED_IN = "200 200 200 200 in"
MEMBERS = "200 200 200 404 in"
PLAYERS = "200 200 403 404 in"
GMS = "200 403 403 404 in"
HOST = "403 403 403 403 in"
NOT_SO = "405 405 405 405 in"
NEVER_SO = "405 405 405 405 405"
MOVED_ON = "302 302 302 302 302"
GONE = "404 404 404 404 404"

FOE = {"name": "Wolf", "health": 3, "melee": 3, "shooting": 3, "riding": 0, "weapon": "sword", "armour": 0}
WEAPON = {"name": "Musket", "damage": 5, "kind": "piercing", "shield_factor": "1", "offered": "on"}
BAND = {"side": "foes", "count": 1}


@dataclass
class Door:
    get: str = NOT_SO
    post: str = NOT_SO
    # Fields that the view accepts, or a function of the world that gives them.
    fields: object = field(default_factory=dict)


def posted(outcomes, fields=None, **more):
    return Door(post=outcomes, fields=fields or more)


def picture():
    out = BytesIO()
    Image.new("RGB", (8, 8)).save(out, "PNG")
    return SimpleUploadedFile("map.png", out.getvalue())


def override(world):
    shown = world["gm"].page("fighter", world["encounter_id"], world["fighter_id"])
    hidden = shown.select("input[name^=initial-]")
    values = {each["name"]: each.get("value", "") for each in hidden}
    return values | {name.removeprefix("initial-"): value for name, value in values.items()} | {"melee": 9}


TABLE = {
    "home": Door(SIGNED_IN),
    "health": Door(ANYBODY, NEVER_SO),
    "login": Door(ANYBODY, ANYBODY),
    "logout": Door(NEVER_SO, MOVED_ON),
    "change_password": Door(SIGNED_IN, SIGNED_IN),
    "password_changed": Door(SIGNED_IN),
    "reset_password": Door(ANYBODY, ANYBODY),
    "first_account": Door(GONE, GONE),
    "choose_language": Door(NEVER_SO, MOVED_ON),
    "everybody": Door(HOST),
    "issue_reset_link": posted(HOST),
    "join": Door("302 302 302 200 200", "302 302 302 302 200"),
    "new_campaign": posted(SIGNED_IN, name="Another", game="la-rochelle"),
    "campaign": Door(MEMBERS),
    "campaign_stream": Door(MEMBERS),
    "campaign_log": Door(MEMBERS),
    "campaign_post": posted(PLAYERS, formula="d10"),
    "house_rules": Door(MEMBERS, GMS, {"name": "Renamed", "starting_points": 5, "behind": "gm"}),
    "archive": posted(GMS, archived="yes"),
    "people": Door(MEMBERS),
    "set_role": posted(GMS, role="spectator"),
    "remove_member": posted(GMS),
    "invite": posted(GMS, role="player"),
    "revoke": posted(GMS),
    "weapons": Door(MEMBERS),
    "new_weapon": Door(GMS, GMS, WEAPON),
    "edit_weapon": Door(GMS, GMS, WEAPON),
    "restore_weapon": posted(GMS),
    "new_character": posted(PLAYERS, name="Renaud"),
    "sheet": Door(MEMBERS),
    "sheet_stream": Door(MEMBERS),
    "edit_sheet": posted(PLAYERS, lambda world: {"value": "Born in Anjou.", "mark": world["mark"]}),
    "raise_stat": posted(PLAYERS, stat="piety", seen=0),
    "take_back_raise": posted("200 409 403 404 in", stat="melee", seen=6),
    "award": posted(GMS, amount=1, reason="Valour"),
    "roll_stat": posted(PLAYERS, stat="melee"),
    "encounters": Door(SIGNED_IN),
    "new_encounter": Door(GMS, GMS, {"name": "Ambush", "width": 8, "height": 8}),
    "encounter": Door(MEMBERS),
    "encounter_stream": Door(MEMBERS),
    "encounter_log": Door(MEMBERS),
    "picture": Door(MEMBERS),
    "readable_log": Door(MEMBERS),
    "export": Door(GMS),
    "panel": Door(PLAYERS),
    "command": posted(PLAYERS, lambda world: {"command": json.dumps([{"do": "flee", "by": world["character_id"]}])}),
    "undo": posted("200 409 403 404 in"),
    "ease": posted("409 403 403 404 in", combination=-1),
    "encounter_post": posted(PLAYERS, formula="d10"),
    "add_fighters": Door(GMS),
    "add_characters": posted(GMS, lambda world: {"characters": world["idle"], "side": "players"}),
    "add_listed_foes": posted(GMS, lambda world: BAND | {"foe": world["foe"]}),
    "add_quick_foes": posted(GMS, FOE | BAND | {"keep": "on"}),
    "fighter": Door(GMS, GMS, override),
    "add_condition": posted(GMS, name="Dazed", modifier=1, lasts="once", rounds=1),
    "form_unit": Door(GMS, GMS, lambda world: {"name": "Alone", "members": world["fighter_id"]}),
    "split_unit": Door(GMS, GMS, lambda world: {"name": "Half", "members": world["ranker"]}),
    "encounter_settings": Door(GMS),
    "describe_encounter": posted(GMS, name="Renamed"),
    "resize": posted(GMS, width=20, height=20),
    "stroke": posted(GMS, tool="walls", cells="0,0"),
    "change_rules": posted(GMS, behind="gm"),
    "lay_picture": posted(GMS, lambda world: {"picture": picture()}),
    "share": posted(GMS, on="yes"),
    "copy_encounter": posted(GMS),
    "watch": Door(ANYBODY, NEVER_SO),
    "watch_stream": Door(ANYBODY, NEVER_SO),
    "bestiary": Door(GMS),
    "new_foe": Door(GMS, GMS, FOE),
    "edit_foe": Door(GMS, GMS, FOE),
    "retire_foe": posted(GMS, retired="yes"),
}
# Shutting somebody out is allowed even in the archive. The others are not about the campaign.
WORK_WHEN_ARCHIVED = {"remove_member", "revoke", "new_campaign", "logout"}


def routes(patterns, outer=()):
    """The name of each URL, with the names of its parts."""
    for each in patterns:
        parts = (*outer, *each.pattern.regex.groupindex)
        yield from routes(each.url_patterns, parts) if isinstance(each, URLResolver) else [(each.name, parts)]


ROUTES = list(routes(urls.urlpatterns))


def furnish(gm, owner, bystander):
    """One of everything that a URL can name."""
    campaign = gm.member.campaign
    hero = CharacterFactory(campaign=campaign, owner=owner.user, stored={"format": 1, "value": {"melee": 6}})
    scene = Scene.new(gm)
    scene.bring(hero)
    (henri,) = scene.add("Henri")
    ranks = scene.add("Pikeman", count=2, as_unit=True)
    encounters.share(gm.member, scene.start().encounter, on=True)
    encounters.lay_picture(gm.member, scene.encounter, b"pixels")
    invitation = InvitationFactory(campaign=campaign)
    gm.do("new_weapon", campaign, **WEAPON | {"name": "Pistol"})
    return {
        "gm": gm,
        "campaign_id": campaign.pk,
        "member_id": bystander.member.pk,
        "user_id": bystander.user.pk,
        "invitation_id": invitation.pk,
        "character_id": hero.pk,
        "idle": CharacterFactory(campaign=campaign).pk,
        "name": "biography",
        "mark": SheetField("biography", hero, hero.profile, None).mark,
        "encounter_id": scene.pk,
        "fighter_id": henri,
        "unit_id": scene.fight.units[0].id,
        "ranker": ranks[1],
        "foe": (foe := FoeFactory(campaign=campaign).pk),
        "uidb64": "MQ",
        "token": "unknown",
        "key": "sword",
        ("join", "token"): invitation.token,
        **{(name, "token"): scene.encounter.watch_token for name in ("watch", "watch_stream")},
        **{(name, "key"): foe for name in ("edit_foe", "retire_foe")},
        ("edit_weapon", "key"): campaign.weapons.get().key,
        ("picture", "key"): scene.encounter.picture_key,
    }


@pytest.fixture
def world(gm, player, other_player):
    return furnish(gm, player, other_player)


@pytest.fixture
def cast(gm, player, spectator, outsider, anonymous):
    return [gm, player, spectator, outsider, anonymous]


def address(name, world):
    return reverse(name, kwargs={part: world.get((name, part)) or world[part] for part in dict(ROUTES)[name]})


def fields_for(name, world):
    fields = TABLE[name].fields
    return fields(world) if callable(fields) else fields


def knock(person, method, address, fields=None):
    """The response, and whether it changed anything. Whatever it did is then rolled back."""
    client = Client()
    client.cookies = deepcopy(person.client.cookies)
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        posts = method == "POST"
        response = client.post(address, fields, headers={"HX-Request": "true"}) if posts else client.get(address)
        wrote = any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)
        after = everything_stored() if wrote else None
        transaction.set_rollback(True)
    return response, wrote and after != everything_stored()


def outcome(response):
    to_sign_in = response.status_code == 401 or response.get("Location", "").startswith(url("login") + "?next=")
    return "in" if to_sign_in else str(response.status_code)


def test_the_table_knows_every_url_and_no_other():
    assert sorted(name or "a URL with no name" for name, _parts in ROUTES) == sorted(TABLE)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_every_url_lets_in_only_whom_the_table_says_and_carries_the_policy(method, world, cast):
    found = {}
    for name in TABLE:
        answers = [knock(person, method, address(name, world), fields_for(name, world)) for person in cast]
        found[name] = " ".join(outcome(response) for response, _changed in answers)
        for response, changed in answers:
            assert not (changed and (method == "GET" or response.status_code >= 400)), name
            assert "default-src 'none'" in response["Content-Security-Policy"], name
            assert "unsafe" not in response["Content-Security-Policy"], name
    assert found == {name: getattr(door, method.lower()) for name, door in TABLE.items()}


def test_nothing_changes_in_an_archived_campaign_and_all_of_it_can_be_read(world, campaign, gm, player, outsider):
    Campaign.objects.filter(pk=campaign.pk).update(archived=True)
    for name in TABLE.keys() - WORK_WHEN_ARCHIVED:
        for person in (gm, player, outsider):
            response, changed = knock(person, "POST", address(name, world), fields_for(name, world))
            assert (changed, response.status_code < 500) == (False, True), name
        assert outcome(gm.client.get(address(name, world))) == TABLE[name].get.split()[0], name


def test_a_post_without_the_csrf_token_is_refused_everywhere(world, gm):
    client = Client(enforce_csrf_checks=True)
    client.force_login(gm.user)
    assert {name for name in TABLE if client.post(address(name, world)).status_code != 403} == set()


@pytest.fixture
def abroad(gm):
    """Another campaign of the same GM, so that only the mixing of the two is wrong."""
    host = Person.seated(CampaignFactory(), Role.GM)
    host.member.campaign.members.create(user=gm.user, role=Role.GM)
    return furnish(host, host, Person.seated(host.member.campaign))


def test_an_id_from_another_campaign_is_refused_in_a_url(world, abroad, gm):
    mixed = [(name, parts) for name, parts in ROUTES if parts[1:] and parts[0] in ("campaign_id", "encounter_id")]
    assert len(mixed) > 8
    for name, parts in mixed:
        if name != "restore_weapon":  # its keys are the catalogue's
            for method in ("GET", "POST"):
                where = address(name, abroad | {parts[0]: world[parts[0]]})
                response, changed = knock(gm, method, where, fields_for(name, world))
                assert (changed, response.status_code in (404, 405, 409)) == (False, True), (name, method)


def test_an_id_from_another_campaign_is_refused_in_a_form(world, abroad, gm):
    weapon = abroad["edit_weapon", "key"]
    forms = [(name, fields_for(name, abroad)) for name in ("add_characters", "add_listed_foes", "form_unit")]
    forms += [(name, fields_for(name, abroad)) for name in ("split_unit", "command")]
    forms += [(name, fields_for(name, world) | {"weapon": weapon}) for name in ("add_quick_foes", "new_foe", "fighter")]
    forms += [("stroke", {"tool": "move", "cells": "0,0", "fighter": abroad["fighter_id"]})]
    forms += [("undo", {"version": Scene(gm, abroad["encounter_id"]).encounter.version})]
    forms += [("edit_sheet", {"value": weapon})]
    for name, fields in forms:
        response, changed = knock(gm, "POST", address(name, world | {"name": "weapon"}), fields)
        assert (response.status_code, changed) == (409, False), name


def test_a_log_is_not_paged_by_an_entry_of_another_campaign(world, abroad, gm, campaign):
    entry = fresh(abroad["gm"].member.campaign).log.filter(in_campaign_log=True).first()
    assert gm.get("campaign_log", campaign, before=entry.key).status_code == 404


urlpatterns = [path("forgotten/", lambda request: HttpResponse("wide open")), *urls.urlpatterns]


@pytest.mark.urls(__name__)
def test_a_view_with_no_access_mark_is_refused_to_everybody(cast):
    assert {person.client.get("/forgotten/").status_code for person in cast} == {403}


def test_an_unknown_address_gets_a_page_with_the_policy(anonymous):
    response = anonymous.client.get("/nowhere/")
    assert (response.status_code, "Content-Security-Policy" in response) == (404, True)
