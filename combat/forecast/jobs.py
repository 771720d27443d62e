"""Runs forecasts. One lives in the process that started it, which reports to the database if there are others."""

import atexit
import logging
import secrets
import threading
import time
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Generic, TypeVar, cast

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone, translation

from campaigns.services.locks import write_lock
from campaigns.services.writing import queued
from combat.forecast.pool import State, WorkerPool
from combat.models import Encounter, Forecast
from combat.rules.forecast import Tally, Trial
from combat.rules.protocols import SomeFight
from common.codec import Codec
from common.errors import Refusal
from common.ids import new_id
from common.json_files import of_system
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


Source = TypeVar("Source", WorkerPool, Report)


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


def start_workers(trial: Trial, runs: int) -> WorkerPool:
    try:
        return WorkerPool(trial, runs, secrets.randbits(64), modest=True)
    except OSError as error:
        raise Refusal(phrase("The forecast could not start: {cause}.", cause=of_system(error))) from None


class Jobs:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By campaign, the newest first. Only that one can be running.
        self._kept: dict[str, list[Job[WorkerPool]]] = {}

    def of(self, encounter: Encounter) -> list[Job[WorkerPool]]:
        return [job for job in self._kept.get(encounter.campaign_id, ()) if job.encounter_id == encounter.pk]

    def running_in(self, campaign_id: str) -> Job[WorkerPool] | None:
        return next((job for job in self._kept.get(campaign_id, ()) if job.running), None)

    def start(self, encounter: Encounter, trial: Trial, runs: int, summary: Text, fight: SomeFight) -> Job[WorkerPool]:
        with self._lock:
            check_room(self.running_in(encounter.campaign_id), sum(kept[0].running for kept in self._kept.values()))
            crew = start_workers(trial, runs)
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


def _stop_when_overdue(crew: WorkerPool) -> None:
    if not crew.wait(MAX_MINUTES * 60):
        crew.stop("overdue")


jobs = Jobs()
atexit.register(jobs.close)


TALLY = Codec[Tally](Tally)
REPORT_SECONDS = 0.3
# One that has said nothing for so long has died with its process.
SILENCE = timedelta(seconds=15)

logger = logging.getLogger(__name__)


def _running() -> QuerySet[Forecast]:
    return Forecast.objects.filter(state="running", reported__gt=timezone.now() - SILENCE)


def _jobs(rows: QuerySet[Forecast]) -> list[Job[Report]]:
    return [_job(row) for row in rows.select_related("encounter")]


def _job(row: Forecast) -> Job[Report]:
    lost = row.state == "running" and row.reported <= timezone.now() - SILENCE
    report = Report("failed" if lost else cast(State, row.state), TALLY.load(row.tally), row.runs)
    summary = row.summary.get(translation.get_language()) or row.summary[settings.LANGUAGE_CODE]
    fight = row.encounter.engine.fights.load(row.fight)
    return Job(row.encounter_id, row.encounter.name, row.version, summary, fight, report, row.pk)


def _in_every_language(text: Text) -> dict[str, str]:
    return {code: translation.override(code)(str)(text) for code, _name in settings.LANGUAGES}


class SharedJobs:
    def of(self, encounter: Encounter) -> list[Job[Report]]:
        return _jobs(Forecast.objects.filter(encounter=encounter))

    def running_in(self, campaign_id: str) -> Job[Report] | None:
        return next(iter(_jobs(_running().filter(encounter__campaign=campaign_id))), None)

    def start(self, encounter: Encounter, trial: Trial, runs: int, summary: Text, fight: Any) -> Job[Report]:
        row = Forecast(encounter=encounter, version=encounter.version, runs=runs, tally=TALLY.dump(Tally()))
        row.summary, row.fight = _in_every_language(summary), encounter.engine.fights.dump(fight)
        with queued():
            check_room(self.running_in(encounter.campaign_id), _running().count())
            row.started = row.reported = timezone.now()
            row.save()
            older = Forecast.objects.filter(encounter__campaign=encounter.campaign_id)[KEPT:]
            Forecast.objects.filter(pk__in=list(older.values_list("pk", flat=True))).delete()
        try:
            crew = start_workers(trial, runs)
        except Exception:
            with write_lock():
                row.delete()
            raise
        threading.Thread(target=_keep_reporting, args=(row.pk, crew), name="forecast", daemon=True).start()
        return _job(row)

    def cancel(self, campaign_id: str, job_id: str) -> None:
        with write_lock():
            Forecast.objects.filter(pk=job_id, encounter__campaign=campaign_id, state="running").update(
                state="cancelled"
            )


def _keep_reporting(job_id: str, crew: WorkerPool) -> None:
    deadline = time.monotonic() + MAX_MINUTES * 60
    try:
        while time.monotonic() < deadline + SILENCE.total_seconds():
            time.sleep(REPORT_SECONDS)
            if time.monotonic() > deadline:
                crew.stop("overdue")
            try:
                if not _report(job_id, crew):
                    return
            except Error:
                logger.exception("Could not report a forecast")
    finally:
        crew.stop()
        connection.close()


def _report(job_id: str, crew: WorkerPool) -> bool:
    """Saves the progress, and says whether the forecast is still running."""
    # The state is read first, so that "done" comes with the whole tally.
    state, tally = crew.state, TALLY.dump(crew.tally)
    with write_lock():
        wanted = Forecast.objects.filter(pk=job_id, state="running")
        return bool(wanted.update(state=state, tally=tally, reported=timezone.now())) and state == "running"


def forecasts() -> Jobs | SharedJobs:
    return SharedJobs() if settings.SHARED else jobs
