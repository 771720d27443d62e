from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import signed_in
from campaigns.accounts.throttle import expensive
from campaigns.responses import cleaned, htmx_ok
from combat.access import encounter_to_run
from combat.forecast import charts, plans, wording
from combat.forecast.forms import PlanForm
from combat.forecast.jobs import MAX_MINUTES
from combat.forecast.shared import forecasts
from combat.models import Encounter
from combat.rules.forecast import USUAL_RUNS

RESULTS = "combat/forecast/results.html"


def _results(encounter: Encounter) -> dict[str, Any]:
    jobs = forecasts()
    kept = jobs.of(encounter)
    context: dict[str, Any] = {"encounter": encounter, "running": jobs.running_in(encounter.campaign_id)}
    if kept:
        job, *earlier = kept
        # The state is read first, so that one which says "done" comes with the whole tally.
        state, tally = job.crew.state, job.crew.tally
        context |= {"job": job, "state": state, "played": tally.runs, "minutes": MAX_MINUTES}
        context |= {"running": job} if state == "running" else {}
        context |= charts.charts_of(job, tally) if tally.runs else {}
        context["earlier"] = [charts.in_brief(each) for each in earlier if each.crew.tally.runs]
    return context


@signed_in
@require_safe
def page(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    context = {"member": gm, "form": PlanForm(encounter), "limits": wording.limits(encounter.game)}
    return render(request, "combat/forecast/page.html", context | _results(encounter))


@signed_in
@require_safe
def progress(request: HttpRequest, encounter_id: str) -> HttpResponse:
    _gm, encounter = encounter_to_run(request, encounter_id)
    return HttpResponse(render_to_string(RESULTS, _results(encounter)))


@signed_in
@require_POST
@expensive
def start(request: HttpRequest, encounter_id: str) -> HttpResponse:
    gm, encounter = encounter_to_run(request, encounter_id)
    form = PlanForm(encounter, request.POST)
    values = cleaned(form)
    plan = form.plan(values)
    trial, fight = plans.trial_of(gm, encounter, plan)
    forecasts().start(encounter, trial, values["runs"] or USUAL_RUNS, plans.summary(encounter, plan, fight), fight)
    return htmx_ok(render_to_string(RESULTS, _results(encounter)))


@signed_in
@require_POST
def cancel(request: HttpRequest, encounter_id: str) -> HttpResponse:
    _gm, encounter = encounter_to_run(request, encounter_id)
    forecasts().cancel(encounter.campaign_id, request.POST.get("job", ""))
    return htmx_ok(render_to_string(RESULTS, _results(encounter)))
