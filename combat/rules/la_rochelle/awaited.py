"""Whom a fight waits for. A miss that could be answered holds nobody up, since it lapses by itself."""

from collections.abc import Iterator

from combat.rules.deciding import Decision
from combat.rules.la_rochelle.commands import AnyCommand, EndTurn, Plain
from combat.rules.la_rochelle.fight import Fight
from combat.rules.la_rochelle.turns import has_turn


def decisions(fight: Fight) -> Iterator[Decision[AnyCommand]]:
    """One a fighter, since a hit must be answered before a turn is taken."""
    for fighter in fight.fighters:
        if hits := fight.hits_on(fighter):
            yield Decision("hit", fighter.id, hits[0].by, Plain(do="take", by=fighter.id))
        elif has_turn(fight, fighter) and not fighter.hidden:
            yield Decision("turn", fighter.id, fight.round, EndTurn(do="end_turn", by=fighter.id))


def needs_a_ruling(fight: Fight) -> bool:
    """Somebody has walked into a hidden fighter."""
    return bool(fight.bumps)
