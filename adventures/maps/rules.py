"""A map as it is explored, with no turns: its ground, tokens and pins, and what the players may know of them."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from annotated_types import Interval, Len, MaxLen

from combat.rules import fog
from combat.rules.battlefield import Battlefield, Cell, TokenSize, cell_name, footprint
from combat.rules.commands import AddLabel, FogCells, Key, Paint, SetDoor, SetFog, SetWalls
from combat.rules.doors import doors_beside, find_door
from combat.rules.map_commands import MAP_HANDLERS, set_door
from combat.rules.roster import MAX_FIGHTERS, label, paint
from combat.rules.routes import Going, Route, apart, nearest_free
from combat.rules.segments import UNIT, as_text, centre, segments_in
from combat.rules.tokens import Spot, blocked_by
from common.codec import Codec
from common.errors import Refusal
from common.phrases import phrase

MAX_PINS = 200
MAX_CONDITIONS = 10
NO_WAY = phrase("There is no way there. A door may be closed.")


@dataclass(frozen=True)
class Condition:
    name: Annotated[str, Len(1, 60)]
    modifier: Annotated[int, Interval(ge=-999, le=999)] = 0


@dataclass(frozen=True, kw_only=True)
class Token:
    # The id that it has as a fighter.
    id: Key
    kind: Literal["character", "npc", "foe"]
    # As the players know it.
    name: Annotated[str, MaxLen(80)]
    # A foe's key in the bestiary.
    source: Annotated[str, MaxLen(80)] = ""
    at: Cell
    size: TokenSize = 1
    hidden: bool = False
    ally: bool = False
    # They go into a fight. Those of a character are on the sheet.
    conditions: Annotated[tuple[Condition, ...], MaxLen(MAX_CONDITIONS)] = ()

    stands = True

    @property
    def label(self) -> str:
        return self.name

    @property
    def is_of_party(self) -> bool:
        return (self.ally or self.kind == "character") and not self.hidden


@dataclass(frozen=True, kw_only=True)
class Pin:
    at: Cell
    text: Annotated[str, Len(1, 80)]
    # The record that it opens for a GM.
    ref: Annotated[str, MaxLen(60)] = ""
    # The players read it, once they have seen its cell.
    shown: bool = False


@dataclass(frozen=True, kw_only=True)
class Layout:
    map: Battlefield
    tokens: Annotated[tuple[Token, ...], MaxLen(MAX_FIGHTERS)] = ()
    pins: Annotated[tuple[Pin, ...], MaxLen(MAX_PINS)] = ()

    @property
    def seen(self) -> tuple[Token, ...]:
        """The tokens that the players see."""
        return tuple(it for it in self.tokens if it.is_of_party or (not it.hidden and fog.is_in_view(self.map, it)))

    def token(self, key: str) -> Token:
        return next(each for each in self.tokens if each.id == key)

    def with_token(self, token: Token) -> "Layout":
        return replace(self, tokens=tuple(token if each.id == token.id else each for each in self.tokens))


LAYOUTS = Codec[Layout](Layout)
_GROUND_COMMANDS = Codec[Any](Paint | AddLabel | SetDoor | SetWalls | SetFog | FogCells)
_HANDLERS: dict[str, Callable[[Any, Any], None]] = {"paint": paint, "label": label, **MAP_HANDLERS}


def looked(layout: Layout) -> Layout:
    """Brings the fog up to date with where the party stands."""
    return replace(layout, map=fog.looked_at(layout.map, [each for each in layout.tokens if each.is_of_party]))


def players_pins(pins: Iterable[Pin], field: Battlefield) -> tuple[Pin, ...]:
    known = (each for each in pins if each.shown and (field.fog is None or each.at in field.fog.seen))
    return tuple(replace(each, ref="") for each in sorted(known, key=lambda each: each.at))


def players_view(layout: Layout) -> Layout:
    """Returns all that the players may know, in an order that tells nothing of the rest."""
    tokens = sorted(layout.seen, key=lambda each: (each.kind == "character", each.id))
    return Layout(map=fog.players_ground(layout.map), tokens=tuple(tokens), pins=players_pins(layout.pins, layout.map))


class _Editing:
    """Stands for a fight's `Play`, so that the same commands change the ground in the same way."""

    def __init__(self, layout: Layout) -> None:
        self.fight: Any = layout

    def alter(self, **changes: Any) -> None:
        self.fight = replace(self.fight, **changes)

    def change(self, fighter: Any, /, **changes: Any) -> Any:
        self.fight = self.fight.with_token(token := replace(fighter, **changes))
        return token

    def tell(self, kind: str, /, **facts: Any) -> None:
        """Exploring keeps no log."""


