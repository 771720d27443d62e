"""What a step of a fight does to a character, kept as differences so that undo spares what has changed since."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from combat.services.old_world.kits import Wear
from sheets.rules.old_world.adventurer import Adventurer
from sheets.rules.old_world.effects import Effect
from sheets.rules.old_world.recovery import injuries_in
from sheets.rules.old_world.wounds import MAX_EFFECTS, MAX_POINTS, MAX_WOUNDS

COUNTED = {"lost": MAX_WOUNDS, "fate": MAX_POINTS, "fortune": MAX_POINTS, "insanity": MAX_POINTS}
STATES = ("dead", "doomed")


@dataclass(frozen=True, kw_only=True)
class Toll:
    added: dict[str, int] = field(default_factory=dict)
    # As they were, if it changed them.
    states: dict[str, bool] = field(default_factory=dict)
    began: tuple[Effect, ...] = ()
    ended: tuple[Effect, ...] = ()
    breakdowns: int = 0
    fights: int = 0
    wear: Wear | None = None

    @property
    def is_wound(self) -> bool:
        return self.added.get("lost", 0) > 0 or injuries_in(self.began) > injuries_in(self.ended)


def _less(these: tuple[Effect, ...], those: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return tuple((Counter(these) - Counter(those)).elements())


def toll_between(old: Adventurer, new: Adventurer) -> Toll:
    was, now = vars(old.body), vars(new.body)
    return Toll(
        added={name: now[name] - was[name] for name in COUNTED if now[name] != was[name]},
        states={name: was[name] for name in STATES if now[name] != was[name]},
        began=_less(new.body.effects, old.body.effects),
        ended=_less(old.body.effects, new.body.effects),
        breakdowns=new.breakdowns - old.breakdowns,
    )


def refunded(hero: Adventurer, toll: Toll) -> Adventurer:
    body = hero.body
    changes: dict[str, Any] = {
        name: max(0, min(getattr(body, name) - amount, COUNTED[name])) for name, amount in toll.added.items()
    }
    effects = (*_less(body.effects, toll.began), *toll.ended)[-MAX_EFFECTS:]
    body = replace(body, **changes | toll.states, effects=effects)
    return replace(hero, body=body, breakdowns=max(0, hero.breakdowns - toll.breakdowns))
