"""What people hand to a fight besides its commands."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from combat.rules.grid import Facing

P = TypeVar("P")


@dataclass(frozen=True, kw_only=True)
class Given:
    """What is sent along with a command. With no `version`, the command is meant for the fight as it is now."""

    version: str = ""
    prose: str = ""
    typed: str = ""
    secret: bool = False
    facing: Facing | None = None


@dataclass(frozen=True)
class Newcomer(Generic[P]):
    id: str
    name: str
    profile: P
    player: bool = False
    hidden: bool = False
