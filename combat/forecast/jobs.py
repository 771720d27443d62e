"""Runs forecasts for a server of one process, and keeps them in memory."""

import atexit
import secrets
import threading
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from combat.forecast.pool import Crew, State
from combat.models import Encounter
from combat.protocols import SomeFight
from combat.rules.forecast import Tally, Trial
from common.error_wording import of_system
from common.errors import Refusal
from common.ids import new_id
from common.phrases import Text, phrase

# For each campaign, and for the whole server.
KEPT = 8
MAX_AT_ONCE = 4
MAX_MINUTES = 5


@dataclass(frozen=True)
class Report:
    """The progress of a forecast that another process runs."""

    state: State
    tally: Tally
    runs: int


Source = TypeVar("Source", Crew, Report)


@dataclass(frozen=True)
class Job(Generic[Source]):
    """One forecast. `fight` is how each run opens, and `version` is the encounter's version when it began."""

    encounter_id: str
    encounter_name: str
    version: str
    summary: Text
    fight: SomeFight
    crew: Source
    id: str = field(default_factory=new_id)

    @property
    def running(self) -> bool:
        return self.crew.state == "running"


def check_room(in_campaign: Job[Any] | None, on_server: int) -> None:
    """Refuses a new forecast while the campaign has one running, or the server has too many."""
    if in_campaign:
        name = in_campaign.encounter_name
        raise Refusal(phrase("A forecast of “{name}” is running. Wait for it, or cancel it.", name=name))
    if on_server >= MAX_AT_ONCE:
        raise Refusal(phrase("The server is busy with other campaigns’ forecasts. Try again in a minute."), "limits")


def hire(trial: Trial, runs: int) -> Crew:
    try:
        return Crew(trial, runs, secrets.randbits(64), modest=True)
    except OSError as error:
        raise Refusal(phrase("The forecast could not start: {cause}.", cause=of_system(error))) from None


class Jobs:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By campaign, the newest first. Only that one can be running.
        self._kept: dict[str, list[Job[Crew]]] = {}

    def of(self, encounter: Encounter) -> list[Job[Crew]]:
        return [job for job in self._kept.get(encounter.campaign_id, ()) if job.encounter_id == encounter.pk]

    def running_in(self, campaign_id: str) -> Job[Crew] | None:
        return next((job for job in self._kept.get(campaign_id, ()) if job.running), None)

    def start(self, encounter: Encounter, trial: Trial, runs: int, summary: Text, fight: SomeFight) -> Job[Crew]:
        with self._lock:
            check_room(self.running_in(encounter.campaign_id), sum(kept[0].running for kept in self._kept.values()))
            crew = hire(trial, runs)
            job = Job(encounter.pk, encounter.name, encounter.version, summary, fight, crew)
            self._kept[encounter.campaign_id] = [job, *self._kept.get(encounter.campaign_id, ())][:KEPT]
        threading.Thread(target=_stop_when_overdue, args=(crew,), name="forecast", daemon=True).start()
        return job

    def cancel(self, campaign_id: str, job_id: str) -> None:
        """Stops a forecast. It takes the id, so that an outdated page cannot cancel a later one."""
        if (job := self.running_in(campaign_id)) and job.id == job_id:
            job.crew.stop()

    def close(self) -> None:
        with self._lock:
            crews, self._kept = [job.crew for kept in self._kept.values() for job in kept], {}
        for crew in crews:
            crew.stop()
            crew.wait()


def _stop_when_overdue(crew: Crew) -> None:
    if not crew.wait(MAX_MINUTES * 60):
        crew.stop("overdue")


jobs = Jobs()
atexit.register(jobs.close)
