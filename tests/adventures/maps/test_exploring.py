"""Importing a map, moving on it, its tools, and its fights."""

from io import BytesIO

import pytest
from PIL import Image

from adventures import stage
from adventures.maps.models import Map
from adventures.notes import services as notes
from adventures.npcs import services as npcs
from campaigns.models import Role
from combat.services.playing import play
from common.web import tiles
from tests.support.adventure_files import file_of, imported
from tests.support.archives import closed, exported, move_in
from tests.support.factories import CampaignFactory
from tests.support.maps import DOOR, Explored, picture, universal_vtt, upload
from tests.support.people import Person, refusal


def test_a_player_walks_through_a_door_and_sees_what_is_behind_it(vault, player):
    assert "under the fog" in refusal(vault.tool(player, "move", "6,2", "Gaston"))
    assert "Brigand" not in player.html("map", *vault.parts)
    vault.do(player, "door", "", "Gaston", door=DOOR)
    assert (vault["Gaston"].at, vault.field.doors) == ((4, 2), f"open {DOOR}")
    assert "Brigand stands in the way" in refusal(vault.tool(player, "move", "9,2", "Gaston"))
    vault.do(player, "move", "6,2", "Gaston")
    vault.do(player, "door", "", "Gaston", door=DOOR)
    assert "no way there" in refusal(vault.tool(player, "move", "1,1", "Gaston"))
    assert ((1, 1) in vault.field.fog.seen, (1, 1) in vault.field.fog.clear) == (True, False)


def test_a_locked_door_says_so_and_a_secret_one_is_not_there(vault, gm, player):
    vault.do(gm, "locked", door=DOOR)
    assert "locked" in vault.do(player, "door", "", "Gaston", door=DOOR).text
    vault.do(gm, "secret", door=DOOR)
    assert "no such door" in refusal(vault.tool(player, "door", "", "Gaston", door=DOOR))


def test_a_player_moves_only_their_own_token_and_not_during_a_pause(vault, player, other_player):
    assert vault.tool(other_player, "move", "2,2", "Gaston").status_code == 403
    assert vault.tool(player, "reveal_room", "8,2").status_code == 403
    vault.run("pause")
    assert "paused" in refusal(vault.tool(player, "move", "2,2", "Gaston"))
    vault.run("resume")
    vault.do(player, "move", "2,2", "Gaston")
    assert vault["Gaston"].at == (2, 2)


def test_walls_and_doors_are_drawn_and_erased(vault, gm):
    for tool, cells in [("wall", "6,4 12,4"), ("closed", "8,4 9,4"), ("erase", "11,4 12,4"), ("erase", "4,1 6,1")]:
        vault.do(gm, tool, cells)
    assert (vault.field.edges, vault.field.doors) == (
        "wall 5,3 5,6;wall 6,4 8,4;wall 9,4 11,4",
        f"closed {DOOR};closed 8,4 9,4",
    )
    assert "nothing to erase" in refusal(vault.tool(gm, "erase", "0,0 1,0"))
    assert "off the map" in refusal(vault.tool(gm, "wall", "0,0 13,0"))


def test_an_unseen_room_has_a_button_that_reveals_it(vault, gm):
    (eye,) = gm.page("map", *vault.parts).select("[data-room]")
    vault.do(gm, "reveal_room", eye["data-room"])
    assert (len(vault.field.fog.revealed), gm.page("map", *vault.parts).select("[data-room]")) == (7 * 6, [])


def test_several_tokens_are_moved_hidden_and_given_a_condition(vault, gm, gaston):
    vault.place("foe:pikeman", "10,2")
    vault.do(gm, "move", "10,2", "Brigand", "Pikeman")
    vault.do(gm, "hide", "", "Brigand", "Pikeman")
    assert [(vault[name].at, vault[name].hidden) for name in ("Brigand", "Pikeman")] == [
        ((10, 2), True),
        ((11, 2), True),
    ]
    vault.do(gm, "condition", "", "Gaston", "Pikeman", condition="Soaked", by="+1")
    vault.run("prepare")
    soaked = {each.name: [it.title for it in each.effects] for each in vault.record.fight.fight.fighters}
    assert soaked == {"Gaston": ["Soaked"], "Brigand": [], "Pikeman": ["Soaked"]}


