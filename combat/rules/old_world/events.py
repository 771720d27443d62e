"""What happened, as data. It is put into words only when somebody reads it."""

from dataclasses import dataclass, field
from typing import Any

from campaigns.rules.frozen import quick
from campaigns.rules.phrases import Name
from combat.rules.named import Named
from sheets.rules.old_world.casting import Casting
from sheets.rules.old_world.effects import Effect
from sheets.rules.old_world.rolls import Roll
from sheets.rules.old_world.wounds import Harm

# Events from which a player learns something, so that he cannot take the step back.
TELLING = ("stopped", "reveal", "harm")
# Events that follow by themselves when a turn ends.
AFTERMATH = ("round", "turn", "turn_lost", "round_waits", "effect_ends", "condition_ends")


@quick
@dataclass(frozen=True, kw_only=True)
class Event:
    """`roll`, `harm`, `casting` and `numbers` are about `who`, and are withheld with his numbers."""

    kind: str
    who: Named | None = None
    whom: Named | None = None
    # The weapon, test or spell, and what else there is to name.
    names: tuple[Name, ...] = ()
    effect: Effect | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    roll: Roll | None = None
    harm: Harm | None = None
    casting: Casting | None = None
    numbers: dict[str, Any] = field(default_factory=dict)
    secret: bool = False
