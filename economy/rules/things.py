"""One thing that somebody has, or a stack of like ones. Coins are things too, and so is a place where he left some."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from common.phrases import Name, Text, joined, phrase
from economy.rules.armour import Location
from economy.rules.goods import Catalogue, Craft, Goods, Holds, crafted
from economy.rules.money import WORTH, Coin, Coinage

MAX_COUNT = 9999
MAX_NOTE = 500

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
