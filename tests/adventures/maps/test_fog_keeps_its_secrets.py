"""What the fog hides reaches no player, by any way."""

import re
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from PIL import Image, ImageChops

from adventures.npcs import services as npcs
from campaigns.archive.writing import write_archive
from campaigns.models import Game, Role
from combat.services import encounters
from combat.services.playing import play
from combat.services.undoing import undo
from common.errors import Refusal
from common.web import pictures, tiles
from tests.support.factories import CampaignFactory, CharacterFactory
from tests.support.maps import Explored, picture, universal_vtt
from tests.support.old_world.characters import made
from tests.support.people import Person, accepted, url

TILES = re.compile(r"/[\w/]+/tiles/[\w/-]+\.webp")


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def with_tiles(person, *answers):
    """Gives the answers with every tile that they name. Ids are numbered as they come, and times are left out."""
    text = "\n".join(f"{each.status_code} {each.text}" for each in answers)
    fetched = [accepted(person.client.get(each)).content for each in dict.fromkeys(TILES.findall(text))]
    numbers, counter = {}, count()
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:.+]+|\d\d:\d\d|\b[0-9a-f]{32}\b|data-shown=\S+|csrfmiddlewaretoken.*", "", text)
    ids = r"\b[a-km-np-z2-9]{12}\b"
    return re.sub(
        ids, lambda found: numbers.get(found[0]) or numbers.setdefault(found[0], f"#{next(counter)}"), text
    ), fetched


def exported(player):
    write_archive(player.member, out := BytesIO())
    with ZipFile(out) as archive:
        return re.sub(rb"id-\d+", b"", archive.read("explored-maps.jsonl") + archive.read("map-tiles.jsonl"))


@pytest.mark.parametrize(("game", "foe"), [(Game.LA_ROCHELLE, "brigand"), (Game.OLD_WORLD, "goblin")])
def test_two_maps_that_differ_only_under_the_fog_give_a_player_the_same_bytes(database, game, foe):
    campaign, watcher = CampaignFactory(game=game), Person()
    gm, player = Person.seated(campaign, Role.GM), Person.seated(campaign)
    if game == Game.OLD_WORLD:
        made(player, "Hero")
    else:
        CharacterFactory(campaign=campaign, owner=player.user, name="Hero")

    def sent(east, walls, foes, pin):
        vault = Explored(gm, universal_vtt(picture(east=east), walls))
        vault.place("party", "1,2")
        vault.place(f"foe:{foe}", "3,4")
        for cell in foes:
            vault.place(f"foe:{foe}", cell)
        gm.do("map_pin", *vault.parts, cells=pin, text=f"Altar {pin}", shown="on")
        vault.do(gm, "closed", f"{pin} 11,5")
        vault.run("show")
        answers = [vault.tool(player, "move", cell, "Hero") for cell in ("4,2", "5,2", "9,2")]
        answers += [player.get("map_measure", *vault.parts, tool="circle", cells="8,2 11,2")]
        answers += [player.get(name, *vault.parts) for name in ("map", "map_stream")]
        exploring = with_tiles(player, *answers, player.get("campaign_stream", campaign)), exported(player)
        vault.run("fight")
        encounters.share(gm.member, fight := vault.record.fight, on=True)
        fighting = with_tiles(player, *(player.get(name, fight) for name in ("encounter_stream", "review_step")))
        return exploring, fighting, with_tiles(watcher, watcher.get("watch_stream", fight.watch_token))

    with taken_back():
        one = sent("teal", [], [], "7,1")
    with taken_back():
        other = sent(None, [((5, 4), (9, 4)), ((7, 0), (7, 3))], ["5,2", "9,2"], "8,5")
    assert one == other
    assert all(fetched for _text, fetched in (one[0][0], *one[1:]))


@pytest.mark.parametrize("pixels", [24, 30, 133])
def test_no_pixel_of_a_hidden_cell_bleeds_into_a_tile(pixels):
    def west_room(east):
        return tiles.served(tiles.cut(picture(pixels, east), tiles.Grid.stretched(12, 6))[0, 0], 0x1F1F1F1F1F1F, 8, 6)

    assert west_room("black") == west_room(None)
    image = Image.open(BytesIO(west_room("white")))
    colours = [image.getpixel((int(x * image.width / 8), 9)) for x in (4.5, 5.5)]
    assert colours == [pytest.approx((210, 180, 140), abs=4), pytest.approx(tiles.BLANK, abs=4)]


def test_an_address_that_names_a_hidden_cell_is_refused(vault, gm, player):
    addresses = [url("map_tile", *vault.parts, "map", *rest) for rest in ((0, 0, "1f"), (0, 0, "3f"), (1, 0, "1"))]
    assert [player.client.get(each).status_code for each in addresses] == [200, 404, 404]
    assert [gm.client.get(each).status_code for each in addresses] == [200, 200, 200]


