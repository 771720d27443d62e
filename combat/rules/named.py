from dataclasses import dataclass

from campaigns.rules.frozen import quick


@quick
@dataclass(frozen=True)
class Named:
    """A fighter as an event of either game names him."""

    id: str
    name: str
