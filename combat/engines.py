"""Each game's pure rules, as the code that stores, logs and undoes a fight calls them."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Protocol

from pydantic import BaseModel

from campaigns.models import Game
from combat.la_rochelle.rules import commands, engine, fight, fight_file, narration, visibility
from combat.la_rochelle.rules import play as events
from combat.old_world.rules import commands as old_commands
from combat.old_world.rules import engine as old_engine
from combat.old_world.rules import fight as old_fight
from combat.old_world.rules import fight_file as old_fight_file
from combat.old_world.rules import narration as old_narration
from combat.old_world.rules import play as old_events
from combat.old_world.rules import visibility as old_veil
from combat.protocols import C, E, F, SomeFight
from combat.rules import narration as ordered
from common.codec import Codec
from common.dice import Dice
from common.log_lines import Story


class EventFilter(Protocol[E]):
    def __call__(self, before: Any, after: Any, events: Iterable[E], /, *, secret_roll: bool) -> list[E]: ...


@dataclass(frozen=True, kw_only=True)
class Engine(Generic[F, C, E]):
    game: Game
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
        """One of the GM's commands that both games spell alike."""
        return self.commands.read([{"do": do, **arguments}])[0]

    def as_value(self, *given: C) -> str:
        """A button's value is the list of commands that it gives."""
        return json.dumps(self.commands.dump(given)["value"], separators=(",", ":"))


AnyEngine = Engine[Any, Any, Any]

LA_ROCHELLE = Engine[fight.Fight, commands.AnyCommand, events.Event](
    game=Game.LA_ROCHELLE,
    fight=fight.Fight,
    fights=Codec(fight.Fight),
    commands=Codec(tuple[commands.AnyCommand, ...]),
    events=Codec(list[events.Event]),
    apply=engine.apply,
    players_view=visibility.players_view,
    players_events=visibility.players_events,
    story=partial(ordered.story, tell=narration.story),
    written_down=fight_file.written_down,
    news="fight",
    undoing="undo",
    telling=("stopped", "reveal", "wound"),
    aftermath=("face", "carried", "condition_ends", "turn"),
)

OLD_WORLD = Engine[old_fight.Fight, old_commands.AnyCommand, old_events.Event](
    game=Game.OLD_WORLD,
    fight=old_fight.Fight,
    fights=Codec(old_fight.Fight),
    commands=Codec(tuple[old_commands.AnyCommand, ...]),
    events=Codec(list[old_events.Event]),
    apply=old_engine.apply,
    players_view=old_veil.players_view,
    players_events=old_veil.players_events,
    story=partial(ordered.story, tell=old_narration.story),
    written_down=old_fight_file.written_down,
    news="old-world-fight",
    undoing="old-world-undo",
    telling=old_events.TELLING,
    aftermath=old_events.AFTERMATH,
)

ENGINES: dict[str, AnyEngine] = {Game.LA_ROCHELLE: LA_ROCHELLE, Game.OLD_WORLD: OLD_WORLD}


def rulebook_of(fight: SomeFight) -> AnyEngine:
    return next(book for book in ENGINES.values() if isinstance(fight, book.fight))
