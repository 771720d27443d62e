"""The rules of joining, hiding and revealing that both games share, and the numbers that tell namesakes apart."""

from collections import Counter
from typing import Any

from combat.rules.setup import SomePlay
from common.errors import Refusal
from common.phrases import phrase


def check_can_join(fight: Any, recruit: Any) -> None:
    name = recruit.name or recruit.id
    if fight.find(recruit.id):
        raise Refusal(phrase("{name} is already in this fight.", name=name), "stages")
    if recruit.at is None and not fight.mapless:
        raise Refusal(phrase("{name} needs a cell to stand on.", name=name), "map")


def take_number(play: SomePlay, name: str, *, hidden: bool = False, one_of_many: bool = False) -> int:
    """Gives out the next number for a name. The hidden count apart, below nought, and a lone fighter gets none."""
    counter = f"-{name}" if hidden else f"+{name}"
    number = play.fight.numbers.get(counter, 0) + 1
    play.alter(numbers=play.fight.numbers | {counter: number})
    return -number if hidden else number if one_of_many or number > 1 else 0


def reserve_number(play: SomePlay, name: str, number: int) -> None:
    """Counts a number that the GM has set, so that no newcomer is given it."""
    counter = f"-{name}" if number < 0 else f"+{name}"
    play.alter(numbers=play.fight.numbers | {counter: max(play.fight.numbers.get(counter, 1), abs(number))})


def tell_hidden_apart(play: SomePlay) -> None:
    """Gives a letter to a hidden fighter who is called like another. Renaming the one in sight would betray him."""
    if not any(each.hidden for each in play.fight.fighters):
        return
    labels = Counter(each.label for each in play.fight.fighters)
    for fighter in play.fight.fighters:
        if fighter.hidden and fighter.name and labels[fighter.label] > 1:
            labels[fighter.label] -= 1
            # The first of the hidden goes by the bare name.
            count = max(1, play.fight.numbers.get(f"-{fighter.name}", 0)) + 1
            play.alter(numbers=play.fight.numbers | {f"-{fighter.name}": count})
            play.change(fighter, number=-count)


def check_can_hide(fighter: Any, *, busy: bool) -> None:
    if fighter.player:
        raise Refusal(phrase("A player’s character cannot be hidden from the players."), "hidden")
    if fighter.hidden:
        raise Refusal(phrase("{name} is already hidden.", name=fighter.label), "hidden")
    if busy:
        raise Refusal(phrase("{name} is in the middle of a blow. Settle it first.", name=fighter.label), "hidden")


def mark_hidden(play: SomePlay, fighter: Any) -> None:
    """Hides a fighter. Before the start it renumbers his namesakes, or 1, 2, 4 would tell that one is missing."""
    play.change(fighter, hidden=True)
    if play.fight.stage == "muster" and fighter.name:
        play.change(fighter, number=take_number(play, fighter.name, hidden=True))
        namesakes = [each for each in play.fight.seen if each.name == fighter.name]
        for number, each in enumerate(namesakes, 1):
            play.change(each, number=number if namesakes[1:] else 0)
        play.alter(numbers=play.fight.numbers | {f"+{fighter.name}": len(namesakes)})


def mark_seen(play: SomePlay, fighter: Any, *, one_of_many: bool) -> Any:
    """Brings a hidden fighter into sight, with a number among those who are there already."""
    number = take_number(play, fighter.name, one_of_many=one_of_many) if fighter.number < 0 else fighter.number
    return play.change(fighter, hidden=False, number=number)


def to_reveal(fight: Any, command: Any) -> list[Any]:
    """Lists whom `reveal` brings into sight. For `reveal_band` that is all the hidden of his name and side."""
    one = fight.fighter(command.fighter)
    if command.do == "reveal":
        if not one.hidden:
            raise Refusal(phrase("{name} is already in sight.", name=one.label), "hidden")
        return [one]
    band = [each for each in fight.fighters if each.hidden and (each.name, each.side) == (one.name, one.side)]
    if len(band) < 2:
        raise Refusal(phrase("{name} has no band in hiding.", name=one.label), "hidden")
    return band
