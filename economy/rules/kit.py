"""All that one owner has, and where each thing is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from common.errors import Refusal
from common.phrases import Text, phrase
from economy.rules.goods import Goods, Holds
from economy.rules.money import WORTH, Coins
from economy.rules.things import HANDS, LOOSE, RIDDEN, SPOTS, WORN, Measures, Thing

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
