"""A fighter: his figures and weapons from a sheet or the bestiary, and his state in the fight."""

from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen

from combat.rules.afflictions import Carried
from combat.rules.battlefield import Cell, TokenSize
from combat.rules.commands import Key
from combat.rules.roster import numbered
from common.frozen import changed, quick
from common.phrases import Name
from economy.old_world.rules.catalogue import GOODS
from economy.rules.kit import MOUNT_WOUNDS
from economy.rules.weapons import Blow, Weapon
from sheets.old_world.rules import effects
from sheets.old_world.rules.casting import Worn
from sheets.old_world.rules.effects import ZONE_OF, Location
from sheets.old_world.rules.entries import Characteristic, Main, Spell, bonus_of
from sheets.old_world.rules.rolls import MAX_MODIFIER, Sum, Term
from sheets.old_world.rules.wounds import MAX_WOUNDS, Body, Points
from sheets.rules.effects import barring

# An inventory's key for a weapon holds its make and its owner's name for it.
ArmKey = Annotated[str, Len(1, 250)]

UNARMED = "unarmed"
BLADES = ("hand-weapon", "dagger", "foil", "rapier", "main-gauche", "sword-breaker", "choppa")


@dataclass(frozen=True, kw_only=True)
class Arm:
    name: Annotated[str, Len(1, 120)]
    weapon: Weapon
    # What its craftsmanship adds.
    to_hit: Annotated[int, Interval(ge=-100, le=100)] = 0
    # What it adds to the damage in the first round of a melee.
    first_round: Annotated[int, Interval(ge=0, le=20)] = 0

    @property
    def label(self) -> Name:
        return Name("goods", self.name)


Arms = Annotated[dict[ArmKey, Arm], MaxLen(1000)]


def _striking(damage: int) -> Weapon:
    return Weapon(melee=(Blow(damage=damage, adds_sb=True),))


FISTS = Arm(name=Name("goods", "Unarmed").text, weapon=_striking(-4))
CLAWS = Arm(name=Name("goods", "Natural weapons").text, weapon=_striking(0))

CATALOGUE = {key: Arm(name=goods.name, weapon=goods.weapon) for key, goods in GOODS.items() if goods.weapon}
CATALOGUE |= {
    "spear-thrown": replace(CATALOGUE["spear"], weapon=replace(CATALOGUE["spear"].weapon, melee=())),
    "choppa": Arm(name=Name("goods", "Choppa").text, weapon=_striking(0), first_round=1),
    "horns": Arm(name=Name("goods", "Horns").text, weapon=_striking(-1)),
}
# In a list of weapons, where two would otherwise read alike.
LIST_NAMES = {"spear-thrown": Name("heading", "Spear, only thrown")}


def is_blade(key: str) -> bool:
    return key.partition(":")[0] in BLADES


MAX_ATTACKS = 20
MAX_ARMOUR = 30
MAX_TERMS = 20
BODY_FIELDS = tuple(each.name for each in fields(Body))

