from collections.abc import Callable
from typing import Any

from campaigns.rules.dice import Dice
from campaigns.rules.frozen import changed
from campaigns.rules.phrases import Name, phrase
from combat.rules.named import Named
from combat.rules.old_world.agenda import Task, TaskKind
from combat.rules.old_world.events import Event
from combat.rules.old_world.fight import Fight
from combat.rules.old_world.fighter import Fighter
from sheets.rules.old_world.casting import Casting
from sheets.rules.old_world.effects import Effect
from sheets.rules.old_world.rolls import Roll, Sum
from sheets.rules.old_world.wounds import Harm, Hit


class Play:
    """One command in progress. It only ever swaps its frozen fight for another, so a refusal leaves no trace."""

    def __init__(self, fight: Fight, dice: Dice) -> None:
        self.fight = fight
        self.dice = dice
        self.events: list[Event] = []

    def __getitem__(self, fighter_id: str) -> Fighter:
        return self.fight.fighter(fighter_id)

    def alter(self, **changes: Any) -> None:
        self.fight = changed(self.fight, **changes)

    def put(self, fighter: Fighter) -> Fighter:
        who = fighter.id
        self.fight = changed(
            self.fight, fighters=tuple([fighter if old.id == who else old for old in self.fight.fighters])
        )
        return fighter

    def change(self, fighter: Fighter, /, **changes: Any) -> Fighter:
        return self.put(changed(self.fight.fighter(fighter.id), **changes))

    def change_all(self, changes: Callable[[Fighter], dict[str, Any]]) -> None:
        self.alter(fighters=tuple(changed(each, **changes(each)) for each in self.fight.fighters))

    def push(self, *tasks: Task) -> None:
        """They come before whatever was already to be done."""
        self.fight = changed(self.fight, agenda=tasks + self.fight.agenda)

    def pop(self) -> Task:
        task = self.fight.agenda[0]
        self.fight = changed(self.fight, agenda=self.fight.agenda[1:])
        return task

    def die(self, who: Fighter, sides: int, purpose: object) -> int:
        return self.dice.roll(sides, phrase("{purpose} ({who})", purpose=purpose, who=who.label))

    def roll(self, who: Fighter, odds: Sum, test: Name) -> Roll:
        return odds.roll(self.dice, phrase("{purpose} ({who})", purpose=test, who=who.label))

    def test(
        self,
        who: Fighter,
        odds: Sum,
        test: Name,
        then: Task,
        *,
        kind: str = "test",
        whom: Fighter | None = None,
        names: tuple[Name, ...] = (),
        **facts: Any,
    ) -> None:
        """Rolls, and does `then` once Fortune has had its say."""
        roll = self.roll(who, odds, test)
        self.tell(kind, who, whom, roll=roll, names=names or (test,), passed=roll.passed, **facts)
        self.push(*_offer("reroll", who, roll, test, then), changed(then, roll=roll))

    def oppose(self, actor: Fighter, odds: Sum, foe: Fighter, his: Sum, test: Name, then: Task) -> None:
        """Both roll before either may reroll."""
        roll, counter = self.roll(actor, odds, test), self.roll(foe, his, test)
        for who, its in ((actor, roll), (foe, counter)):
            self.tell("test", who, roll=its, names=(test,), passed=its.passed)
        offers = [*_offer("reroll", actor, roll, test, then), *_offer("reroll_counter", foe, counter, test, then)]
        self.push(*offers, changed(then, roll=roll, counter=counter))

    def provoke(self, free_attack: Task) -> None:
        """Apart from `push`, so that a rehearsal can note it and walk on."""
        self.push(free_attack)

    def puts_off(self, victim: Fighter, hit: Hit) -> bool:
        """Exact odds take a hit out of the engine's hands, to merge it with its like before it is suffered."""
        return False

    def tell(
        self,
        kind: str,
        who: Fighter | None = None,
        whom: Fighter | None = None,
        /,
        *,
        names: tuple[Name, ...] = (),
        effect: Effect | None = None,
        roll: Roll | None = None,
        harm: Harm | None = None,
        casting: Casting | None = None,
        numbers: dict[str, Any] | None = None,
        secret: bool = False,
        **facts: Any,
    ) -> None:
        event = Event(
            kind=kind,
            who=Named(who.id, who.label) if who else None,
            whom=Named(whom.id, whom.label) if whom else None,
            names=names,
            effect=effect,
            facts=facts,
            roll=roll,
            harm=harm,
            casting=casting,
            numbers=numbers or {},
            secret=secret or bool(who and who.hidden) or bool(whom and whom.hidden),
        )
        self.events.append(event)


Tasks = dict[TaskKind, Callable[[Play, Task], None]]


def _offer(kind: TaskKind, who: Fighter, roll: Roll, test: Name, then: Task) -> list[Task]:
    if roll.passed or not who.fortune:
        return []
    return [Task(kind=kind, by=who.id, target=then.target if who.id == then.by else then.by, test=test)]
