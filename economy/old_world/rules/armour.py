"""What wearing armour costs in Agility and in casting."""

from collections.abc import Iterable

from economy.rules.armour import LOCATIONS as LOCATIONS
from economy.rules.armour import MATERIALS as MATERIALS
from economy.rules.armour import Layer as Layer
from economy.rules.armour import Location as Location
from economy.rules.armour import Material
from economy.rules.armour import coverage as coverage

AGILITY_PENALTY = -10
SHIELD_CASTING = -1


LIGHT = ("leather", "studded")
CASTING: dict[Material, int] = {"leather": -1, "studded": -1, "hides": -1, "mail": -3, "scale": -3, "plate": -5}


def hampering(layers: Iterable[Layer]) -> Material | None:
    """Returns the outermost material that costs Agility, if any. A mail coif costs none."""
    heavy = [each for each in layers if each.material not in LIGHT and coverage([each]) != {("mail", "head")}]
    return max(heavy, key=lambda layer: layer.depth).material if heavy else None


def casting_penalty(layers: Iterable[Layer], *, shield: bool) -> int:
    return min((CASTING[layer.material] for layer in layers), default=0) + (SHIELD_CASTING if shield else 0)
