"""All that one owner has, and where each thing is. Coins are things too, and so is a place where he left some."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from common.errors import Refusal
from common.phrases import Name, Text, joined, phrase
from economy.rules.goods import Catalogue, Craft, Goods, Holds, Location, crafted
from economy.rules.money import WORTH, Coin, Coinage, Coins

MAX_COUNT = 9999
MAX_NOTE = 500
MOUNT_WOUNDS = 12

Overload = Literal["full", "started", "off"]

MAIN_HAND, OFF_HAND, WORN, LOOSE, RIDDEN = SPOTS = ("main", "off", "worn", "loose", "ridden")
HANDS = (MAIN_HAND, OFF_HAND)

PLACE = "place"
# The one place that the app names. It is stored in English, and shown in the reader's language.
LODGINGS = "Lodgings"
_COIN = Goods(name="Coins")
_PLACE = Goods(name="Place", apart=True, holds=Holds())


@dataclass(frozen=True, kw_only=True)
class Thing:
    id: str = ""
    # Of its goods or its coin. A thing that is in no catalogue has `own`, and a key only if it is a foe's weapon.
    key: str = ""
    own: Goods | None = None
    count: int = 1
    craft: Craft = "common"
    # One of `SPOTS`, or the id of what it is in or on.
    at: str = LOOSE
    name: str = ""
    note: str = ""
    # In pennies for one, where the price list cannot say: jewellery, a gem.
    value: int | None = None
    # What this one holds, where that goes by size.
    size: int | None = None
    full: bool = False
    # A location for each point of armour that it has lost there.
    damage: tuple[Location, ...] = ()
    # The Wounds that an animal has lost.
    wounds_lost: int = 0

    @property
    def has_fallen(self) -> bool:
        return self.wounds_lost >= MOUNT_WOUNDS

    @property
    def coin(self) -> Coin | None:
        return self.key if self.key in WORTH else None

    @property
    def is_place(self) -> bool:
        return self.key == PLACE

    @property
    def likeness(self) -> "Thing":
        """Returns a value that is equal for things that can share a stack."""
        return replace(self, id="", count=1, at=LOOSE)

    @property
    def mark(self) -> str:
        """Returns the name by which a page picks it. That changes when it is moved or its count changes."""
        return f"{self.id}.{self.count}.{self.at}"


@dataclass(frozen=True)
class LoadRules:
    # Whether only full steps over the limit cost Movement, or started ones too, or none.
    overload: Overload = "full"
    # With "full", the weight of a pouch includes its coins.
    pouch_weight: Literal["empty", "full"] = "empty"


@dataclass(frozen=True)
class Measures:
    """A campaign's goods and coins. Without `load_rules` nothing is weighed."""

    goods: Catalogue
    coinage: Coinage
    load_rules: LoadRules | None = None
    # The keys of the goods that the GM hides from players.
    withdrawn: frozenset[str] = frozenset()
    # Brings a thing that an earlier release stored up to date.
    upgrade: Callable[[Thing], Thing] = lambda thing: thing

    def goods_of(self, thing: Thing) -> Goods:
        key = thing.key
        return thing.own or (_COIN if key in WORTH else _PLACE if key == PLACE else self.goods[key])

    def kind_name(self, thing: Thing) -> Name | str:
        """Returns the name of the thing's goods. A name that a user made up is not translated."""
        goods = self.goods_of(thing)
        return goods.label if thing.key else goods.name

    def kind_label(self, thing: Thing) -> Text:
        if thing.coin:
            return self.coinage.name(thing.coin)
        if thing.is_place:
            return phrase("Lodgings") if thing.name == LODGINGS else thing.name or phrase("On the ground")
        return crafted(self.kind_name(thing), thing.craft)

    def label(self, thing: Thing) -> Text:
        return thing.name if thing.name and not thing.is_place else self.kind_label(thing)

    def counted(self, thing: Thing) -> Text:
        return joined([self.label(thing), f"×{thing.count}" if thing.count > 1 else ""], " ")


MAX_THINGS = 300
MAX_DEPTH = 6
# This many coins weigh one unit.
COINS_A_UNIT = 10
CHANGED = phrase("Something that you picked has been moved or changed since, so nothing was done. Look again.")


@dataclass(frozen=True)
class Contents:
    """The stored part of a kit. `serial` keeps an id from being reused, so an old page cannot name a new thing."""

    things: tuple[Thing, ...] = ()
    serial: int = 0


