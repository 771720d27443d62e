"""Armour as goods describe it: its layers, and which of them can be worn together."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len

from common.phrases import Name, Text, joined, phrase

MAX_POINTS = 5
Location = Literal["head", "arms", "body", "legs"]
Material = Literal["leather", "studded", "hides", "mail", "scale", "plate"]
LOCATIONS: dict[Location, Name] = {
    "head": Name("armour location", "head"),
    "arms": Name("armour location", "arms"),
    "body": Name("armour location", "body"),
    "legs": Name("armour location", "legs"),
}
# From the skin outwards.
MATERIALS: dict[Material, Name] = {
    "leather": Name("armour", "leather"),
    "studded": Name("armour", "studded leather"),
    "hides": Name("armour", "hides"),
    "mail": Name("armour", "mail"),
    "scale": Name("armour", "scale"),
    "plate": Name("armour", "plate"),
}


@dataclass(frozen=True, kw_only=True)
class Layer:
    material: Material
    covers: Annotated[tuple[Location, ...], Len(1, 4)]
    points: Annotated[int, Interval(ge=1, le=MAX_POINTS)]

    @property
    def depth(self) -> int:
        return list(MATERIALS).index(self.material)

    @property
    def traits(self) -> Text:
        return joined(
            [joined([MATERIALS[self.material], self.points], " "), joined(map(LOCATIONS.get, self.covers))], ": "
        )


def coverage(layers: Iterable[Layer]) -> set[tuple[Material, Location]]:
    """Returns the materials and locations that the layers cover, so that two pieces can be compared."""
    return {(layer.material, location) for layer in layers for location in layer.covers}


def clash(one: Layer, other: Layer) -> Text:
    """Says why two layers cannot be worn together, or returns nothing if they can."""
    materials, shared = {one.material, other.material}, [each for each in one.covers if each in other.covers]
    if "studded" in materials and len(materials) > 1:
        return phrase("studded leather goes with no other armour")
    if not shared:
        return ""
    if len(materials) == 1:
        where = joined(LOCATIONS[location] for location in shared)
        return phrase("a location takes one piece of each layer ({where})", where=where)
    if "hides" in materials:
        return phrase("hides go only with headgear")
    if "scale" in materials and "leather" not in materials:
        return phrase("scale goes only over plain leather, never with mail or plate")
    return ""
