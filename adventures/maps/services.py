"""Making maps, and every change to one outside a fight."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, QueryDict

from adventures import stage
from adventures.games import game_of
from adventures.maps import rules
from adventures.maps.changes import CHANGES, MAX_CHANGES, Change, only_in, undone
from adventures.maps.importing import Imported
from adventures.maps.models import Map, Tile
from adventures.maps.reading import layout_for, map_by_id, people_on
from adventures.maps.rules import Layout, Pin, Token
from adventures.npcs.fights import profile_of
from campaigns.access import require_gm, require_player
from campaigns.hosting.disk import within_cap
from campaigns.live.feeds import ENCOUNTER, EVERYTHING, topic
from campaigns.models import Member
from campaigns.services.writing import writing
from combat.games import game_of as combat_game_of
from combat.maps import pointing
from combat.maps.strokes import Stroke
from combat.rules.battlefield import Cell, Fog
from combat.rules.segments import as_text, checked, segments_in
from common.errors import Refusal
from common.ids import new_id, new_ids
from common.phrases import Text, phrase
from common.web.tiles import Place
from sheets.effects import services as effects

MAX_MAPS = 200


def topic_of(map_id: str) -> str:
    """A move is announced as one in a fight is, since Play follows those and it changes nobody's waits."""
    return topic(ENCOUNTER, map_id)


@contextmanager
def changing(member: Member, record: Map, *, widely: bool = False) -> Iterator[Map]:
    """Locks the campaign, yields the map as it is now, and saves it. `widely` updates all the campaign’s pages."""
    with writing(member, topics=[EVERYTHING if widely else topic_of(record.pk)]):
        fresh = map_by_id(member.campaign_id, record.pk)
        if fresh is None or not (member.is_gm or fresh.shown):
            raise Http404
        yield fresh
        if fresh.before_play is None and (fresh.shown or fresh.fight_id):
            fresh.before_play = rules.LAYOUTS.dump(rules.movables(fresh.layout))
        fresh.save()
        vars(record).update(vars(fresh))


def explored(record: Map) -> Layout:
    """Returns the layout to change, or refuses while a fight has it."""
    if record.current_fight:
        raise Refusal(phrase("A fight has this map until it is over."))
    return layout_for(record, gm=True)


def _change(record: Map, before: Layout, after: Layout) -> None:
    """Lays out a GM's change, and remembers how to undo it."""
    record.lay_out(after := rules.looked(after))
    if after != before:
        change = Change(id=new_id(), lost=only_in(before, after), gained=only_in(after, before))
        record.changes = [*record.changes, CHANGES.dump(change)][-MAX_CHANGES:]


def undo(gm: Member, record: Map, change_id: str) -> None:
    with changing(require_gm(gm), record) as fresh:
        layout, change = explored(fresh), fresh.last_change
        if change is None or change.id != change_id:
            raise Refusal(phrase("The map has changed since. Look again before you undo."), "stale")
        fresh.lay_out(rules.looked(undone(layout, change)))
        fresh.changes = fresh.changes[:-1]


def _store_tiles(record: Map, cut: dict[Place, bytes]) -> None:
    Tile.objects.bulk_create((Tile(map=record, x=x, y=y, jpeg=jpeg) for (x, y), jpeg in cut.items()), batch_size=20)


def replace_picture(gm: Member, record: Map, cut: dict[Place, bytes]) -> None:
    with changing(require_gm(gm), record, widely=True) as fresh, within_cap(gm.campaign):
        fresh.tiles.all().delete()
        _store_tiles(fresh, cut)
        fresh.pictured, fresh.edition = True, fresh.edition + 1


def create(gm: Member, name: str, ground: Imported, *, within: str = "", fog: Fog | None = None) -> Map:
    with writing(require_gm(gm)) as campaign, within_cap(campaign):
        if campaign.maps.count() >= MAX_MAPS:
            raise Refusal(phrase("A campaign keeps at most {limit} maps.", limit=MAX_MAPS), "limits")
        record = Map(campaign=campaign, name=name, within=within, doubtful_windows=ground.doubtful_windows)
        record.pictured = bool(ground.tiles)
        record.lay_out(Layout(map=replace(ground.field, fog=fog)))
        record.save()
        _store_tiles(record, ground.tiles)
        return record


def describe(gm: Member, record: Map, **values: Any) -> None:
    """Changes some of a map's plain fields. One that the players may no longer open leaves the stage."""
    with changing(require_gm(gm), record, widely=True) as fresh:
        if not fresh.shown:
            # The players were not meant to see it.
            fresh.ping = ""
        for name, value in values.items():
            setattr(fresh, name, value)
        if not fresh.shown and stage.on_stage(gm.campaign_id) == fresh.ref:
            stage.put_on_stage(gm, "")