def _check_free(field: Battlefield, others: Iterable[Token], token: Token, to: Cell) -> None:
    field.check_open(to)
    if not field.is_open(to, token.size):
        raise Refusal(phrase("{name} has no room at {cell}.", name=token.name, cell=cell_name(to)), "step")
    if other := blocked_by((each for each in others if each.id != token.id), token.size).get(to):
        raise Refusal(phrase("{name} stands in the way.", name=other.name), "step")


def ordered(layout: Layout, order: dict[str, Any]) -> Layout:
    """Carries out one of the GM's commands."""
    play, do = _Editing(layout), order["do"]
    token = layout.token(order["fighter"]) if "fighter" in order else None
    if token is None:
        _HANDLERS[do](play, _GROUND_COMMANDS.read(order))
    elif do == "remove":
        play.alter(tokens=tuple(each for each in layout.tokens if each != token))
    elif do == "place":
        _check_free(layout.map, layout.tokens, token, order["to"])
        play.change(token, at=order["to"])
    elif do == "add_condition":
        others = [each for each in token.conditions if each.name != order["condition"]["name"]]
        if len(others) >= MAX_CONDITIONS:
            raise Refusal(phrase("A token holds at most {limit} conditions.", limit=MAX_CONDITIONS), "limits")
        play.change(token, conditions=(*others, Condition(**order["condition"])))
    elif do == "hide" and token.kind == "character":
        raise Refusal(phrase("A character cannot be hidden: the whole table can read their sheet."), "hidden")
    else:
        play.change(token, hidden=do == "hide")
    done: Layout = play.fight
    return done


@dataclass(frozen=True)
class _NoRoom:
    """The cells where a token cannot stand."""

    field: Battlefield
    size: int
    taken: Container[Cell]

    def __contains__(self, cell: Any) -> bool:
        return cell in self.taken or not self.field.is_open(cell, self.size)


def _room_for(token: Token, field: Battlefield, others: Iterable[Token]) -> Cell | None:
    """Finds the nearest cell where all of a token fits, without crossing a wall."""
    no_room = _NoRoom(field, token.size, blocked_by(others, token.size))
    at = nearest_free(field, token.at, no_room)
    return None if at in no_room else at


def with_tokens(layout: Layout, tokens: Iterable[Token]) -> Layout:
    """Puts each token on its cell or the nearest free one. One that is on the map already moves there."""
    for token in tokens:
        others = tuple(each for each in layout.tokens if each.id != token.id)
        if len(others) >= MAX_FIGHTERS:
            raise Refusal(phrase("A map holds at most {limit} tokens.", limit=MAX_FIGHTERS), "limits")
        if (at := _room_for(token, layout.map, others)) is None:
            raise Refusal(phrase("{name} has no room at {cell}.", name=token.name, cell=cell_name(token.at)), "step")
        # The party comes first, since the keyboard starts at the first token.
        in_order = sorted((*others, replace(token, at=at)), key=lambda each: each.kind != "character")
        layout = replace(layout, tokens=tuple(in_order))
    return layout


def put_back(layout: Layout, tokens: Iterable[Token]) -> Layout:
    """Returns tokens to where they stood, or near it if a player has gone there."""
    for token in tokens:
        at = _room_for(token, layout.map, layout.tokens) or token.at
        layout = replace(layout, tokens=(*layout.tokens, replace(token, at=at)))
    return layout


def movables(layout: Layout) -> Layout:
    """Returns only what play changes: the doors, and the tokens that are not characters."""
    field = Battlefield(width=layout.map.width, height=layout.map.height, doors=layout.map.doors)
    return Layout(map=field, tokens=tuple(each for each in layout.tokens if each.kind != "character"))


