"""A fighter: his profile from a sheet or the bestiary, and his state in the fight."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from combat.rules.grid import Cell, Facing
from combat.rules.setup import numbered
from sheets.la_rochelle.rules.profile import Horse, Key, Profile
from sheets.la_rochelle.rules.rolls import MAX_MODIFIER

Amount = Annotated[int, Interval(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Combination = Amount | Literal["hit"]
Left = Literal["fled", "surrendered"]


@dataclass(frozen=True, kw_only=True)
class Enlisted(Profile):
    """What a fighter is given when he is set up or joins."""

    id: Key
    side: Key
    name: Annotated[str, MaxLen(60)] = ""
    # Tells namesakes apart. The hidden count down from −1, so the numbers that players see have no gaps.
    number: Annotated[int, Interval(ge=-99_999, le=99_999)] = 0
    hidden: bool = False
    left: Left | None = None
    on_foot: bool = False
    horse_at: Cell | None = None
    bolting: bool = False
    unloaded: Annotated[tuple[Key, ...], MaxLen(60)] = ()
    combination: Combination | None = None


@dataclass(frozen=True, kw_only=True)
class Recruit(Enlisted):
    """A fighter who is about to join. The fight fills in what is left out."""

    at: Cell | None = None
    facing: Facing | None = None
    player: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Fighter(Enlisted):
    at: Cell
    facing: Facing
    player: bool = False

    response: bool = True
    stepped: bool = False
    lunged: bool = False
    shot: bool = False
    done: bool = False
    began_at: Cell | None = None
    moved: int = 0

    # In the players' view only: his numbers are stand-ins.
    masked: bool = False

    @property
    def label(self) -> str:
        return numbered(self.name or self.id, self.number)

    @property
    def fighting(self) -> bool:
        return self.health > 0 and self.left is None

    @property
    def helpless(self) -> bool:
        return self.health <= 0

    @property
    def stands(self) -> bool:
        """Whether he takes up his cell."""
        return self.health > 0 and self.left != "fled"

    @property
    def mount(self) -> Horse | None:
        return None if self.on_foot else self.standing_horse

    @property
    def loaded(self) -> bool:
        return self.weapon not in self.unloaded