def test_a_shape_lists_who_is_under_it(vault, gm):
    def says(tool, cells):
        return gm.get("map_measure", *vault.parts, tool=tool, cells=cells).json()["says"]

    assert [says("ruler", "0,0 3,2"), says("cone", "6,2 10,2")] == ["cells: 3", "cells: 4 · Brigand"]
    assert "Nobody" in says("line", "3,2 10,2")


def test_a_fight_starts_where_everybody_stands_and_they_explore_on_from_where_it_ends(vault, gm, player):
    vault.place(f"npc:{npcs.create(gm.member, 'Bystander').pk}", "0,0")
    vault.place("foe:pikeman", "3,4")
    vault.run("fight")
    fight = vault.record.fight
    ids = {each.name: each.id for each in fight.fight.fighters}
    stood = {each.name: (each.at, each.hidden) for each in fight.fight.fighters}
    assert stood == {"Gaston": ((1, 2), False), "Brigand": ((9, 2), True), "Pikeman": ((3, 4), False)}
    assert "A fight has this map" in refusal(vault.tool(player, "move", "2,2", "Gaston"))

    gm.do("stroke", fight, tool="door", door=DOOR)
    gm.do("stroke", fight, tool="move", cells="6,2", fighter=ids["Gaston"])
    order = fight.engine.order
    play(gm.member, fight, order("override", fighter=ids["Pikeman"], set={"health": -5}), order("end_fight"))
    left = {each.name: (each.at, each.hidden) for each in vault.record.layout.tokens}
    assert left == {"Bystander": ((0, 0), False), "Gaston": ((6, 2), False), "Brigand": ((9, 2), False)}
    assert (vault.field.doors, vault.field.fog.seen) == (f"open {DOOR}", fight.fight.map.fog.seen)
    vault.do(player, "move", "7,2", "Gaston")
    vault.run("fight")
    assert vault.record.fight != fight


def test_a_fight_that_cannot_start_leaves_nothing_behind(vault, gm, campaign):
    vault.do(gm, "remove", "", "Brigand")
    assert "two sides" in refusal(gm.post("run_map", *vault.parts, do="fight"))
    assert (vault.record.fight, campaign.encounters.count()) == (None, 0)


def test_a_notes_button_shows_a_map_and_a_pin_opens_the_note(gm, player, campaign):
    vault = Explored(gm)
    note = notes.add(gm.member, "Below", "[[map: The vault]]")
    gm.do("map_pin", *vault.parts, cells="1,1", text="Here", ref=f"note:{note.pk}")
    assert gm.get("open_pin", *vault.parts, cells="1,1").url == f"{note.get_absolute_url()}?drawer"
    assert player.get("map", *vault.parts).status_code == 404
    gm.do("press_button", campaign, note, press=(key := f"0 map: @map:{vault.pk}"))
    assert "The vault" in player.stream("campaign_stream", campaign)["map-bar"]
    gm.do("press_button", campaign, note, undo=key)
    assert (stage.on_stage(campaign.pk), player.get("map", *vault.parts).status_code) == ("", 404)


def test_the_gm_says_whether_a_files_openings_are_windows(gm):
    vault = Explored(gm, universal_vtt(openings=[((8, 0), (9, 0))]))
    assert ("window 8,0 9,0" in vault.field.edges, "They are windows" in gm.html("map", *vault.parts)) == (True, True)
    vault.run("doors")
    assert ("window" in vault.field.edges, "They are windows" in gm.html("map", *vault.parts)) == (False, False)
    assert vault.field.doors == f"closed {DOOR};open 8,0 9,0"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_plain_picture_is_lined_up_by_its_squares(gm, kind):
    vault = Explored(gm, picture(kind=kind), side=40, left=30, top=0)
    assert (vault.field.width, vault.field.height) == (10, 5)
    # The east room begins 150 pixels in, which is where the fifth column does.
    image = Image.open(BytesIO(tiles.served(bytes(vault.record.tiles.get(x=0, y=0).jpeg), tiles.WHOLE, 8, 5)))
    assert [image.getpixel((x, 20))[0] > 100 for x in (155, 165)] == [True, False]


