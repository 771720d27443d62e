"""The exact chance of what time will do to one patient, found by letting it pass on dice that fork."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from campaigns.rules.branching import Forks, branches
from sheets.rules.clock import Patient
from sheets.rules.larder import Larder

P = TypeVar("P", bound=Patient[Any])

# Bleeding has no last round, so a path that is less likely than this is let go.
NEGLIGIBLE = 1e-13


def course(
    patients: Mapping[P, float],
    now: int,
    until: int,
    *,
    befalls: Callable[[P], bool],
    is_safe: Callable[[P], bool],
    dice: Callable[[], Forks] = Forks,
    larder: Callable[[int], Larder] = lambda _minute: Larder(),
) -> Iterator[tuple[int, float]]:
    """Minutes at which the thing may befall him, in their order, each with a chance that it does so then.

    `patients` are all that he may be now, with their chances. `larder` gives the stores at a minute.
    """
    waiting = defaultdict[int, defaultdict[P, float]](lambda: defaultdict(float))

    def enter(patient: P, minute: int, chance: float) -> Iterator[tuple[int, float]]:
        if befalls(patient):
            yield minute, chance
        elif not is_safe(patient) and (gap := patient.next_event(minute)) is not None and minute + gap <= until:
            waiting[minute + gap][patient.after(gap)] += chance

    def outcomes(patient: P, minute: int) -> Iterator[tuple[P, float]]:
        return branches(lambda forks: patient.befallen(minute, forks, larder(minute))[0], dice())

    for patient, chance in patients.items():
        yield from enter(patient, now, chance)
    while waiting:
        minute = min(waiting)
        for patient, chance in waiting.pop(minute).items():
            for after, share in outcomes(patient, minute) if chance > NEGLIGIBLE else ():
                yield from enter(after, minute, chance * share)
