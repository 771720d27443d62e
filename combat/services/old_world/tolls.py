"""What a step of a fight does to a character, kept as differences so that undo spares what has changed since."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from combat.services import conditions
from combat.services.old_world.kits import Wear
from sheets.rules.old_world.adventurer import Adventurer
from sheets.rules.old_world.effects import Condition, Effect
from sheets.rules.old_world.recovery import Care, injuries_in
from sheets.rules.old_world.wounds import MAX_EFFECTS, MAX_POINTS, MAX_WOUNDS, Body

COUNTED = {"lost": MAX_WOUNDS, "fate": MAX_POINTS, "fortune": MAX_POINTS, "insanity": MAX_POINTS}
STATES = ("dead", "doomed")


@dataclass(frozen=True, kw_only=True)
class Toll:
    added: dict[str, int] = field(default_factory=dict)
    # As they were, if it changed them.
    states: dict[str, bool] = field(default_factory=dict)
    began: tuple[Effect, ...] = ()
    ended: tuple[Effect, ...] = ()
    conditions_began: tuple[Condition, ...] = ()
    conditions_ended: tuple[Condition, ...] = ()
    breakdowns: int = 0
    fights: int = 0
    wear: Wear | None = None
    # His recovery as it was, if the step wounded or cured him.
    care: Care | None = None
    # The latest test on his sheet, if his entering the fight ended the chance to reroll it.
    closed_test: str = ""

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
        conditions_began=conditions.less(new.body.conditions, old.body.conditions),
        conditions_ended=conditions.less(old.body.conditions, new.body.conditions),
        breakdowns=new.breakdowns - old.breakdowns,
    )


def _without(effects: tuple[Effect, ...], began: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Since the fight the clock may have shortened one, and a limb at risk may have been lost."""
    changed = _less(began, effects)
    lost = tuple(replace(each, kind="maimed") for each in changed if each.kind == "at_risk")
    return tuple(each for each in _less(effects, began + lost) if not any(map(each.is_like, changed)))


def _without_consequences(body: Body, toll: Toll, then: Body) -> Body:
    """What the wound has led to since the fight: infection, and bleeding to death's door."""
    if toll.is_wound and not then.has("infected"):
        body = body.rid_of("infected")
    if any(each.kind == "bleeding" for each in toll.began) and not then.has("bleeding"):
        if body.has("spared") and not then.has("spared") and all(each.kind != "spared" for each in toll.began):
            body = replace(body, fate=min(MAX_POINTS, body.fate + 1)).rid_of("spared")
        if body.has("bleeding"):
            body = replace(body, dead=then.dead, doomed=then.doomed)
    return body


def refunded(hero: Adventurer, toll: Toll, then: Body) -> Adventurer:
    """`then` is his body as it was before the step."""
    body = _without_consequences(hero.body, toll, then)
    changes: dict[str, Any] = {
        name: max(0, min(getattr(body, name) - amount, COUNTED[name])) for name, amount in toll.added.items()
    }
    changes["conditions"] = conditions.undone(body.conditions, toll.conditions_began, toll.conditions_ended)
    effects = (*_without(body.effects, toll.began), *toll.ended)[-MAX_EFFECTS:]
    if Counter(effects) == Counter(then.effects):
        # In another order they would come back into the fight as an override.
        effects = then.effects
    changes |= toll.states
    body = replace(body, **changes, effects=effects)
    return replace(hero, body=body, breakdowns=max(0, hero.breakdowns - toll.breakdowns))
