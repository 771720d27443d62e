"""The shapes of all commands, which are also the `commands` of a fight file. `engine` finds their handlers."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_type_hints

from annotated_types import Interval, Len, MaxLen
from pydantic import Discriminator, GetCoreSchemaHandler, GetPydanticSchema
from typing_extensions import TypedDict

from campaigns.old_world.rules import OldWorldFightRules
from combat.old_world.rules.fight import Intent, Tick
from combat.old_world.rules.fighter import (
    MAX_ATTACKS,
    Amount,
    ArmKey,
    Armour,
    ArmourPoints,
    Arms,
    Attacks,
    Counts,
    Gone,
    Hand,
    Initiative,
    Knacks,
    Mount,
    Percent,
    Recruit,
    Skills,
    Spells,
    Stance,
    Talents,
    Terms,
    Title,
    Traits,
    Word,
    Wounds,
)
from combat.rules.afflictions import Afflict
from combat.rules.battlefield import Cell, TokenSize
from combat.rules.commands import (
    Action,
    AddLabel,
    Command,
    FogCells,
    Key,
    Order,
    Paint,
    Place,
    Resize,
    SetDoor,
    SetFog,
    SetWalls,
    UseDoor,
)
from common.frozen import quick
from sheets.old_world.rules.casting import MAX_DICE, Worn
from sheets.old_world.rules.effects import Effect, Location
from sheets.old_world.rules.rolls import MAX_MODIFIER
from sheets.old_world.rules.wounds import Effects, Points

MAX_DEED = 200
# For a hand that a Ready leaves alone, since None empties it.
KEEP = "(keep)"

Pace = Literal["move", "disengage", "run", "jump"]
Manner = Literal["attack", "all_out_attack", "guarded_attack", "swift_attack", "charge"]
Yards = Annotated[int, Interval(ge=1, le=1000)]
Halves = Annotated[int, Interval(ge=0, le=3)]


@dataclass(frozen=True, kw_only=True)
class Tested(Action):
    modifier: Amount = 0


@dataclass(frozen=True, kw_only=True)
class RollInitiative(Action):
    do: Literal["roll_initiative"]
    fortune: bool = False


@dataclass(frozen=True, kw_only=True)
class Move(Action):
    do: Pace
    to: Cell | None = None
    path: Annotated[tuple[Cell, ...], MaxLen(300)] | None = None


@quick
@dataclass(frozen=True, kw_only=True)
class Strike(Tested):
    do: Manner
    target: Key | None = None
    # For a swift attack, blow by blow. The last named takes any that are left.
    targets: Annotated[tuple[Key, ...], MaxLen(MAX_ATTACKS)] = ()
    lightning_parry: bool = False
    # Blows that are left lapse once their target is helpless.
    spare_helpless: bool = False
    # Where a charge ends. Left out, the best cell is found.
    to: Cell | None = None
    hand: Hand = "main"
    # Which of a halberd's ways of striking.
    grip: Annotated[int, Interval(ge=0, le=1)] = 0
    throw: bool = False
    # A called shot.
    location: Location | None = None
    intent: Intent = "wound"
    ticks: Annotated[tuple[Tick, ...], MaxLen(10)] = ()


@dataclass(frozen=True, kw_only=True)
class Against(Action):
    do: Literal["feint", "contest"]
    target: Key


@dataclass(frozen=True, kw_only=True)
class Manoeuvre(Action):
    do: Literal["manoeuvre"]
    target: Key
    to: Cell | None = None
    follow: bool = False


@dataclass(frozen=True, kw_only=True)
class Ready(Action):
    do: Literal["ready"]
    weapon: ArmKey | None = KEEP
    off_hand: ArmKey | None = KEEP


@dataclass(frozen=True, kw_only=True)
class Reload(Action):
    do: Literal["reload"]
    hand: Literal["main", "off"] = "main"


@quick
@dataclass(frozen=True, kw_only=True)
class Defend(Tested):
    do: Literal["parry", "dodge"]
    fortune: bool = False


# The refusal of an unknown command lists these in this order, and any other plain action after them.
_LISTED_FIRST = """
    aim stand mount dismount defensive_stance parrying_stance delay end_turn extra_half reroll let_stand take
    spend_fate die squeeze break_free release frenzy escape drink flee surrender
