"""What a career still asks of him before he may take one of its exits."""

from collections.abc import Collection
from dataclasses import dataclass

from sheets.old_world.rules.adventurer import Adventurer, GainKind
from sheets.old_world.rules.characteristics import step_of
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import KINDS, Career, Choice, Kind, family, fits, is_any


@dataclass(frozen=True)
class Lack:
    """One purchase that he has yet to make."""

    kind: GainKind
    choice: Choice


def unmet(book: Compendium, kind: Kind, choices: tuple[Choice, ...], known: Collection[str]) -> list[Choice]:
    """Each thing that he knows answers one line only, so "Magic" and "any two" take three between them."""
    answers: dict[str, int] = {}
    fitting = [[key for key in known if any(fits(key, option) for option in choice)] for choice in choices]

    def answer(line: int, tried: set[str]) -> bool:
        for key in fitting[line]:
            if key not in tried:
                tried.add(key)
                if key not in answers or answer(answers[key], tried):
                    answers[key] = line
                    return True
        return False

    # The narrowest lines are answered first, so that what is left over has the widest choice.
    lines = sorted(range(len(choices)), key=lambda line: (any(map(is_any, choices[line])), len(choices[line])))
    left = sorted([line for line in lines if not answer(line, set())])
    return [choices[line] for line in left if learnable(book, kind, choices[line], known)]


def learnable(book: Compendium, kind: Kind, choice: Choice, known: Collection[str]) -> list[str]:
    """A line with nothing left to learn in it, as when the GM has withdrawn its skill, holds nobody back."""
    closed = {family(key) for key in known if book.talents[family(key)].one_ever} if kind == "talent" else ()
    return [key for key in book.options(kind, choice) if key not in known and family(key) not in closed]


def steps_left(hero: Adventurer, career: Career) -> list[str]:
    """Each advance that the scheme still has for him."""
    return [key for key, cap in career.scheme.items() for _ in range((cap - hero.taken(key)) // step_of(key))]


def lacking(hero: Adventurer, book: Compendium, with_advances: bool) -> list[Lack]:
    career = book.careers[hero.career]
    lessons = [Lack(kind, each) for kind in KINDS for each in unmet(book, kind, career.choices(kind), hero.known(kind))]
    return lessons + [Lack("advance", (key,)) for key in (steps_left(hero, career) if with_advances else ())]