def test_a_reveal_sends_only_what_is_new(gm, player):
    vault = Explored(gm, picture(), width=48, fog="manual")
    vault.do(gm, "wall", "0,3 9,3")
    vault.do(gm, "reveal_cells", "1,2 20,2 1,20")
    vault.run("show")
    before = player.stream("map_stream", *vault.parts)
    vault.do(gm, "reveal_cells", "2,20")
    after = player.stream("map_stream", *vault.parts)
    lists = ("ground", "fog", "walls")
    new = [
        key for part in lists for key, html in after[part]["items"].items() if before[part]["items"].get(key) != html
    ]
    assert new == ["t0-2", "dark2"]


def test_a_gm_can_look_with_the_players_eyes(vault, gm, player):
    gm.do("map_pin", *vault.parts, cells="1,1", text="A loose stone")
    assert gm.stream("map_stream", *vault.parts, **{"as": "player"}) == player.stream("map_stream", *vault.parts) | {
        "waiting": gm.stream("map_stream", *vault.parts)["waiting"]
    }
    assert ["loose stone" in each.html("map", *vault.parts) for each in (gm, player)] == [True, False]


def test_fog_over_a_fights_own_picture_withholds_the_whole_one(gm, player, duel):
    encounters.set_picture(gm.member, duel.encounter, pictures.re_encoded(BytesIO(picture()), 1))
    gm.do("stroke", duel, tool="fog", fog="manual")
    assert [each.get("picture", duel, duel.encounter.picture_key).status_code for each in (gm, player)] == [200, 404]
    assert with_tiles(player, player.get("encounter_stream", duel))[1]
    write_archive(player.member, out := BytesIO())
    assert not [name for name in ZipFile(out).namelist() if name.startswith("pictures/")]


def test_a_fights_own_picture_gives_the_same_tiles_whatever_is_under_the_fog(gm, player, duel):
    play(gm.member, duel.encounter, duel.encounter.engine.order("resize", width=12, height=6))
    gm.do("stroke", duel, tool="fog", fog="manual")

    def fetched(east):
        gm.do("lay_picture", duel, picture=SimpleUploadedFile("yard.png", picture(east=east)))
        return with_tiles(player, player.get("encounter_stream", duel))[1]

    assert fetched("black") == fetched(None) != []


@pytest.mark.parametrize(("pixels", "edge"), [(30, 5), (45, 8), (250, 5)])
def test_a_picture_without_its_upload_shows_no_trace_of_the_hidden_cells(gm, player, duel, pixels, edge):
    """That is how an archive and the first release hold one. With `edge` 8, the fog begins in the next tile."""
    order = duel.encounter.engine.order
    play(gm.member, duel.encounter, order("resize", width=12, height=6), order("set_fog", mode="manual"))
    moves = (order("place", fighter=each.id, to=(0, y)) for y, each in enumerate(duel.fight.fighters))
    play(gm.member, duel.encounter, *moves, order("cover_cells", rectangle=[(0, 0), (11, 5)]))
    play(gm.member, duel.encounter, order("reveal_cells", rectangle=[(0, 0), (edge - 1, 5)]))

    def fetched(east):
        image = Image.new("RGB", (12 * pixels, 6 * pixels), east)
        image.paste("tan", (0, 0, edge * pixels, 6 * pixels))
        image.save(out := BytesIO(), "PNG")
        encounters.set_picture(gm.member, duel.encounter, pictures.re_encoded(BytesIO(out.getvalue()), 1))
        return Image.open(BytesIO(with_tiles(player, player.get("encounter_stream", duel))[1][0]))

    one, other = fetched("red"), fetched("lime")
    # What is left is the coding's own noise, which is the same all over.
    assert max(high for _low, high in ImageChops.difference(one, other).getextrema()) <= 4
    assert one.getpixel((one.width // 4, 9))[0] > 190


def test_a_ping_from_before_the_map_was_shown_is_not_sent(gm, player):
    vault = Explored(gm)
    gm.do("map_ping", *vault.parts, cells="9,2")
    vault.run("show")
    assert player.stream("map_stream", *vault.parts)["pings"] == ""


def test_a_player_cannot_undo_a_move_that_lifted_the_fog(vault, gm, player):
    vault.place("foe:pikeman", "0,0")
    gm.do("map_stroke", *vault.parts, tool="fog", fog="sight", range=2)
    vault.run("fight")
    fight, gaston = vault.record.fight, vault["Gaston"].id
    play(player.member, fight, fight.engine.order("step", by=gaston, to=(2, 2)))
    undo(player.member, fight)
    gm.do("stroke", fight, tool="cover_cells", cells="4,2")
    play(player.member, fight, fight.engine.order("step", by=gaston, to=(2, 2)))
    with pytest.raises(Refusal, match="nothing that you can undo"):
        undo(player.member, fight)


def test_the_view_as_a_player_has_no_box_with_the_gms_voices_and_draft(vault, gm):
    npcs.create(gm.member, "Count Zebra")
    assert "Zebra" in gm.html("map", *vault.parts)
    page = gm.page("map", *vault.parts, **{"as": "player"})
    assert ("Zebra" in str(page), page.select("textarea")) == (False, [])