Percent = Annotated[int, Interval(ge=0, le=999)]
Amount = Annotated[int, Interval(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Attacks = Annotated[int, Interval(ge=0, le=MAX_ATTACKS)]
Wounds = Annotated[int, Interval(ge=0, le=MAX_WOUNDS)]
ArmourPoints = Annotated[int, Interval(ge=0, le=MAX_ARMOUR)]
Initiative = Annotated[int, Interval(ge=-999, le=9999)]
Word = Annotated[str, Len(1, 200)]
Title = Annotated[str, Len(1, 60)]
Skills = Annotated[dict[Word, Amount], MaxLen(500)]
Talents = Annotated[tuple[Word, ...], MaxLen(500)]
Counts = Annotated[dict[ArmKey, Annotated[int, Interval(ge=0, le=10**9)]], MaxLen(1000)]
Spells = Annotated[dict[Word, Spell], MaxLen(500)]
Terms = Annotated[tuple[Term, ...], MaxLen(MAX_TERMS)]
Gone = Literal["fled", "surrendered"]
Trait = Literal["greenskin", "mindless", "shambling"]
Traits = Annotated[tuple[Trait, ...], MaxLen(3)]
Stance = Literal["all_out", "guarded", "defensive", "parrying", "lightning", "running"]
Dread = Literal["fear", "terror", "unsettling"]
Hand = Literal["main", "off", "unarmed"]

STANCES: dict[Stance, Name] = {
    "all_out": Name("rule", "all-out attack"),
    "guarded": Name("rule", "guarded attack"),
    "defensive": Name("rule", "defensive stance"),
    "parrying": Name("rule", "parrying stance"),
    "lightning": Name("talents", "Lightning Parry"),
    "running": Name("rule", "running"),
}
TRAITS: dict[Trait, Name] = {
    "greenskin": Name("trait", "orc, goblin or hobgoblin"),
    "mindless": Name("trait", "takes no mental tests"),
    "shambling": Name("trait", "cannot run"),
}


@dataclass(frozen=True, kw_only=True)
class Armour:
    head: ArmourPoints = 0
    arms: ArmourPoints = 0
    body: ArmourPoints = 0
    legs: ArmourPoints = 0


@dataclass(frozen=True, kw_only=True)
class Mount:
    name: Annotated[str, Len(1, 120)] = "Riding horse"
    movement: Points = 8

    @property
    def label(self) -> Name:
        return Name("goods", self.name)


@dataclass(frozen=True, kw_only=True)
class Knack:
    """How a skill is tested, with what his talents add to it."""

    name: Name
    characteristic: Main
    basic: bool = False
    terms: Terms = ()


Knacks = Annotated[dict[Word, Knack], MaxLen(500)]


@dataclass(frozen=True, kw_only=True)
class Characteristics:
    """The characteristics after armour and load, and before wounds and other effects."""

    ws: Percent = 30
    bs: Percent = 30
    s: Percent = 30
    t: Percent = 30
    ag: Percent = 30
    int: Percent = 30
    wp: Percent = 30
    fel: Percent = 30
    attacks: Attacks = 1
    wounds: Wounds = 12
    movement: Points = 4
    magic: Points = 0


@dataclass(frozen=True, kw_only=True)
class Profile(Characteristics, Body):
    """All that a sheet or the bestiary says of a fighter."""

    armour: ArmourPoints | Armour = 0
    # The heaviest kind that he wears, for casting. Left out, it is judged by the points.
    wears: Worn | None = None
    skills: Skills = field(default_factory=dict)
    talents: Talents = ()
    traits: Traits = ()
    weapon: ArmKey | None = "hand-weapon"
    off_hand: ArmKey | None = None
    # What he strikes with when unarmed, such as horns.
    natural: ArmKey | None = None
    # The weapons on him, those in hand too, and his ammunition and draughts. With None there is no end to them.
    arms: Counts | None = None
    supplies: Counts | None = None
    mount: Mount | None = None
    mounted: bool = False
    # Cells a side, on a map.
    size: TokenSize = 1
    # Points of Movement lost to his load.
    overload: Points = 0
    # Those of them that come off what effects add, when no Movement of their own is left.
    excess_load: Points = 0
    # How many more Insanity Points than others he bears before he must test.
    sanity: Points = 0
    # On every test, such as for an infected wound.
    ailments: Terms = ()
    # Only the skills that differ from the compendium's.
    knacks: Knacks = field(default_factory=dict)
    # Figures for his weapons and spells. The fight takes them from him as he joins.
    weapons: Arms = field(default_factory=dict)
    spells: Spells = field(default_factory=dict)

    @property
    def body(self) -> Body:
        return Body(**{name: getattr(self, name) for name in BODY_FIELDS})

    @property
    def wounds_left(self) -> int:
        return self.left(self.wounds)

    def sum(self, key: Characteristic) -> Sum:
        base: int = getattr(self, key)
        return Sum(base, tuple(effects.profile_terms(self.effects, key))) if self.effects else Sum(base)

    def value(self, key: Characteristic) -> int:
        figure: int = self.sum(key).total if self.effects else getattr(self, key)
        return max(0, figure)

    def bonus(self, key: Characteristic) -> int:
        return bonus_of(self.value(key))

    @property
    def speed(self) -> int:
        """His Movement as it stands, or his mount's."""
        if self.mount and self.mounted:
            return self.mount.movement
        return effects.movement(self.effects, self.movement - self.excess_load)

    @property
    def may_attack(self) -> bool:
        """Whether they have any Attacks, and no effect bars them."""
        return bool(self.value("attacks") and not barring(self.effects, "attack") if self.effects else self.attacks)

    @property
    def has_magic(self) -> bool:
        """Their own counts even while it is drained, so that their spells can say what is lacking."""
        return bool(self.magic or (self.effects and self.value("magic")))

    @property
    def mount_left(self) -> int:
        return max(0, MOUNT_WOUNDS - self.mount_lost) if self.mount else 0

    def worn_at(self, location: Location) -> int:
        """Returns the armour points at a location, before any damage in this fight."""
        return self.armour if isinstance(self.armour, int) else int(getattr(self.armour, ZONE_OF[location]))

    def armour_at(self, location: Location) -> int:
        return effects.armour_at(self.effects, location, self.worn_at(location))

    def knows(self, talent: str) -> bool:
        return talent in self.talents

    @property
    def held(self) -> list[str]:
        return [key for key in (self.weapon, self.off_hand) if key]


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
    gone: Gone | None = None
    initiative: Initiative | None = None
    prone: bool = False
    # By weapon: the shots fired since it was loaded.
    fired: Counts = field(default_factory=dict)
    jammed: Annotated[tuple[ArmKey, ...], MaxLen(100)] = ()
    # The modifier of a Ride test that the GM has called for on his next move.
    ride_test: Amount | None = None


@dataclass(frozen=True, kw_only=True)
class Recruit(Enlisted):
    """A fighter who is about to join. The fight fills in what is left out."""

    at: Cell | None = None
    player: bool | None = None


@quick
@dataclass(frozen=True, kw_only=True)
class Fighter(Enlisted):
    at: Cell
    player: bool = False

    must_notice: bool = False
    surprised: bool = False
    # His turn of this round has begun, or has passed him by.
    acted: bool = False
    halves: int = 0
    # Halves that his next turn is short of.
    owed: int = 0
    attacked: bool = False
    bought_half: bool = False
    drew: bool = False
    delaying: bool = False
    # The delayers who have won the right to act before him.
    yields_to: tuple[str, ...] = ()
    parried: bool = False
    dodged: bool = False
    stances: tuple[Stance, ...] = ()

    # These last until his next action.
    aiming: bool = False
    feinted: str = ""
    channelled: bool = False
    # A long spell, and the halves that he has given to it.
    chanting: tuple[str, int] | None = None

    # By weapon: the halves spent on loading it so far.
    loading: dict[str, int] = field(default_factory=dict)
    # Arrows, bolts and thrown weapons that lie on the field.
    strewn: dict[str, int] = field(default_factory=dict)
    melee_since: int = 0
    holding: str = ""
    held_by: str = ""
    braved: tuple[Dread, ...] = ()
    # The cures that work once in an encounter, and that he has had.
    tended: tuple[str, ...] = ()
    # He has had a cure since he was last wounded, so his wounds will not fester.
    cured: bool = False
    disorders: int = 0

    # In the players' view only: his numbers are stand-ins.
    masked: bool = False

    @property
    def label(self) -> str:
        return numbered(self.name or self.id, self.number)

    @property
    def fighting(self) -> bool:
        return self.gone is None and (self.state == "up" if self.effects else not self.dead)

    @property
    def stands(self) -> bool:
        """Whether he takes up his cell, as the prone do and the felled do not."""
        return self.gone != "fled" and self.state == "up"

    @property
    def helpless(self) -> bool:
        return bool(self.effects) and self.has("helpless", "knocked_out")

    @property
    def in_melee(self) -> bool:
        """Whether he counts in a melee that he is near enough to."""
        return self.fighting and not (self.hidden or self.helpless)

    @property
    def can_act(self) -> bool:
        return self.gone is None and (self.is_able if self.effects else not self.dead)

    @property
    def grappling(self) -> str:
        """The id of the fighter whom he holds or is held by."""
        return self.holding or self.held_by

    def with_body(self, body: Body) -> "Fighter":
        return changed(self, **{name: getattr(body, name) for name in BODY_FIELDS})