"""


def _plain_keys(_source: object, pydantic: GetCoreSchemaHandler) -> Any:
    """Accepts the key of each action whose handler takes a `Plain` command."""
    # The handlers import this module, so they can be read only when the schema is built.
    from combat.old_world.rules.engine import HANDLERS

    keys = [key for key, handler in HANDLERS.items() if Plain in get_type_hints(handler).values()]
    return pydantic.generate_schema(Literal[tuple(dict.fromkeys([*_LISTED_FIRST.split(), *keys]))])


@quick
@dataclass(frozen=True, kw_only=True)
class Plain(Action):
    """An action that needs no details, such as `aim`."""

    do: Annotated[str, GetPydanticSchema(_plain_keys)]


@dataclass(frozen=True, kw_only=True)
class PlainTest(Tested):
    do: Literal["notice", "channel"]


@dataclass(frozen=True, kw_only=True)
class JumpDown(Tested):
    do: Literal["jump_down"]
    yards: Yards
    to: Cell | None = None


@dataclass(frozen=True, kw_only=True)
class UseSkill(Tested):
    """Tests a skill or a characteristic. With no `test`, the fighter does the deed without a roll."""

    do: Literal["use_skill"]
    test: Word | None = None
    deed: Annotated[str, MaxLen(MAX_DEED)] = ""
    halves: Annotated[int, Interval(ge=0, le=2)] = 1


@dataclass(frozen=True, kw_only=True)
class Heal(Tested):
    do: Literal["heal"]
    target: Key
    poultice: bool = False


@dataclass(frozen=True, kw_only=True)
class Cast(Action):
    do: Literal["cast"]
    spell: Word
    target: Key | None = None
    count: Annotated[int, Interval(ge=1, le=MAX_DICE)] = 1
    ingredient: bool = False
    dark: bool = False
    # The tables of mishaps that the campaign has replaced, and that the fight so leaves unrolled.
    tabled: Annotated[tuple[Literal["minor", "wrath"], ...], MaxLen(2)] = ()


@dataclass(frozen=True, kw_only=True)
class Start(Command):
    """Starts the fight. With `spring`, all who are hidden and not surprised come into sight."""

    do: Literal["start"]
    surprised: Key | None = None
    spring: bool = False


@dataclass(frozen=True, kw_only=True)
class RollForFoes(Command):
    """Rolls initiative and surprise for every non-player in sight. With `shared`, namesakes share a die."""

    do: Literal["roll_for_foes"]
    shared: bool = True


@dataclass(frozen=True, kw_only=True)
class EndFight(Command):
    do: Literal["end_fight"]
    gather: bool = True


@dataclass(frozen=True, kw_only=True)
class Join(Command):
    do: Literal["join"]
    fighters: Annotated[tuple[Recruit, ...], Len(1, 1000)]


@dataclass(frozen=True, kw_only=True)
class PlainOrder(Order):
    do: Literal["remove", "hide", "reveal", "reveal_band", "kill", "fear", "terror"]


@dataclass(frozen=True, kw_only=True)
class CallRide(Order):
    do: Literal["call_ride"]
    modifier: Amount = 0


@dataclass(frozen=True, kw_only=True)
class Fall(Order):
    do: Literal["fall"]
    yards: Yards


@dataclass(frozen=True, kw_only=True)
class Hurt(Order):
    """Deals a hit of that Damage. Without `roll`, no die is added."""

    do: Literal["hurt"]
    damage: Annotated[int, Interval(ge=0, le=999)]
    roll: bool = True
    location: Location = "body"
    toughness: bool = True
    armour: bool = True
    # It strikes their mount instead.
    mount: bool = False


@dataclass(frozen=True, kw_only=True)
class ChosenCritical(Order):
    do: Literal["critical"]
    number: Annotated[int, Interval(ge=1, le=10)]
    location: Location = "body"


class Changes(TypedDict, total=False):
    name: Title
    number: Annotated[int, Interval(ge=-99_999, le=99_999)]
    side: Key
    ws: Percent
    bs: Percent
    s: Percent
    t: Percent
    ag: Percent
    int: Percent
    wp: Percent
    fel: Percent
    attacks: Attacks
    wounds: Wounds
    movement: Points
    magic: Points
    lost: Wounds
    fate: Points
    fortune: Points
    insanity: Points
    dead: bool
    doomed: bool
    effects: Effects
    armour: ArmourPoints | Armour
    wears: Worn | None
    skills: Skills
    talents: Talents
    traits: Traits
    weapon: ArmKey | None
    off_hand: ArmKey | None
    natural: ArmKey | None
    arms: Counts | None
    supplies: Counts | None
    mount: Mount | None
    mounted: bool
    mount_lost: Wounds
    size: TokenSize
    overload: Points
    excess_load: Points
    sanity: Points
    ailments: Terms
    knacks: Knacks
    weapons: Arms
    spells: Spells
    gone: Gone | None
    initiative: Initiative
    prone: bool
    surprised: bool
    halves: Halves
    attacked: bool
    parried: bool
    dodged: bool
    aiming: bool
    stances: Annotated[tuple[Stance, ...], MaxLen(6)]
    # Loads and clears all his weapons, or empties those in his hands.
    loaded: bool


@dataclass(frozen=True, kw_only=True)
class Override(Order):
    do: Literal["override"]
    set: Changes


@dataclass(frozen=True, kw_only=True)
class EffectOrder(Order):
    do: Literal["add_effect", "lift_effect"]
    effect: Effect


@dataclass(frozen=True, kw_only=True)
class Condition:
    """A bare modifier to all tests, until it is lifted or round `last_round` ends."""

    name: Title
    modifier: Annotated[int, Interval(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    last_round: Annotated[int, Interval(ge=0, le=999_999)] | None = None


@dataclass(frozen=True, kw_only=True)
class AddCondition(Order):
    do: Literal["add_condition"]
    condition: Condition


@dataclass(frozen=True, kw_only=True)
class LiftCondition(Order):
    do: Literal["lift_condition"]
    name: Title


@dataclass(frozen=True, kw_only=True)
class ChangeRules(Command):
    do: Literal["change_rules"]
    settings: OldWorldFightRules
    weapons: Arms = field(default_factory=dict)


AnyCommand = Annotated[
    RollInitiative
    | Move
    | Strike
    | Against
    | Manoeuvre
    | Ready
    | Reload
    | Defend
    | Plain
    | PlainTest
    | JumpDown
    | UseSkill
    | Heal
    | Cast
    | Start
    | RollForFoes
    | EndFight
    | Join
    | PlainOrder
    | Place
    | CallRide
    | Fall
    | Hurt
    | Override
    | EffectOrder
    | AddCondition
    | LiftCondition
    | Afflict
    | ChosenCritical
    | Paint
    | AddLabel
    | Resize
    | UseDoor
    | SetDoor
    | SetWalls
    | SetFog
    | FogCells
    | ChangeRules,
    Discriminator("do"),
]
