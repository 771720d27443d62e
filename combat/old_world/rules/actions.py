"""How an action is declared: `@ActionType(...)` above its handler tells the engine, the log and the panel."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeVar

from combat.old_world.rules.commands import AnyCommand
from combat.old_world.rules.fight import Fight, Question
from combat.old_world.rules.fighter import Fighter, Stance
from combat.old_world.rules.play import Play
from common.log_lines import Tone
from common.phrases import Name, Phrase

# Costs are counted in half actions.
HALF, FULL = 1, 2

Handler = Callable[[Play, Any], None]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True)
class Offer:
    """Where and when the panel lists an action. If the engine would refuse it, it is listed with the reason."""

    # The lowest comes first.
    place: int
    when: Callable[[Fight, Fighter], object] = lambda _fight, _fighter: True
    # The commands to list, unless it is one `Plain` command.
    commands: Callable[[Fight, Fighter], Iterable[AnyCommand]] | None = None
    # It may be one of the few choices that the panel shows first.
    likely: bool = False


@dataclass(frozen=True)
class ActionType:
    # The command's `do`. A handler that takes a `Plain` command needs no entry in `commands.py`.
    key: str
    label: Name
    _: KW_ONLY

    # What `spend` takes from the turn, and the stance that it leaves the fighter in.
    cost: int | Callable[[Fight, Fighter], int] = 0
    stance: Stance | None = None
    # Each refusal with what must be true of the fighter to avoid it, and the rule of the reference that they cite.
    needs: Mapping[Phrase, Callable[[Fighter], object]] = field(default_factory=dict)
    rule: str = "actions"
    # A fighter makes one attack a round, and cannot move while prone. Fear bars both.
    attacks: bool = False
    moves: bool = False
    # "snared", "terrified" and "grappling" bar every action that does not name them here.
    allowed_while: tuple[str, ...] = ()
    barred_in_frenzy: bool = False
    # The question that it answers while the fight waits.
    answers: Question | None = None

    # The log's sentence for each kind of event that the handler tells. Every player reads those in `tells`, and
    # those in `tells_allies` only of a fighter whose numbers are open. Longer accounts are in `narration.py`.
    tells: Mapping[str, tuple[Phrase, Tone]] = field(default_factory=dict)
    tells_allies: Mapping[str, tuple[Phrase, Tone]] = field(default_factory=dict)

    offer: Offer | None = None
    # Its button is marked as an opposed test, as costing Fortune, or as turning something down.
    opposed: bool = False
    costs_fortune: bool = False
    declines: bool = False
    # It shows no chance, since the first die that follows is somebody else's or decides nothing that he chooses.
    untested: bool = False

    def halves(self, fight: Fight, fighter: Fighter) -> int:
        return self.cost if isinstance(self.cost, int) else self.cost(fight, fighter)

    def __call__(self, handler: H) -> H:
        if self.key in DECLARED:
            raise ValueError(f"The action {self.key!r} is declared twice.")
        DECLARED[self.key], DECLARED_HANDLERS[self.key] = self, handler
        return handler


# These fill as the handlers' modules are imported. Code that needs all actions reads `engine.ACTIONS`.
DECLARED: dict[str, ActionType] = {}
DECLARED_HANDLERS: dict[str, Handler] = {}
