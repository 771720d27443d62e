"""The whole state of a fight, and of each fighter in it."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen

from campaigns.la_rochelle.rules import FightRules
from combat.rules.afflictions import Carried
from combat.rules.battlefield import Battlefield, Cell, Facing
from combat.rules.roster import FOES, MAX_FIGHTERS, PLAYERS, Stage, numbered
from common.errors import Refusal
from common.frozen import quick
from common.phrases import phrase
from economy.la_rochelle.rules.weapons import Weapon
from sheets.la_rochelle.rules.profile import Horse, Key, Profile, Zone, wielded
from sheets.la_rochelle.rules.rolls import MAX_MODIFIER, Roll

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
    # The effects that their wounds give, and the secret ones that they have caught in this fight.
    inflicts: Carried = ()
    caught: Carried = ()
    # Only the fog hides them, so they come into sight by themselves.
    fogged: bool = False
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


Ids = Annotated[tuple[Key, ...], Len(1, MAX_FIGHTERS)]


@quick
@dataclass(frozen=True, kw_only=True)
class Attack:
    """A hit or miss that waits for its target. It outlives the attacker, so it keeps his name and weapon."""

    by: str
    by_name: str
    by_player: bool
    target: str
    zone: Zone
    weapon: Weapon
    hit: bool
    behind: bool = False
    at_reach: bool = False
    roll: Roll | None = None


@dataclass(frozen=True, kw_only=True)
class Unit:
    """Fighters who move as one. The first member who still fights leads them."""

    id: Key
    members: Ids
    name: Annotated[str, MaxLen(60)] = ""

    @property
    def label(self) -> str:
        """The unit's name. "Pikeman ×4" never counts one who has left, since he may have gone into hiding."""
        counted = re.fullmatch(r"(.* ×)([0-9]+)", self.name)
        if counted and int(counted[2]) > len(self.members):
            return f"{counted[1]}{len(self.members)}"
        return self.name or self.id


@dataclass(frozen=True, kw_only=True)
class Bump:
    """A move that a hidden fighter stopped, until the GM decides."""

    mover: str
    lurker: str
    ends: dict[str, Cell]


@dataclass(frozen=True, kw_only=True)
class Fight:
    stage: Stage = "muster"
    settings: FightRules = field(default_factory=FightRules)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    map: Battlefield = field(default_factory=Battlefield)
    mapless: bool = False
    sides: tuple[str, ...] = (PLAYERS, FOES)
    side_up: str = PLAYERS
    round: int = 1
    fighters: tuple[Fighter, ...] = ()
    units: tuple[Unit, ...] = ()
    attacks: tuple[Attack, ...] = ()
    bumps: tuple[Bump, ...] = ()
    # The last number given to each name, kept through removals: "+name" counts the seen, "-name" the hidden.
    numbers: dict[str, int] = field(default_factory=dict)

    def find(self, fighter_id: str) -> Fighter | None:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        return None

    def fighter(self, fighter_id: str, *, seen: bool = False) -> Fighter:
        """Finds a fighter, or refuses. With `seen`, a hidden one is refused in the same words as an unknown one."""
        fighter = self.find(fighter_id)
        if fighter is None or (seen and fighter.hidden):
            raise Refusal(phrase("There is no fighter “{id}” in this fight.", id=fighter_id), "stale")
        return fighter

    @property
    def seen(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.hidden]

    def enemies_of(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.seen if other.side != fighter.side and other.fighting]

    def weapon_of(self, fighter: Fighter) -> Weapon:
        return wielded(fighter, self.weapons[fighter.weapon])

    def attacks_on(self, fighter: Fighter) -> list[Attack]:
        return [attack for attack in self.attacks if attack.target == fighter.id]

    def hits_on(self, fighter: Fighter) -> list[Attack]:
        return [attack for attack in self.attacks if attack.hit and attack.target == fighter.id]

    def unit_of(self, fighter: Fighter) -> Unit | None:
        if not (self.units and fighter.fighting):
            return None
        return next((unit for unit in self.units if fighter.id in unit.members), None)

    def ranks_of(self, unit: Unit) -> list[Fighter]:
        """Lists the unit's members who still fight, the leader first."""
        fighting = {fighter.id: fighter for fighter in self.fighters if fighter.fighting}
        return [fighting[member] for member in unit.members if member in fighting]

    def company_of(self, fighter: Fighter) -> list[Fighter]:
        """Lists the ranks of his unit or, if he has none, himself alone."""
        unit = self.unit_of(fighter)
        return self.ranks_of(unit) if unit else [fighter]

    @property
    def sides_standing(self) -> list[str]:
        standing = {fighter.side for fighter in self.fighters if fighter.fighting}
        return [side for side in self.sides if side in standing]

    @property
    def decided(self) -> bool:
        return len(self.sides_standing) < 2 and not any(attack.hit for attack in self.attacks)
