"""What passing time does to effects. `Afflicted` wraps a game's patient, and adds their events to the patient's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from common.dice import Dice
from common.frozen import changed
from common.phrases import Text
from sheets.rules import amounts
from sheets.rules.amounts import ROUNDS_A_MINUTE
from sheets.rules.clock import Danger, Provisions
from sheets.rules.courses import Progress, Subject, can_harm, is_due, recurs
from sheets.rules.effects import Effect, Stages


@dataclass(frozen=True)
class Incubation:
    """A secret effect, with the minutes until it shows."""

    id: str
    stages: Stages
    minutes: int


# By their bearer's id.
Secrets = Mapping[str, tuple[Incubation, ...]]


@dataclass(frozen=True)
class ForTheGm:
    """News that no player may read."""

    news: Any


def minutes_in(rounds: int) -> int:
    return max(0, -(-rounds // ROUNDS_A_MINUTE))


def _wait(effect: Effect) -> int | None:
    counts = [*([effect.rounds] if effect.until == "time" else []), *([effect.due or 0] if recurs(effect) else [])]
    return minutes_in(min(counts)) if counts else None


def _older(effect: Effect, rounds: int) -> Effect:
    left = effect.rounds - rounds if effect.until == "time" else effect.rounds
    return changed(effect, rounds=left, due=(effect.due or 0) - rounds if recurs(effect) else None)


def _most_damage(effect: Effect) -> int:
    doses = [effect.stages[0].damage, *(each.wounds for each in effect.stages[1:2])] if effect.stages else []
    return sum(amounts.most(each, effect.power) for each in doses)


@dataclass(frozen=True)
class Bystander:
    """A patient to whom time does nothing but through effects, as it is with an NPC."""

    subject: Subject

    def with_subject(self, subject: Subject) -> "Bystander":
        return Bystander(subject)

    def next_event(self, now: int) -> None:
        return None

    def after(self, minutes: int) -> Self:
        return self


@dataclass(frozen=True)
class Afflicted:
    """`patient` has a `subject`, and takes a changed one by `with_subject`."""

    patient: Any
    now: int
    secrets: tuple[Incubation, ...] = ()
    # The patient's own event falls at this minute, and has yet to happen.
    pending: bool = False

    @property
    def subject(self) -> Subject:
        subject: Subject = self.patient.subject
        return subject

    @property
    def name(self) -> str:
        return self.subject.name

    @property
    def is_unseen(self) -> bool:
        return isinstance(self.patient, Bystander)

    @property
    def is_threatened(self) -> bool:
        ahead = (stage for each in self.secrets for stage in each.stages)
        return any(map(can_harm, self.subject.effects)) or any(each.damage or each.wounds for each in ahead)

    @property
    def doom(self) -> list[Danger]:
        return [] if self.is_unseen else list(self.patient.doom)

    def running(self, now: int) -> list[tuple[Text, bool]]:
        return list(self.patient.running(now))

    def next_event(self, now: int) -> int | None:
        subject, waits = self.subject, [self.patient.next_event(now)]
        if not subject.fate:
            waits += [*map(_wait, subject.effects), *(each.minutes for each in self.secrets)]
        return min((each for each in waits if each is not None), default=None)

    def dangers(self, at: int, larder: Provisions) -> list[Danger]:
        """A secret effect is never among them, since a halt would give it away."""
        if self.is_unseen:
            return []
        found = self.patient.dangers(at, larder) if self.patient.next_event(self.now) == at - self.now else []
        return [*found, *self.sickenings(at)]

    def sickenings(self, at: int) -> list[Danger]:
        """The danger from the effects that recur at that minute, if they can kill."""
        subject = self.subject
        harm = sum(_most_damage(each) for each in subject.effects if _wait(each) == at - self.now)
        return [Danger(self.patient.id, self.name, "sickens")] if harm > max(0, subject.left) else []

    def after(self, minutes: int) -> "Afflicted":
        pending, patient = self.patient.next_event(self.now) == minutes, self.patient.after(minutes)
        subject, secrets = patient.subject, self.secrets
        if minutes and not subject.fate:
            secrets = tuple(changed(each, minutes=each.minutes - minutes) for each in secrets)
            if any(each.until == "time" or each.due is not None or recurs(each) for each in subject.effects):
                older = tuple(_older(each, minutes * ROUNDS_A_MINUTE) for each in subject.effects)
                patient = patient.with_subject(subject.with_effects(older))
        return Afflicted(patient, self.now + minutes, secrets, pending)

    def befallen(self, now: int, dice: Dice, larder: Provisions) -> tuple["Afflicted", Sequence[Any]]:
        """Takes one event at a time, so that exact chances can merge like paths between them."""
        if self.pending:
            patient, turns = self.patient.befallen(now, dice, larder)
            return Afflicted(patient, now, self.secrets), turns
        progress, secrets, unseen = Progress(self.subject, dice), self.secrets, self.is_unseen
        effects = self.subject.effects
        if effect := next(filter(is_due, effects), None):
            progress.recur(effect)
        elif effect := next((each for each in effects if each.until == "time" and each.rounds <= 0), None):
            progress.expire(effect)
        elif secret := next((each for each in secrets if each.minutes <= 0), None):
            secrets = tuple(each for each in secrets if each != secret)
            unseen = not progress.expose(secret.stages) or unseen
        news = [ForTheGm(each) if unseen else each for each in progress.courses]
        return Afflicted(self.patient.with_subject(progress.subject), now, secrets), news
