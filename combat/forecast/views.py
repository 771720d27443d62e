"""The forecast page. Its bars' lengths are percentages held as text, so that no language adds a decimal comma."""

import math
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import signed_in
from campaigns.accounts.throttle import expensive
from campaigns.responses import cleaned, htmx_ok
from combat.access import encounter_to_run
from combat.forecast import plans, wording
from combat.forecast.jobs import MAX_MINUTES, Job, forecasts
from combat.forecast.plans import PlanForm
from combat.models import Encounter
from combat.pages.parts import colour_of
from combat.rules.forecast import USUAL_RUNS, Chance, Tally
from combat.rules.protocols import SomeFight, SomeFighter
from combat.rules.roster import side_label
from common.phrases import Text, phrase

MAX_COLUMNS = 12
# The longest fights share the last column, or one stalemate would flatten the rest.
CHARTED = 0.99


def _length(share: float) -> str:
    return f"{100 * share:.1f}"


@dataclass(frozen=True)
class Bar:
    label: Text
    chance: Chance
    colour: int | None = None

    @property
    def percent(self) -> str:
        return wording.percent(self.chance)

    @property
    def margin(self) -> str:
        return wording.margin(self.chance)

    @property
    def length(self) -> str:
        return _length(self.chance.share)

    @property
    def bounds(self) -> tuple[str, ...]:
        return tuple(map(_length, self.chance.bounds))


@dataclass(frozen=True)
class Risk:
    label: str
    falls: Bar
    dies: Bar
    spends_fate: Bar | None


@dataclass(frozen=True)
class Column:
    bar: Bar
    # Of the tallest.
    height: str


def endings(fight: SomeFight, tally: Tally) -> list[Bar]:
    sides = [side for side in fight.sides if side in fight.sides_standing or tally.wins[side]]
    bars = [Bar(side_label(side), tally.chance(tally.wins[side]), colour_of(fight, side)) for side in sides]
    return [*bars, Bar(phrase("A draw"), tally.chance(tally.draws))]


def risks(fighters: list[SomeFighter], tally: Tally) -> list[Risk]:
    def bar(count: int) -> Bar:
        return Bar("", tally.chance(count))

    return [
        Risk(
            each.label,
            bar(tally.fell[each.id]),
            bar(tally.died[each.id]),
            bar(tally.spent_fate[each.id]) if getattr(each, "fate", 0) else None,
        )
        for each in fighters
    ]


def lengths(tally: Tally) -> list[Column]:
    first, last = min(tally.rounds), tally.rounds_within(CHARTED)
    span = math.ceil((last - first + 1) / MAX_COLUMNS)
    bars = []
    for start in range(first, last + 1, span):
        end = start + span - 1
        open_ended = last <= end < max(tally.rounds)
        count = sum(n for length, n in tally.rounds.items() if length >= start and (open_ended or length <= end))
        label = f"{start}+" if open_ended else f"{start}–{end}" if span > 1 else str(start)
        bars.append(Bar(label, tally.chance(count)))
    tallest = max(bar.chance.count for bar in bars)
    return [Column(bar, _length(bar.chance.count / tallest)) for bar in bars]


def charts_of(job: Job[Any], tally: Tally) -> dict[str, Any]:
    present = [each for each in job.fight.fighters if each.state != "dead"]
    return {
        "endings": endings(job.fight, tally),
        "stalemates": Bar("", tally.chance(tally.stalemates)) if tally.stalemates else None,
        "characters": risks([each for each in present if each.player], tally),
        "others": risks([each for each in present if not each.player], tally),
        "lengths": lengths(tally),
        "length": wording.length(tally),
    }


def in_brief(job: Job[Any]) -> dict[str, Any]:
    tally = job.crew.tally
    return {"summary": job.summary, "runs": tally.runs, "endings": endings(job.fight, tally)}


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
        context |= charts_of(job, tally) if tally.runs else {}
        context["earlier"] = [in_brief(each) for each in earlier if each.crew.tally.runs]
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