@pytest.mark.parametrize(
    ("content", "fields", "cause"),
    [
        (b"{}", {}, "not a Universal VTT file"),
        (picture()[:200], {}, "not a whole PNG"),
        (universal_vtt(picture()[:200]), {}, "not a whole PNG"),
        (b"\0\0\0\x18ftypheic" + bytes(200), {}, "not a whole PNG"),
        (picture(120), {"side": 8}, "180 × 90 cells"),
    ],
    ids=["no map", "a cut picture", "a cut picture inside", "a HEIC photograph", "too many cells"],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(gm, content, fields, cause):
    assert cause in refusal(upload(gm, content, **fields))
    assert not Map.objects.exists()


def test_a_map_travels_in_an_archive(vault, gm, campaign):
    vault.run("fight")
    copy = move_in(gm, closed(exported(gm, campaign))).maps.get()
    assert (copy.layout.map, copy.fight.map_id) == (vault.field, copy.pk)
    assert [bytes(each.jpeg) for each in copy.tiles.order_by("x")] == [
        bytes(each.jpeg) for each in vault.record.tiles.order_by("x")
    ]


def test_a_map_travels_with_its_adventure_and_arrives_unexplored(vault, gm):
    note = notes.add(gm.member, "Below", "[[map: The vault]]", kind="adventure")
    vault.run("fight")
    other = Person.seated(CampaignFactory(), Role.GM)
    imported(other, file_of(gm, note))
    copy = other.member.campaign.maps.get()
    assert (copy.shown, copy.fight, len(copy.layout.map.fog.seen), copy.tiles.count()) == (False, None, 0, 2)
    assert [each.name for each in copy.layout.tokens] == ["Brigand"]


def test_an_adventure_has_the_foes_and_doors_that_its_map_had_before_play(gm, player, gaston):
    vault = Explored(gm)
    vault.place("party", "1,2")
    vault.place("foe:brigand", "9,2", hidden="on")
    vault.do(gm, "secret", door=DOOR)
    vault.run("show")
    vault.do(gm, "door", door=DOOR)
    vault.do(gm, "remove", "", "Brigand")
    vault.place("foe:duellist", "10,4")
    notes.add(gm.member, "Below", "[[map: The vault]]", kind="adventure")
    assert "Brigand" not in str(exported(player, gm.member.campaign))

    gm.member = move_in(gm, closed(exported(gm, gm.member.campaign))).members.get()
    other = Person.seated(CampaignFactory(), Role.GM)
    imported(other, file_of(gm, gm.member.campaign.notes.get()))
    copy = other.member.campaign.maps.get()
    assert (copy.layout.map.doors, copy.before_play) == (f"secret {DOOR}", None)
    tokens = [(each.name, each.at, each.hidden) for each in copy.layout.tokens]
    assert tokens == [("Brigand", (9, 2), True), ("Duellist", (10, 4), False)]


def test_an_adventure_has_the_foes_who_were_placed_during_play_and_fell(vault, gm):
    note = notes.add(gm.member, "Below", "[[map: The vault]]", kind="adventure")
    for _wave in range(2):
        vault.place("foe:pikeman", "3,4")
        pikeman = vault["Pikeman"].id
        vault.run("fight")
        order = (fight := vault.record.fight).engine.order
        play(gm.member, fight, order("override", fighter=pikeman, set={"health": -5}), order("end_fight"))
    other = Person.seated(CampaignFactory(), Role.GM)
    imported(other, file_of(gm, note))
    tokens = other.member.campaign.maps.get().layout.tokens
    assert [each.name for each in tokens] == ["Brigand", "Pikeman", "Pikeman"]
    assert (tokens[1].at, len({each.at for each in tokens})) == ((3, 4), 3)


def test_a_walk_stops_where_somebody_new_comes_into_sight(vault, gm, player):
    vault.do(gm, "move", "4,0", "Gaston")
    vault.do(gm, "door", door=DOOR)
    vault.do(player, "move", "4,5", "Gaston")
    assert (vault["Gaston"].at, len(vault.record.layout.seen)) == ((4, 2), 2)
    vault.do(player, "move", "4,5", "Gaston")
    assert vault["Gaston"].at == (4, 5)
