"""What happened, as data. It is put into words only when somebody reads it."""

from dataclasses import dataclass, field
from typing import Any

from campaigns.rules.frozen import quick
from combat.rules.named import Named as Named
from sheets.rules.la_rochelle.rolls import Roll


@quick
@dataclass(frozen=True, kw_only=True)
class Event:
    """`roll` and `numbers` are about `who`, and are withheld with his numbers; `facts` are plain to see."""

    kind: str
    who: Named | None = None
    whom: Named | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    roll: Roll | None = None
    numbers: dict[str, Any] = field(default_factory=dict)
    secret: bool = False
