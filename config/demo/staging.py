"""Setting a fight up, and playing it with set dice, in either game."""

from campaigns.models import Member
from combat.models import Encounter
from combat.rules.battlefield import Brush, Cell, Label
from combat.rules.commands import AddLabel, Paint
from combat.rules.protocols import SomeCommand
from combat.services.playing import play
from combat.services.steps import AnyDraft, Draft, changing
from common.dice import ListedDice


def act(
    member: Member, encounter: Encounter, *commands: SomeCommand, dice: tuple[int, ...] = (), prose: str = ""
) -> None:
    with changing(member, encounter):
        draft: AnyDraft = Draft(member, encounter, ListedDice(dice))
        draft.do(*commands).save(prose=prose)


def block(left: int, top: int, right: int, bottom: int) -> tuple[Cell, ...]:
    return tuple((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))


def paint(gm: Member, encounter: Encounter, strokes: dict[Brush, tuple[Cell, ...]], labels: dict[Cell, str]) -> None:
    painting = (Paint(do="paint", brush=brush, cells=cells) for brush, cells in strokes.items())
    play(gm, encounter, *painting, *(AddLabel(do="label", label=Label(*each)) for each in labels.items()))
