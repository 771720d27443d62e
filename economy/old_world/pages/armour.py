"""The armour that a character wears, drawn on a figure."""

from dataclasses import dataclass

from common.phrases import Text
from economy.old_world.rules import armour, wearing
from economy.old_world.rules.wearing import Cover
from economy.pages.things import damage_text
from economy.rules.armour import LOCATIONS, MATERIALS, MAX_POINTS, Location, Material
from economy.rules.kit import Kit
from economy.rules.things import Thing

# Where on the figure each location's points are written.
BADGES = {"head": ((75, 28),), "arms": ((34, 92), (116, 92)), "body": ((75, 88),), "legs": ((56, 174), (94, 174))}


@dataclass(frozen=True)
class Limb:
    location: Location
    name: Text
    points: int
    capped: bool
    # From the skin outwards, each with the name of its piece and of its material.
    layers: list[tuple[Cover, Text, Text]]

    @property
    def badges(self) -> tuple[tuple[int, int], ...]:
        return BADGES[self.location]

    @property
    def outlines(self) -> list[tuple[int, Material]]:
        """Lists the layers to draw, outermost first, since each is drawn over the one before."""
        return [(min(depth, 3), layer[0].layer.material) for depth, layer in enumerate(self.layers, 1)][::-1]


def _limb(kit: Kit, location: Location) -> Limb:
    covers = wearing.covers(kit, location)
    layers: list[tuple[Cover, Text, Text]] = [
        (each, kit.label(each.piece), MATERIALS[each.layer.material]) for each in covers
    ]
    capped = sum(each.points for each in covers) > MAX_POINTS
    return Limb(location, LOCATIONS[location], wearing.points(kit, location), capped, layers)


def unworn_of(kit: Kit) -> list[tuple[Thing, Text]]:
    return [(piece, kit.label(piece)) for piece in wearing.unworn(kit)] if kit.person else []


def armour_of(kit: Kit) -> dict[str, object]:
    hampering = armour.hampering(wearing.worn_layers(kit))
    limbs = {location: _limb(kit, location) for location in LOCATIONS}
    return {
        "limbs": limbs.values(),
        "back_to_front": [limbs[each] for each in ("legs", "arms", "body", "head")],
        "hampering": hampering and MATERIALS[hampering],
        "agility": armour.AGILITY_PENALTY,
        "unworn": unworn_of(kit),
        "overruled": wearing.overruled(kit),
        "damaged": [(thing, kit.label(thing), damage_text(thing)) for thing in kit.things if thing.damage],
    }
