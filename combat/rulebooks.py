"""Each game's pure rules, as the code that stores, logs and undoes a fight calls them."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Protocol

from pydantic import BaseModel

from campaigns.models import Game
from campaigns.rules.dice import Dice
from campaigns.rules.lines import Story
from campaigns.rules.stored import Codec
from combat.rules import ordered
from combat.rules.la_rochelle import commands, engine, events, fight, fight_file, narration, veil
from combat.rules.old_world import commands as old_commands
from combat.rules.old_world import engine as old_engine
from combat.rules.old_world import events as old_events
from combat.rules.old_world import fight as old_fight
from combat.rules.old_world import fight_file as old_fight_file
from combat.rules.old_world import narration as old_narration
from combat.rules.old_world import veil as old_veil
from combat.shapes import C, E, F, SomeFight


class EventVeil(Protocol[E]):
    def __call__(self, before: Any, after: Any, events: Iterable[E], /, *, secret_roll: bool) -> list[E]: ...


@dataclass(frozen=True, kw_only=True)
class Rulebook(Generic[F, C, E]):
    game: Game
    fight: type[F]
    fights: Codec[F]
    commands: Codec[tuple[C, ...]]
    events: Codec[list[E]]
    apply: Callable[[F, C, Dice], tuple[F, list[E]]]
    players_view: Callable[[F], F]
    players_events: EventVeil[E]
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


AnyRulebook = Rulebook[Any, Any, Any]

LA_ROCHELLE = Rulebook[fight.Fight, commands.AnyCommand, events.Event](
    game=Game.LA_ROCHELLE,
    fight=fight.Fight,
    fights=Codec(fight.Fight),
    commands=Codec(tuple[commands.AnyCommand, ...]),
    events=Codec(list[events.Event]),
    apply=engine.apply,
    players_view=veil.players_view,
    players_events=veil.players_events,
    story=partial(ordered.story, tell=narration.story),
    written_down=fight_file.written_down,
    news="fight",
    undoing="undo",
    telling=("stopped", "reveal", "wound"),
    aftermath=("face", "carried", "condition_ends", "turn"),
)

OLD_WORLD = Rulebook[old_fight.Fight, old_commands.AnyCommand, old_events.Event](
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

RULEBOOKS: dict[str, AnyRulebook] = {Game.LA_ROCHELLE: LA_ROCHELLE, Game.OLD_WORLD: OLD_WORLD}


def rulebook_of(fight: SomeFight) -> AnyRulebook:
    return next(book for book in RULEBOOKS.values() if isinstance(fight, book.fight))
