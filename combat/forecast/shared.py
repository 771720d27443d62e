"""Forecasts among several server processes. The one that starts a forecast runs it, and reports to the database."""

import logging
import threading
import time
from datetime import timedelta
from typing import Any, cast

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone, translation

from campaigns.services.locks import write_lock
from campaigns.services.writing import queued
from combat.forecast import jobs
from combat.forecast.jobs import Job, Report
from combat.forecast.pool import Crew, State
from combat.models import Encounter, Forecast
from combat.rules.forecast import Tally, Trial
from common.codec import Codec
from common.phrases import Text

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
            jobs.check_room(self.running_in(encounter.campaign_id), _running().count())
            row.started = row.reported = timezone.now()
            row.save()
            older = Forecast.objects.filter(encounter__campaign=encounter.campaign_id)[jobs.KEPT :]
            Forecast.objects.filter(pk__in=list(older.values_list("pk", flat=True))).delete()
        try:
            crew = jobs.hire(trial, runs)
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


def _keep_reporting(job_id: str, crew: Crew) -> None:
    deadline = time.monotonic() + jobs.MAX_MINUTES * 60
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


def _report(job_id: str, crew: Crew) -> bool:
    """Saves the progress, and says whether the forecast is still running."""
    # The state is read first, so that "done" comes with the whole tally.
    state, tally = crew.state, TALLY.dump(crew.tally)
    with write_lock():
        wanted = Forecast.objects.filter(pk=job_id, state="running")
        return bool(wanted.update(state=state, tally=tally, reported=timezone.now())) and state == "running"


def forecasts() -> jobs.Jobs | SharedJobs:
    return SharedJobs() if settings.SHARED else jobs.jobs
