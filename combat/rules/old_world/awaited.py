"""Whom a fight waits for."""

from collections.abc import Iterator

from combat.rules.deciding import Decision
from combat.rules.old_world.commands import AnyCommand, Plain, PlainTest, RollInitiative
from combat.rules.old_world.fight import Fight, Prompt


def _answer(fight: Fight, prompt: Prompt) -> Decision[AnyCommand]:
    by, attack = prompt.who, prompt.attack
    skips = {
        "defend": Plain(do="take", by=by),
        "reroll": Plain(do="let_stand", by=by),
        # Nobody dies of being away.
        "fate": Plain(do="spend_fate", by=by),
    }
    # The second blow of a swift attack is another question than the first.
    who = fight.fighter(by)
    occasion = (fight.round, fight.active, attack and (attack.by, attack.location, who.parried, who.dodged, who.lost))
    return Decision(prompt.kind, by, occasion, skips[prompt.kind])


def decisions(fight: Fight) -> Iterator[Decision[AnyCommand]]:
    if prompt := fight.prompt:
        yield _answer(fight, prompt)
        return
    for each in fight.to_act:
        yield Decision("turn" if fight.active else "delay", each.id, fight.round, Plain(do="end_turn", by=each.id))
    for each in fight.unready:
        if each.initiative is None:
            yield Decision("initiative", each.id, "", RollInitiative(do="roll_initiative", by=each.id))
        else:
            yield Decision("surprise", each.id, "", PlainTest(do="notice", by=each.id))
