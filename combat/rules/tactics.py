"""Plays fighters by their standing orders, in either game: for one answer, for a side's turns, or to the end."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from combat.rules.standing_orders import BareOrders
from common.dice import Dice
from common.frozen import changed, quick

MAX_ROUNDS = 100

F = TypeVar("F")


class Tactic(Protocol):
    """Each game's `tactic` module. Its choices are made from the fight alone, and never roll a die."""

    @property
    def USUAL(self) -> BareOrders: ...

    def apply(self, fight: Any, command: Any, dice: Dice) -> tuple[Any, Sequence[object]]: ...

    def asked(self, fight: Any) -> Mapping[str, object]:
        """Those who have something to answer, each with the question."""

    def answer(self, fight: Any, fighter: Any, orders: Any, *, now: bool = False) -> Any:
        """A command, or None if the orders leave the question open. Without `now` they may wait for a worse blow."""

    def up(self, fight: Any) -> Sequence[Any]:
        """Those in sight who can take their turn now."""

    def act(self, fight: Any, fighter: Any, orders: Any) -> Any:
        """The next command of his turn."""

    def forced(self, fight: Any) -> Any:
        """The command that makes itself, whoever's it is, or None."""

    def waits_for_the_gm(self, fight: Any) -> bool:
        """Whether a ruling is due before more turns are played."""


@dataclass(frozen=True)
class AutoScope:
    """Whom the orders answer for, and whose turns they play. One with no orders of his own has the usual ones."""

    answering: Container[str]
    playing: Container[str]
    orders: Mapping[str, BareOrders] = field(default_factory=dict)
    # Those who leave nothing unanswered when play stops, though their orders would wait for a worse blow.
    hurried: Container[str] = ()


@quick
@dataclass(frozen=True)
class Choice:
    by: str
    command: Any
    kind: Literal["answer", "turn", "forced"]


def next_answer(tactic: Tactic, fight: Any, hands: AutoScope, *, last: bool = True) -> Choice | None:
    for who in tactic.asked(fight):
        if who in hands.answering:
            orders = hands.orders.get(who, tactic.USUAL)
            if command := tactic.answer(fight, fight.fighter(who), orders, now=last and who in hands.hurried):
                return Choice(who, command, "answer")
    return None


def _sides_standing(fight: Any) -> set[str]:
    """Returns the sides left to fight. The helpless are spared, and to go on for the hidden would betray them."""
    return {each.side for each in fight.fighters if each.fighting and not (each.hidden or each.helpless)}


def is_contested(fight: Any) -> bool:
    return fight.stage == "fighting" and len(_sides_standing(fight)) > 1


def next_up(tactic: Tactic, fight: Any, hands: AutoScope) -> Any:
    playable = (each for each in tactic.up(fight) if each.id in hands.playing)
    return next(playable, None) if is_contested(fight) else None


def next_choice(tactic: Tactic, fight: Any, hands: AutoScope) -> Choice | None:
    """Returns the next command that the orders give, or None if somebody else must decide."""
    if choice := next_answer(tactic, fight, hands, last=False):
        return choice
    if fighter := next_up(tactic, fight, hands):
        orders = hands.orders.get(fighter.id, tactic.USUAL)
        return Choice(fighter.id, tactic.act(fight, fighter, orders), "turn")
    return next_answer(tactic, fight, hands) if hands.hurried else None


class AutoPlayer:
    """Plays at most one turn of each fighter, so that it stops even if no person is left to ask."""

    def __init__(self, tactic: Tactic, hands: AutoScope) -> None:
        self.tactic, self.hands = tactic, hands
        self._begun = False
        self._rounds: dict[str, int] = {}

    def next(self, fight: Any) -> Choice | None:
        if self._begun and (command := self.tactic.forced(fight)):
            choice: Choice | None = Choice(command.by, command, "forced")
        elif self.tactic.waits_for_the_gm(fight):
            choice = next_answer(self.tactic, fight, self.hands)
        else:
            choice = next_choice(self.tactic, fight, self.hands)
        if choice and choice.kind != "answer" and self._rounds.setdefault(choice.by, fight.round) != fight.round:
            return None
        self._begun = True
        return choice


@dataclass(frozen=True)
class Outcome(Generic[F]):
    """How a fight ended. `winner` is the one side left standing in sight, or None after a draw."""

    fight: F
    winner: str | None
    rounds: int


def play_out(
    tactic: Tactic, fight: F, dice: Dice, orders: Mapping[str, BareOrders] | None = None, max_rounds: int = MAX_ROUNDS
) -> Outcome[F]:
    """Plays all sides of a fight that has been started. The same dice give the same fight."""
    now: Any = fight
    everybody = {each.id for each in now.fighters}
    hands, first, before = AutoScope(everybody, everybody, orders or {}), now.round, None
    while choice := next_choice(tactic, now, hands):
        was, (now, _events) = now.round, tactic.apply(now, choice.command, dice)
        if now.round != was:
            # A round that rolled nothing and changed nothing would repeat for ever.
            state = len(dice.faces), changed(now, round=0)
            if state == before or (now.round - first >= max_rounds and is_contested(now)):
                break
            before = state
    standing = _sides_standing(now)
    winner = standing.pop() if len(standing) == 1 else None
    return Outcome(now, winner, min(max_rounds, now.round - first + 1))