def show(gm: Member, record: Map) -> None:
    with writing(require_gm(gm)):
        describe(gm, record, shown=True)
        stage.put_on_stage(gm, record.ref)


def delete(gm: Member, record: Map) -> None:
    with writing(require_gm(gm)) as campaign:
        if campaign.encounters.filter(map_id=record.pk).exists():
            raise Refusal(phrase("A fight needs this map’s picture, so it can only be archived."))
        describe(gm, record, shown=False)
        record.delete()


def settle_windows(gm: Member, record: Map, *, as_doors: bool) -> None:
    with changing(require_gm(gm), record) as fresh:
        if as_doors and fresh.doubtful_windows:
            field = (layout := explored(fresh)).map
            walls = segments_in(field.edges)
            opened = {each.key: each._replace(kind="open") for each in walls if each.kind == "window"}
            doors = as_text((opened | {each.key: each for each in segments_in(field.doors)}).values())
            edges = as_text(each for each in walls if each.kind != "window")
            _change(fresh, layout, replace(layout, map=replace(field, edges=edges, doors=checked(doors, doors=True))))
        fresh.doubtful_windows = False


def _after(gm: Member, layout: Layout, orders: Iterable[dict[str, Any]]) -> Layout:
    for order in orders:
        if order["do"] == "add_condition" and layout.token(order["fighter"]).kind == "character":
            effects.add_condition(gm, [order["fighter"]], order["condition"]["name"], order["condition"]["modifier"])
        else:
            layout = rules.ordered(layout, order)
    return layout


def use_tool(member: Member, record: Map, stroke: Stroke) -> Text:
    """Does what a member has done on the map, and returns what to tell them."""
    with changing(require_player(member), record) as fresh:
        layout, locked = explored(fresh), False
        if member.is_gm:
            _change(fresh, layout, _after(member, layout, stroke.orders(layout.map, layout.tokens)))
            return ""
        if stroke.tool not in ("move", "door"):
            raise PermissionDenied
        if fresh.paused:
            raise Refusal(phrase("The GM has paused the map."))
        token = stroke.picked(layout.seen)[0]
        if people_on(fresh)[token.id].owner != member.user_id:
            raise PermissionDenied
        if member.campaign.characters.briefly().get(pk=token.id).is_dead:
            raise Refusal(phrase("{name} is dead.", name=token.name))
        if stroke.tool == "door":
            layout, locked = rules.through_door(layout, token, stroke.door)
        else:
            layout = rules.walked(layout, token, stroke.cells[-1])
        fresh.lay_out(rules.looked(layout))
        return phrase("The door is locked.") if locked else ""


def ping(member: Member, record: Map, data: QueryDict) -> None:
    with changing(require_player(member), record) as fresh:
        fresh.ping = pointing.new_ping(member, data, fresh.layout.map)


def _tokens(gm: Member, who: str, at: Cell, count: int, **how: Any) -> list[Token]:
    kind, _colon, key = who.partition(":")
    if kind == "npc" and (npc := gm.campaign.npcs.filter(pk=key).first()):
        size = getattr(npc.stored and profile_of(npc), "size", 1)
        return [Token(id=npc.fighter_id, kind="npc", name=npc.public_name, at=at, size=size, **how)]
    if kind == "foe" and (foe := combat_game_of(gm.campaign).bestiary.entries(gm.campaign_id).get(key)):
        size = getattr(foe.profile, "size", 1)
        return [Token(id=it, kind="foe", name=foe.name, source=key, at=at, size=size, **how) for it in new_ids(count)]
    party = [each for each in game_of(gm.campaign).party(gm) if who in ("party", f"character:{each.pk}")]
    if not party:
        raise Refusal(phrase("The party has nobody for that yet."))
    return [Token(id=each.pk, kind="character", name=each.name, at=at) for each in party]


def place(gm: Member, record: Map, who: str, at: Cell, count: int = 1, **how: bool) -> None:
    """Puts tokens around a cell. `who` is "party", or "character:", "npc:" or "foe:" and a key."""
    with changing(require_gm(gm), record) as fresh:
        layout = explored(fresh)
        layout.map.check_open(at)
        _change(fresh, layout, rules.with_tokens(layout, _tokens(gm, who, at, count, **how)))


def set_pin(gm: Member, record: Map, at: Cell, pin: Pin | None) -> None:
    with changing(require_gm(gm), record, widely=True) as fresh:
        _change(fresh, fresh.layout, rules.with_pin(fresh.layout, at, pin))
