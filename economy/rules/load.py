"""What a character or a mount wears and carries, and what that costs in Movement."""

from dataclasses import dataclass, replace
from itertools import combinations

from common.errors import Refusal
from common.phrases import Text, phrase
from economy.rules.goods import MAX_POINTS, Layer, Location, clash
from economy.rules.kit import RIDDEN, WORN, Kit, Overload, Thing

RULE = "armour"


@dataclass(frozen=True)
class Cover:
    """One layer of one piece, on one location."""

    piece: Thing
    layer: Layer
    points: int

    @property
    def lost(self) -> int:
        return self.layer.points - self.points


def worn_armour(kit: Kit) -> list[Thing]:
    return [thing for thing in kit.at(WORN) if kit.goods(thing).armour]


def worn_layers(kit: Kit) -> list[Layer]:
    return [layer for piece in worn_armour(kit) for layer in kit.goods(piece).armour]


def covers(kit: Kit, location: Location) -> list[Cover]:
    """Lists the layers on a location from the skin outwards. A suit's damage comes off its outer layers first."""
    found = []
    for piece in worn_armour(kit):
        lost = piece.damage.count(location)
        for layer in sorted(kit.goods(piece).armour, key=lambda layer: -layer.depth):
            if location in layer.covers:
                found.append(Cover(piece, layer, max(0, layer.points - lost)))
                lost = max(0, lost - layer.points)
    return sorted(found, key=lambda cover: cover.layer.depth)


def points(kit: Kit, location: Location) -> int:
    return min(MAX_POINTS, sum(cover.points for cover in covers(kit, location)))


def _clash(kit: Kit, one: Thing, other: Thing) -> Text:
    reasons = (clash(mine, theirs) for mine in kit.goods(one).armour for theirs in kit.goods(other).armour)
    reason = next(filter(None, reasons), "")
    names = {"one": kit.label(one), "other": kit.label(other)}
    return reason and phrase("“{one}” and “{other}” cannot be worn together: {reason}.", **names, reason=reason)


def why_not_worn(kit: Kit, piece: Thing) -> Text:
    return next(filter(None, (_clash(kit, piece, other) for other in worn_armour(kit) if other.id != piece.id)), "")


def unworn(kit: Kit) -> list[Thing]:
    """Lists the carried armour that could be put on as well, such as a piece just bought."""
    pieces = (thing for thing in kit.carried if thing.at != WORN and kit.goods(thing).armour)
    return [piece for piece in pieces if not why_not_worn(kit, piece)]


def overruled(kit: Kit) -> list[Text]:
    """Lists the clashes between worn pieces, which only the GM can have allowed."""
    return list(filter(None, (_clash(kit, *pair) for pair in combinations(worn_armour(kit), 2))))


def dented(kit: Kit, location: Location) -> Kit:
    """Takes a point off the outermost layer on that location that still has one."""
    piece = next((cover.piece for cover in reversed(covers(kit, location)) if cover.points), None)
    return kit.changed(replace(piece, damage=tuple(sorted((*piece.damage, location))))) if piece else kit


def undented(kit: Kit, location: Location) -> Kit:
    """Gives back the point that `dented` took, even to a piece that has been taken off since."""
    pieces = [*(cover.piece for cover in covers(kit, location)), *kit.things]
    piece = next((each for each in pieces if location in each.damage), None)
    if piece is None:
        return kit
    damage = list(piece.damage)
    damage.remove(location)
    return kit.changed(replace(piece, damage=tuple(damage)))


def repaired(kit: Kit, piece: Thing) -> Kit:
    if not piece.damage:
        raise Refusal(phrase("“{thing}” is not damaged.", thing=kit.label(piece)), "armour")
    return kit.changed(replace(piece, damage=()))


STEP = 50
RIDER = 500


@dataclass(frozen=True)
class Load:
    weight: int
    limit: int
    # Before the load is counted.
    free_movement: int
    overload: Overload = "full"
    # The most Movement that hurt legs allow.
    top_speed: int | None = None

    @property
    def over(self) -> int:
        return max(0, self.weight - self.limit)

    @property
    def lost(self) -> int:
        """Returns the points of Movement that the load costs, which are never more than there are."""
        steps = {"full": self.over // STEP, "started": -(-self.over // STEP), "off": 0}[self.overload]
        return min(steps, self.free_movement)

    @property
    def movement(self) -> int:
        return min(self.unladen, self.free_movement - self.lost)

    @property
    def unladen(self) -> int:
        return self.free_movement if self.top_speed is None else min(self.top_speed, self.free_movement)

    def heaviest(self, lost: int) -> int:
        """Returns the greatest weight that costs no more than `lost` points of Movement."""
        return self.limit + lost * STEP + (STEP - 1 if self.overload == "full" else 0)

    @property
    def shed_for_one(self) -> int:
        return self.weight - self.heaviest(self.lost - 1) if self.lost else 0

    @property
    def shed_for_all(self) -> int:
        return self.weight - self.heaviest(0) if self.lost else 0

    @property
    def to_spare(self) -> int | None:
        """Returns how much more can be carried before another point is lost, or None if none can be lost."""
        can_drop = self.movement and self.overload != "off"
        return self.heaviest(self.free_movement - self.movement) - self.weight if can_drop else None


@dataclass(frozen=True, kw_only=True)
class Bearer:
    """What the economy needs to know about the character who owns a kit."""

    limit: int = 0
    # Before the load is counted.
    movement: int = 0
    top_speed: int | None = None
    # His worn armour weighs nothing.
    sturdy: bool = False
    fighting: bool = False
    # The dead and those still being made get no share or wages unless somebody says so.
    takes_part: bool = True


@dataclass(frozen=True)
class Steed:
    id: str
    label: Text
    load: Load
    ridden: bool
    wounds_lost: int


def _load(kit: Kit, weight: int, limit: int, movement: int) -> Load:
    return Load(weight, limit, movement, kit.measures.load_rules.overload if kit.measures.load_rules else "off")


def load_of(kit: Kit, bearer: Bearer) -> Load:
    weightless = {piece.id for piece in worn_armour(kit) if bearer.sturdy}
    weight = kit.weight(each for each in kit.carried if each.id not in weightless)
    return replace(_load(kit, weight, bearer.limit, bearer.movement), top_speed=bearer.top_speed)


def rider_weight(kit: Kit) -> int:
    """Returns what a kit's owner weighs on a mount or in a cart, where even a Sturdy one's armour counts."""
    return RIDER + kit.weight(kit.carried)


def steed_of(kit: Kit, thing: Thing) -> Steed | None:
    """Returns a mount's load, or None for any other thing."""
    mount, ridden = kit.goods(thing).mount, thing.at == RIDDEN
    if not mount:
        return None
    weight = kit.weight(kit.inside(thing)) + (rider_weight(kit) if ridden else 0)
    return Steed(thing.id, kit.label(thing), _load(kit, weight, mount.limit, mount.movement), ridden, thing.wounds_lost)


def cart_load(kit: Kit, thing: Thing) -> Load | None:
    """Returns a cart's load, with no Movement of its own. A boat has no capacity, so it is no cart."""
    goods, holds = kit.goods(thing), kit.holds(thing)
    if not (goods.apart and holds and holds.unit == "weight" and holds.amount is not None) or goods.mount:
        return None
    return _load(kit, kit.fill(thing), holds.amount, 0)
