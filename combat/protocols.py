"""What every game's fights have in common. Shared code may read nothing else of them."""

from collections.abc import Collection, Sequence
from dataclasses import Field
from typing import Any, ClassVar, Protocol, TypeVar

from combat.rules.battlefield import Battlefield
from combat.rules.grid import Cell


class Frozen(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]


class SomeFighter(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def at(self) -> Cell: ...
    @property
    def player(self) -> bool: ...
    @property
    def hidden(self) -> bool: ...

    @property
    def state(self) -> str: ...

    @property
    def fighting(self) -> bool: ...


class SomeFight(Frozen, Protocol):
    @property
    def stage(self) -> str: ...
    @property
    def round(self) -> int: ...
    @property
    def settings(self) -> Frozen: ...
    @property
    def map(self) -> Battlefield: ...
    @property
    def mapless(self) -> bool: ...
    @property
    def sides(self) -> Sequence[str]: ...

    @property
    def sides_standing(self) -> Collection[str]: ...
    @property
    def decided(self) -> bool: ...
    @property
    def fighters(self) -> Sequence[SomeFighter]: ...
    def find(self, fighter_id: str, /) -> SomeFighter | None: ...


class SomeCommand(Frozen, Protocol):
    @property
    def do(self) -> str: ...
    @property
    def dice(self) -> tuple[int, ...]: ...
    @property
    def typed(self) -> bool: ...
    @property
    def prose(self) -> str: ...


class SomeEvent(Protocol):
    @property
    def kind(self) -> str: ...


F = TypeVar("F", bound=SomeFight)
C = TypeVar("C", bound=SomeCommand)
E = TypeVar("E", bound=SomeEvent)


def actor_of(command: SomeCommand) -> str:
    """Returns the id of the fighter who acts, or "" for a command of the GM's."""
    return getattr(command, "by", "")
