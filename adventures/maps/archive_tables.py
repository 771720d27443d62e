"""Maps in a campaign's archive and in an adventure's file."""

from base64 import b64decode
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from adventures.hooks import Part
from adventures.maps.models import Map, Tile
from adventures.maps.pages import parts
from adventures.maps.reading import layout_for, maps_for
from adventures.maps.rules import LAYOUTS, Layout, movables, set_back
from adventures.maps.services import MAX_MAPS
from campaigns.archive.format import require, within
from campaigns.archive.tables import ImportContext, RenderCheck, Rows, Table
from campaigns.archive_tables import DERIVED, require_slug
from campaigns.models import Member
from combat.maps.backdrop import known_cells, masks_of
from combat.rules.battlefield import Battlefield, Fog
from common.json_files import unfit
from common.phrases import phrase
from common.web import tiles


def _as_explored(maps: Rows, reader: Member) -> Iterator[Map]:
    """Keeps what the players have seen, and of the tokens only the characters."""
    for each in maps.iterator():
        seen = layout_for(each, gm=False)
        field = replace(seen.map, fog=seen.map.fog and replace(seen.map.fog, confines=False))
        known = Map(id=each.pk, name=each.name, pictured=each.pictured, shown=True)
        known.lay_out(replace(seen, map=field, tokens=tuple(it for it in seen.tokens if it.kind == "character")))
        yield known


def _seen_tiles(rows: Rows, reader: Member) -> Iterator[Tile]:
    for record in maps_for(reader).order_by("pk"):
        masks = masks_of(record.backdrop, known_cells(record.layout.map, gm=False)) if record.backdrop else {}
        for tile in rows.filter(map=record).iterator(20):
            if mask := masks.get((tile.x, tile.y)):
                yield Tile(map=record, x=tile.x, y=tile.y, jpeg=tiles.blanked(bytes(tile.jpeg), mask))


def _check_layout(layout: Layout, field: Battlefield) -> None:
    for cell in (*layout.map.marked, *(each.at for each in layout.tokens), *(each.at for each in layout.pins)):
        field.check_on_map(cell)
    ids = [each.id for each in layout.tokens]
    require(len(set(ids)) == len(ids), unfit(ids))


def _check_map(record: Map, context: ImportContext) -> None:
    context.need("notes", filter(None, [record.within]))
    for column in ("stored",) if record.before_play is None else ("stored", "before_play"):
        with within(column):
            _check_layout(layout := LAYOUTS.load(getattr(record, column)), record.layout.map)
        for each in layout.tokens:
            require_slug(column, each.id)


def _check_tile(tile: Tile, context: ImportContext) -> None:
    with within("base64"):
        tile.jpeg = b64decode(tile.base64, validate=True)
        tiles.check_stored(tile.jpeg)


MAPS = Table(
    name="explored-maps",
    model=Map,
    id="id",
    fields="id within name stored before_play pictured shown paused shelved doubtful_windows fight",
    left_out={
        "ping": "It lasts a moment.",
        "changes": "They are kept only to undo a slip.",
        "edition": "It only tells a browser that the picture is new.",
    },
    visible=lambda rows, reader: maps_for(reader),
    for_players=_as_explored,
    check=_check_map,
    label=phrase("Maps"),
)
TILES = Table(
    name="map-tiles",
    model=Tile,
    fields="map x y base64",
    attributes=("base64",),
    left_out={"jpeg": DERIVED},
    campaign="map__campaign",
    order=("map", "y", "x"),
    visible=lambda rows, reader: rows.filter(map__in=maps_for(reader)),
    for_players=_seen_tiles,
    check=_check_tile,
)


def _as_new(record: Map) -> None:
    """Covers the map again, takes the party off it, and puts its foes and doors as they were before play."""
    earlier = movables(record.layout) if record.before_play is None else LAYOUTS.load(record.before_play)
    layout, fog = set_back(record.layout, earlier), record.layout.map.fog
    record.lay_out(replace(layout, map=replace(layout.map, fog=fog and Fog(mode=fog.mode, range=fog.range))))
    record.shown, record.paused, record.fight, record.before_play = False, False, None, None


PARTS = [Part(MAPS, reset=_as_new, limit=MAX_MAPS), Part(TILES, owner="map")]


def render_checks(gm: Member) -> Iterator[RenderCheck]:
    for record in maps_for(gm):
        for is_gm in (True, False):
            yield record.name, partial(parts, record, gm=is_gm, leads=is_gm)
