"""What each game's rules must supply to the code that runs without Django, such as `muster replay`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from combat.rules.forecast import Trial
from combat.rules.replaying import Replaying
from combat.rules.tactics import Outcome
from common.dice import Dice
from common.games import game_object
from common.log_lines import Line
from common.phrases import Phrase


@dataclass(frozen=True, kw_only=True)
class GameRules:
    # The model of its fight file.
    file: type[BaseModel]
    replay: Callable[[Any], Replaying[Any, Any]]
    # What `muster replay --json` prints.
    outcome: Callable[[Any], dict[str, Any]]
    narrate: Callable[[Any], list[Line]]
    # Refuses a stored fight that play could not have led to.
    check_fight: Callable[[Any], None]
    # Plays one run of a forecast.
    play: Callable[[Trial, Dice], Outcome[Any]]
    # What its forecasts leave out, besides what every game's do.
    forecast_limits: tuple[Phrase, ...] = ()


def rules_of(game: str) -> GameRules:
    rules: GameRules = game_object("combat", game, "rules.game")
    return rules