@dataclass(frozen=True)
class Kit:
    measures: Measures = field(compare=False, repr=False)
    things: tuple[Thing, ...] = ()
    serial: int = 0
    owner: Text = ""
    # The party has no hands, and wears nothing.
    person: bool = True

    @cached_property
    def by_id(self) -> dict[str, Thing]:
        return {thing.id: thing for thing in self.things}

    @cached_property
    def _by_spot(self) -> dict[str, list[Thing]]:
        spots = defaultdict(list)
        for thing in self.things:
            spots[thing.at].append(thing)
        return dict(spots)

    def goods(self, thing: Thing) -> Goods:
        return self.measures.goods_of(thing)

    def label(self, thing: Thing) -> Text:
        return self.measures.label(thing)

    def by_mark(self, mark: str) -> Thing:
        """Returns the thing that a page's mark names, and refuses if it has changed since."""
        thing = self.by_id.get(mark.partition(".")[0])
        if thing is None or thing.mark != mark:
            raise Refusal(CHANGED, "stale")
        return thing

    def item(self, thing_id: str) -> Thing:
        """Returns the thing with this id, and refuses if it is gone, or is coins or a place."""
        thing = self.by_id.get(thing_id)
        if thing is None or thing.coin or thing.is_place:
            raise Refusal(CHANGED, "stale")
        return thing

    def at(self, *spots: str) -> list[Thing]:
        return [thing for spot in spots for thing in self._by_spot.get(spot, ())]

    def with_contents(self, things: Iterable[Thing]) -> Iterator[Thing]:
        """Yields each of the things, followed by all that is in it."""
        for thing in things:
            yield thing
            if inside := self._by_spot.get(thing.id):
                yield from self.with_contents(inside)

    def inside(self, thing: Thing) -> list[Thing]:
        return list(self.with_contents(self.at(thing.id)))

    def around(self, thing: Thing) -> list[Thing]:
        """Lists the containers that the thing is in, innermost first."""
        outer = self.by_id.get(thing.at)
        return [outer, *self.around(outer)] if outer else []

    @cached_property
    def carried(self) -> list[Thing]:
        """Lists what the owner has on him, at any depth, without his animals and what he left somewhere."""
        return list(self.with_contents(each for each in self.at(*HANDS, WORN, LOOSE) if not self.goods(each).apart))

    @cached_property
    def following(self) -> list[Thing]:
        """Lists the animals and carts that travel with the owner."""
        return [each for each in self.at(RIDDEN, LOOSE) if self.goods(each).apart and not each.is_place]

    @cached_property
    def at_hand(self) -> list[Thing]:
        return [*self.carried, *self.with_contents(self.following)]

    @property
    def places(self) -> list[Thing]:
        return [thing for thing in self.things if thing.is_place]

    @property
    def loose(self) -> list[Thing]:
        return [thing for thing in self.at(LOOSE) if not self.goods(thing).apart]

    @cached_property
    def coins(self) -> Coins:
        return coins_in(self.things)

    def tenths(self, things: Iterable[Thing]) -> int:
        """Sums the things' own weights in tenths of a unit, so that coins are rounded down only once."""
        return sum(self.tenths_of_one(thing) * thing.count for thing in things)

    def tenths_of_one(self, thing: Thing) -> int:
        if thing.coin:
            holds, rules = thing.at in self.by_id and self.holds(self.by_id[thing.at]), self.measures.load_rules
            return 0 if holds and holds.pouch and rules and rules.pouch_weight == "full" else 1
        goods = self.goods(thing)
        full = goods.full_weight if thing.full else None
        return COINS_A_UNIT * (goods.weight_of(thing.craft) if full is None else full)

    def weight(self, things: Iterable[Thing]) -> int:
        return self.tenths(things) // COINS_A_UNIT

    def holds(self, thing: Thing) -> Holds | None:
        holds = self.goods(thing).holds
        return replace(holds, amount=thing.size) if holds and thing.size is not None else holds

    def fill(self, container: Thing) -> int:
        """Returns how full a container is, in its own unit."""
        holds, inside = self.holds(container), self.inside(container)
        if holds and holds.unit == "coins":
            return coins_in(inside).count
        if holds and holds.unit == "sheets":
            return sum(thing.count for thing in inside if self.goods(thing).sheet)
        return self.weight(inside)

    def is_overfull(self, thing: Thing) -> bool:
        holds = self.holds(thing)
        return bool(holds and holds.amount is not None and self.fill(thing) > holds.amount)

    def changed(self, *things: Thing) -> "Kit":
        """Replaces the things that have these ids. One with a count of 0 is removed."""
        fresh = {thing.id: thing for thing in things}
        return replace(self, things=tuple(new for old in self.things if (new := fresh.get(old.id, old)).count))

    def added(self, thing: Thing) -> "tuple[Kit, Thing]":
        """Adds the thing as a stack of its own. It keeps its id if that is free."""
        if len(self.things) >= MAX_THINGS:
            reason = phrase("{who}: an inventory has at most {limit} entries.", who=self.owner, limit=MAX_THINGS)
            raise Refusal(reason, "limits")
        serial = self.serial
        if not thing.id or thing.id in self.by_id:
            thing = replace(thing, id=f"t{(serial := serial + 1)}")
        return replace(self, things=(*self.things, thing), serial=serial), thing

    def without(self, thing: Thing, count: int | None = None) -> "Kit":
        """Removes the thing, or `count` of it. Its contents fall into whatever held it."""
        left = self.by_id[thing.id].count - count if count else 0
        outer = LOOSE if thing.at in SPOTS else thing.at
        spilt = [] if left else [replace(each, at=outer) for each in self.at(thing.id)]
        return self.changed(replace(self.by_id[thing.id], count=left), *spilt)

    def tidied(self) -> "Kit":
        """Removes the places where nothing is left."""
        return self.changed(*(replace(place, count=0) for place in self.places if not self.at(place.id)))


def coins_in(things: Iterable[Thing]) -> Coins:
    counts = Counter[str]()
    for thing in things:
        counts[thing.key] += thing.count
    return Coins(*(counts[coin] for coin in WORTH))
