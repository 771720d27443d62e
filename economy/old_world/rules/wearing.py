"""The armour that somebody has on, location by location."""

from dataclasses import dataclass, replace
from itertools import combinations

from common.errors import Refusal
from common.phrases import Text, phrase
from economy.rules.armour import MAX_POINTS, Layer, Location, clash
from economy.rules.kit import Kit
from economy.rules.things import WORN, Thing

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
