"""The exact chance of dying if nothing is done, and what each remedy for infection risks and gains."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from common.dice import ListedDice
from common.exact_odds import Forks, Ways, alike, branches, every_face, merged
from common.phrases import Text, phrase
from sheets.old_world.rules.effects import MAX_VALUE, roll_critical
from sheets.old_world.rules.recovery import Care, Convalescent
from sheets.old_world.rules.rolls import SIDES, Roll, Sum
from sheets.old_world.rules.treatment import Healer, Way, treat
from sheets.old_world.rules.wounds import MAX_WOUNDS, Body, bleed
from sheets.rules.clock import DAY, MAX_ADVANCE, MOST_DAYS, Need, Provisions, Regimen, course, day_of
from sheets.rules.effects_in_time import Afflicted, Incubation

D100 = range(1, SIDES + 1)


@cache
def _criticals() -> Ways[int]:
    def row(face: int) -> tuple[int, ...]:
        values = (Sum(value) for value in range(1, MAX_VALUE + 1))
        return tuple(
            roll_critical(each, "body", ListedDice([face]), armoured=False, sudden=True).number for each in values
        )

    return alike(D100, row)


@cache
def _bleeding() -> Ways[int]:
    return alike(D100, lambda face: bleed(Body(), ListedDice([face]))[0])


# A die that is not named here is tried on every face.
_BY_PURPOSE: dict[Text, Callable[[], Ways[int]]] = {
    phrase("the critical hit"): _criticals,
    phrase("bleeding"): _bleeding,
    # No figure that is shown depends on it.
    phrase("how long it lasts"): lambda: [(1, 1.0)],
}


class OldWorldForks(Forks):
    def _next_face(self, sides: int, purpose: Text) -> int:
        ways = _BY_PURPOSE.get(purpose)
        return self.pick(ways() if ways else every_face(sides))


# What the stores give one patient, as (day, need, the days that it lasts).
Rations = tuple[tuple[int, Need, int], ...]


@dataclass(frozen=True)
class Outlook:
    """`deaths` are the chance of having died by each minute from now at which that grows."""

    deaths: tuple[tuple[int, float], ...] = ()

    def within(self, minutes: int) -> float:
        return max((chance for minute, chance in self.deaths if minute <= minutes), default=0.0)


class _Noting(Provisions):
    def __init__(self, larder: Provisions) -> None:
        self._larder = larder
        self.given: list[tuple[Need, int]] = []

    def take(self, owner: str, need: Need) -> int:
        self.given.append((need, days := self._larder.take(owner, need)))
        return days


class _Rationed(Provisions):
    """It gives the same on every path, and is never used up."""

    def __init__(self, rations: Rations, day: int) -> None:
        self._today = {need: days for its_day, need, days in rations if its_day == day}

    def take(self, owner: str, need: Need) -> int:
        return self._today.get(need, 0)


def _eater(patient: Convalescent) -> Convalescent:
    """One who eats as he does, and whom no want can kill or even test."""
    care = Care(
        food=replace(patient.care.food, without=MOST_DAYS), water=replace(patient.care.water, without=MOST_DAYS)
    )
    return replace(patient, build=replace(patient.build, wounds=MAX_WOUNDS), body=Body(), care=care)


def rations_for(party: Iterable[Convalescent], now: int, days: int, larder: Provisions) -> dict[str, Rations]:
    """As the stores go round if everybody lives to eat. It uses up `larder`."""
    living = (each for each in party if not each.body.dead)
    eaters = {each.id: _eater(each) for each in living if "packs" in (each.regimen.food, each.regimen.water)}
    rations: dict[str, Rations] = dict.fromkeys(eaters, ())
    for day in range(day_of(now), day_of(now) + days):
        for key, eater in eaters.items():
            noting = _Noting(larder)
            eaters[key] = _eater(eater.befallen(day * DAY, ListedDice(), noting)[0])
            rations[key] += tuple((day + 1, need, lasts) for need, lasts in noting.given)
    return rations


def _dies(patient: Convalescent) -> bool:
    return patient.body.dead or patient.body.doomed


@lru_cache(maxsize=256)
def outlook(
    patient: Convalescent, now: int, days: int, rations: Rations = (), secrets: tuple[Incubation, ...] = ()
) -> Outlook:
    """Over so many days. A death that Fate could still turn aside counts as one."""
    fed = "none" not in (patient.regimen.food, patient.regimen.water) and all(lasts for _day, _need, lasts in rations)
    deaths = course(
        {} if patient.body.dead else {Afflicted(patient, now, secrets): 1.0},
        now,
        now + days * DAY,
        befalls=lambda each: _dies(each.patient),
        is_safe=lambda each: fed and not (each.patient.body.has("bleeding") or each.is_threatened),
        dice=OldWorldForks,
        larder=lambda minute: _Rationed(rations, day_of(minute)),
    )
    so_far, by_minute = 0.0, {}
    for minute, chance in deaths:
        so_far = by_minute[minute - now] = so_far + chance
    return Outlook(tuple(by_minute.items()))


@dataclass(frozen=True)
class Prospect:
    """If he is fed, and nothing more is done for him. It leaves out the damage that effects will do."""

    dies_at_once: float
    # At once, or of the bleeding that is left.
    dies: float
    # That he lives, and the wound is infected or comes to be.
    infected: float

    def mixed(self, other: "Prospect", share: float) -> "Prospect":
        """This one at that chance, and else the other."""
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Prospect(*(share * mine + (1 - share) * its for mine, its in pairs))


def _unharmed_by_effects(patient: Convalescent) -> Convalescent:
    """Effects still run out and pass through their stages. Following their damage for every burn takes too long."""
    effects = tuple(
        replace(each, stages=tuple(replace(stage, damage="", wounds="") for stage in each.stages))
        for each in patient.body.effects
    )
    return replace(patient, body=replace(patient.body, effects=effects))


def _prospect(patients: Mapping[Convalescent, float], now: int) -> Prospect:
    fed = {replace(each, regimen=Regimen(lucky=each.regimen.lucky)): chance for each, chance in patients.items()}
    living = merged(
        (Afflicted(_unharmed_by_effects(each), now), chance)
        for each, chance in fed.items()
        if not (_dies(each) or each.body.has("bleeding"))
    )
    until = now + MAX_ADVANCE
    deaths = course(fed, now, until, befalls=_dies, is_safe=lambda it: not it.body.has("bleeding"), dice=OldWorldForks)
    infections = course(
        living,
        now,
        until,
        befalls=lambda it: it.patient.body.has("infected"),
        is_safe=lambda it: not it.patient.can_fester,
    )
    return Prospect(
        dies_at_once=sum(chance for each, chance in fed.items() if _dies(each)),
        dies=sum(chance for _minute, chance in deaths),
        infected=sum(chance for _minute, chance in infections),
    )


@lru_cache(maxsize=256)
def if_left(patient: Convalescent, now: int) -> Prospect:
    return _prospect({patient: 1.0}, now)


@lru_cache(maxsize=1024)
def _if_tried(patient: Convalescent, way: Way, now: int, *, passes: bool) -> Prospect:
    anybody, rolls = Healer("", None, Sum(0)), (Roll(Sum(int(passes)), 1),)
    treated = branches(lambda dice: treat(patient, anybody, way, rolls, dice)[0], OldWorldForks())
    return _prospect(merged(treated), now)


def if_remedied(patient: Convalescent, way: Way, target: Sum, now: int) -> Prospect:
    """`target` is the healer's, who does not reroll."""
    passed, failed = (_if_tried(patient, way, now, passes=passes) for passes in (True, False))
    return passed.mixed(failed, target.chance / 100)
