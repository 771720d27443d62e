"""A kit laid out for its page: its things in groups, and its load as a bar."""

from collections.abc import Iterable
from dataclasses import dataclass

from common.phrases import Text, joined, phrase
from economy.rules.armour import LOCATIONS
from economy.rules.goods import UNITS
from economy.rules.kit import COINS_A_UNIT, Kit
from economy.rules.load import STEP, Load, steed_of
from economy.rules.money import WORTH
from economy.rules.things import HANDS, MAIN_HAND, OFF_HAND, RIDDEN, WORN, Thing

TAGS = {MAIN_HAND: phrase("main hand"), OFF_HAND: phrase("off hand"), RIDDEN: phrase("ridden")}


@dataclass(frozen=True)
class Gauge:
    fill: int
    limit: int
    text: Text
    alarm: Text = ""


@dataclass(frozen=True)
class Row:
    thing: Thing
    label: Text
    about: Text
    tag: Text
    damage: Text
    # With what is in it. None where nothing is weighed.
    weight: float | None
    gauge: Gauge | None
    rows: "list[Row]"


@dataclass(frozen=True)
class Group:
    name: str
    title: Text
    rows: list[Row]
    place_id: str = ""


def _gauge(kit: Kit, thing: Thing) -> Gauge | None:
    if steed := steed_of(kit, thing):
        load = steed.load
        figures = {"weight": load.weight, "limit": load.limit, "movement": load.movement}
        alarm = phrase("overloaded") if load.over else ""
        return Gauge(load.weight, load.limit, phrase("{weight}/{limit} · Movement {movement}", **figures), alarm)
    holds = kit.holds(thing)
    if not holds or holds.amount is None:
        return None
    fill = kit.fill(thing)
    text = joined([f"{fill}/{holds.amount}", UNITS[holds.unit] if holds.unit != "weight" else ""], " · ")
    return Gauge(fill, holds.amount, text, phrase("overfull") if fill > holds.amount else "")


def damage_text(thing: Thing) -> Text:
    lost = [
        joined([name, f"−{points}"], " ") for each, name in LOCATIONS.items() if (points := thing.damage.count(each))
    ]
    return phrase("damaged: {where}", where=joined(lost)) if lost else ""


def _row(kit: Kit, thing: Thing) -> Row:
    goods, weighed = kit.goods(thing), bool(kit.measures.load_rules)
    worth = "" if thing.value is None else phrase("worth {amount}", amount=kit.measures.coinage.amount(thing.value))
    about = [kit.measures.kind_label(thing) if thing.name else "", "" if goods.takes_things else goods.traits]
    return Row(
        thing,
        kit.label(thing),
        joined([*about, worth, thing.note], " · "),
        phrase("filled") if thing.full else TAGS.get(thing.at, ""),
        damage_text(thing),
        kit.tenths(kit.with_contents([thing])) / COINS_A_UNIT if weighed and not goods.apart else None,
        _gauge(kit, thing) if weighed else None,
        rows_of(kit, kit.at(thing.id)),
    )


def rows_of(kit: Kit, things: Iterable[Thing]) -> list[Row]:
    """Returns rows for the things: coins first, then the rest by name, and containers last."""

    def place(thing: Thing) -> tuple[bool, int, str]:
        return kit.goods(thing).takes_things, -WORTH[thing.coin] if thing.coin else 0, str(kit.label(thing)).casefold()

    return [_row(kit, thing) for thing in sorted(things, key=place)]


def groups_of(kit: Kit) -> list[Group]:
    worn = rows_of(kit, kit.at(WORN))
    bags = [row for row in worn if kit.goods(row.thing).takes_things]
    loose = (
        phrase("In the pot") if not kit.person else phrase("Loose") if kit.measures.load_rules else phrase("Carried")
    )
    groups = [
        Group("held", phrase("In hand"), [_row(kit, thing) for thing in kit.at(*HANDS)]),
        Group("loose", loose, rows_of(kit, kit.loose)),
        Group("worn", phrase("Worn"), worn[: len(worn) - len(bags)]),
        Group("bags", phrase("Packed"), bags),
        Group("beasts", phrase("Animals and carts"), rows_of(kit, kit.following)),
    ]
    for place in kit.places:
        title = phrase("Left: {place}", place=kit.label(place)) if place.name else kit.label(place)
        groups.append(Group("left", title, rows_of(kit, kit.at(place.id)), place.id))
    return [group for group in groups if group.rows]


def warnings_of(kit: Kit) -> list[Text]:
    if not kit.measures.load_rules:
        return []
    overfull = [kit.label(thing) for thing in kit.things if kit.is_overfull(thing)]
    found: list[Text] = [phrase("Overfull: {things}.", things=joined(overfull))] if overfull else []
    return found + [phrase("What is neither worn nor held belongs in a container.")] * bool(kit.person and kit.loose)


@dataclass(frozen=True)
class Bar:
    """The load bar. Positions are percentages, given as text so that no language puts a comma into them."""

    load: Load

    def _at(self, weight: int) -> str:
        return f"{100 * weight / self._end:.1f}%"

    @property
    def _end(self) -> int:
        return max(self.load.weight + STEP // 2, self.load.limit + 2 * STEP + STEP // 2)

    @property
    def within(self) -> str:
        return self._at(min(self.load.weight, self.load.limit))

    @property
    def weight(self) -> str:
        return self._at(self.load.weight)

    @property
    def limit(self) -> str:
        return self._at(self.load.limit)

    @property
    def steps(self) -> list[tuple[str, int]]:
        """Lists where on the bar each point of Movement is lost, with the Movement that is then left."""
        load = self.load
        weights = {lost: load.heaviest(lost) + 1 for lost in range(load.free_movement) if load.overload != "off"}
        return [(self._at(at), load.free_movement - lost - 1) for lost, at in weights.items() if at < self._end]
