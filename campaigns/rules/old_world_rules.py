"""The house rules of an Old World campaign."""

from dataclasses import dataclass
from typing import Literal

from campaigns.rules.phrases import phrase

Overload = Literal["full", "started", "off"]
PouchWeight = Literal["empty", "full"]

OVERLOAD = {
    "full": phrase("for each full 50 over the limit"),
    "started": phrase("for each 50 over the limit, or part of it"),
    "off": phrase("never"),
}
POUCH_WEIGHT = {
    "empty": phrase("weigh on top of the pouch"),
    "full": phrase("add nothing to the pouch’s weight"),
}


@dataclass(frozen=True, kw_only=True)
class OldWorldRules:
    typed_dice: bool = False
    career_needs_advances: bool = False
    overload: Overload = "full"
    pouch_weight: PouchWeight = "empty"
