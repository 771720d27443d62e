"""What a character or a mount carries, and what that costs in Movement."""

from dataclasses import dataclass

from common.phrases import Text
from economy.old_world.rules import wearing
from economy.rules.kit import Kit
from economy.rules.things import RIDDEN, Overload, Thing

STEP = 50
RIDER = 500


@dataclass(frozen=True)
class Load:
    weight: int
    limit: int
    # Before the load is counted.
    free_movement: int
    overload: Overload = "full"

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
        return self.free_movement - self.lost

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
        return self.heaviest(self.lost) - self.weight if self.movement and self.overload != "off" else None


@dataclass(frozen=True, kw_only=True)
class Bearer:
    """What the economy needs to know about the character who owns a kit."""

    limit: int = 0
    # Before the load is counted.
    movement: int = 0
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


def _load(kit: Kit, weight: int, limit: int, movement: int) -> Load:
    return Load(weight, limit, movement, kit.measures.load_rules.overload if kit.measures.load_rules else "off")


def load_of(kit: Kit, bearer: Bearer) -> Load:
    weightless = {piece.id for piece in wearing.worn_armour(kit) if bearer.sturdy}
    return _load(
        kit, kit.weight(each for each in kit.carried if each.id not in weightless), bearer.limit, bearer.movement
    )


def steed_of(kit: Kit, thing: Thing) -> Steed | None:
    """Returns a mount's load, or None for any other thing. A Sturdy rider's armour counts in full."""
    mount, ridden = kit.goods(thing).mount, thing.at == RIDDEN
    if not mount:
        return None
    weight = kit.weight(kit.inside(thing)) + (RIDER + kit.weight(kit.carried) if ridden else 0)
    return Steed(thing.id, kit.label(thing), _load(kit, weight, mount.limit, mount.movement), ridden)
