"""A game's pure rules, as the code that stores, logs and undoes a fight calls them."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from pydantic import BaseModel

from combat.protocols import C, E, F
from common.codec import Codec
from common.dice import Dice
from common.games import game_object
from common.log_lines import Story


class EventFilter(Protocol[E]):
    def __call__(self, before: Any, after: Any, events: Iterable[E], /, *, secret_roll: bool) -> list[E]: ...


@dataclass(frozen=True, kw_only=True)
class Engine(Generic[F, C, E]):
    fight: type[F]
    fights: Codec[F]
    commands: Codec[tuple[C, ...]]
    events: Codec[list[E]]
    apply: Callable[[F, C, Dice], tuple[F, list[E]]]
    players_view: Callable[[F], F]
    players_events: EventFilter[E]
    story: Callable[[list[E]], Story]
    written_down: Callable[[str, F, Iterable[C]], BaseModel]
    # The kinds of its log entries, for a step and for the undoing of one.
    news: str
    undoing: str
    # Events from which a player learns something, so that he cannot take the step back.
    telling: tuple[str, ...]
    # Events that follow by themselves when a turn ends.
    aftermath: tuple[str, ...]

    def order(self, do: str, **arguments: object) -> C:
        """Builds a command that every game spells alike, such as `place` or `remove`."""
        return self.commands.read([{"do": do, **arguments}])[0]

    def as_value(self, *given: C) -> str:
        """Encodes commands as the value of the button that gives them."""
        return json.dumps(self.commands.dump(given)["value"], separators=(",", ":"))


AnyEngine = Engine[Any, Any, Any]


def engine_of(game: str) -> AnyEngine:
    """Returns `game_of(game).engine`, for the models, which `combat.games` itself imports."""
    engine: AnyEngine = game_object("combat", game).engine
    return engine