def with_newcomers(earlier: Layout, layout: Layout) -> Layout:
    """Adds the foes and NPCs that an earlier layout lacks. Several may then share a cell."""
    known = {each.id for each in earlier.tokens}
    added = (each for each in movables(layout).tokens if each.id not in known)
    return replace(earlier, tokens=(*earlier.tokens, *added)[:MAX_FIGHTERS])


def set_back(layout: Layout, earlier: Layout) -> Layout:
    """Puts the earlier tokens and doors as they were, and keeps those that have been added. Characters leave."""
    kinds = {it.key: it.kind for it in segments_in(earlier.map.doors)}
    # Play never locks or hides a door, so one that is so now was made so by a GM.
    doors = (
        each._replace(kind=kinds.get(each.key, each.kind)) if each.kind in ("open", "closed") else each
        for each in segments_in(layout.map.doors)
    )
    empty = replace(layout, map=replace(layout.map, doors=as_text(doors)), tokens=())
    return put_back(empty, with_newcomers(earlier, layout).tokens)


def with_pin(layout: Layout, at: Cell, pin: Pin | None) -> Layout:
    """Replaces the pin on a cell, or with None removes it."""
    pins = (*(each for each in layout.pins if each.at != at), *filter(None, [pin]))
    if len(pins) > MAX_PINS:
        raise Refusal(phrase("A map holds at most {limit} pins.", limit=MAX_PINS), "limits")
    return replace(layout, pins=pins)


def _routes(layout: Layout, token: Token, goal: Cell | None = None) -> dict[Cell, Route]:
    """Finds the ways over the ground that the party has seen. Only strangers who are in sight stand in them."""
    field, strangers = layout.map, (each for each in layout.seen if not each.is_of_party)
    going = Going(fog.ground_for(field, party=True), blocked_by(strangers, token.size), size=token.size)
    return going.routes(token.at, 2 * field.width * field.height, goal)


def _along(layout: Layout, token: Token, route: Route) -> Layout:
    """Moves a token, which sees what it passes. It stops as soon as it sees somebody new, and has room to."""
    seen, way = layout.seen, route.cells
    unseen = [each for each in layout.tokens if not each.hidden and each not in seen]
    taken = blocked_by((each for each in seen if each != token), token.size)
    for count, cell in enumerate(way if unseen else (), 1):
        if cell not in taken and fog.seen_from(layout.map, Spot(cell, token.size), unseen):
            way = way[:count]
            break
    field = fog.passed(layout.map, way, token.size)
    return replace(layout, map=field).with_token(replace(token, at=(token.at, *way)[-1]))


def walked(layout: Layout, token: Token, to: Cell) -> Layout:
    """Moves a player's token, if there is a way. No refusal depends on what the players cannot see."""
    _check_free(fog.ground_for(layout.map, party=True), layout.seen, token, to)
    if (route := _routes(layout, token, to).get(to)) is None:
        raise Refusal(NO_WAY, "step")
    return _along(layout, token, route)


def through_door(layout: Layout, token: Token, key: str) -> tuple[Layout, bool]:
    """Walks a player's token up to a door, and opens or closes it. Also says whether the door was locked."""
    known = fog.players_ground(layout.map)
    door = find_door(known, key)
    if door not in doors_beside(known, token):
        (x, y), taken = (each // UNIT - 3 for each in door.middle), blocked_by(layout.seen, token.size)
        places = [
            it for it in footprint((x, y), 6) if it not in taken and door in doors_beside(known, Spot(it, token.size))
        ]
        routes = _routes(layout, token)
        if not (ways := [routes[cell] for cell in places if cell in routes]):
            raise Refusal(NO_WAY, "step")
        layout = _along(layout, token, min(ways, key=lambda way: (way.cost, apart(centre(way.cells[-1]), door.middle))))
        if door not in doors_beside(known, layout.token(token.id)):
            return layout, False
    if find_door(layout.map, key).kind == "locked":
        return layout, True
    set_door(
        play := _Editing(layout), SetDoor(do="set_door", door=key, state="closed" if door.kind == "open" else "open")
    )
    return play.fight, False
