"""The odds chart of an option, and the menu of the options that have one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import signed_in
from campaigns.models import Member
from combat.access import encounter_to_play, own_fighters
from combat.games import game_of
from combat.models import Encounter
from combat.panel_input import Viewer
from combat.rules.protocols import Chart, End, Risk
from common.errors import Refusal
from common.exact_odds import as_percent
from common.phrases import Name, Text, joined, phrase


def may_see(member: Member | Viewer, fight: Any) -> bool:
    return member.is_gm or not fight.settings.hide_odds


def menu(panel: Mapping[str, Any]) -> dict[str, Text]:
    """Returns the labels of the buttons that have a chart, by their values."""
    fight = panel["fight"]
    if not may_see(panel["viewer"], fight):
        return {}
    charted = game_of(panel["encounter"]).ui.charted_buttons(panel)
    return {each.value: joined([each.label, note], ": ") for each, note in charted if not each.why_not}


ENDS: dict[End, Text] = {
    "fizzles": Name("odds", "The spell fails"),
    "miss": Name("odds", "No hit"),
    "stopped": Name("odds", "Stopped"),
    "lands": Name("odds", "Gets through"),
    "damage": Name("odds", "Damage"),
    "critical": Name("odds", "Critical hit"),
}
RISKS: dict[Risk, Text] = {
    "works": Name("odds", "Takes effect"),
    "fells": Name("odds", "Fells"),
    "kills": Name("odds", "Kills"),
    "shield_breaks": Name("odds", "The shield breaks"),
    "countered": Name("odds", "A counterattack hits"),
    "counter_fells": Name("odds", "A counterattack fells"),
    "jams": Name("odds", "The gun jams"),
    "bursts": Name("odds", "The gun bursts"),
}
# The amounts at the far end share a column, if between them they are less likely than this.
TAIL = 0.005


@dataclass(frozen=True)
class Bar:
    label: Text
    chance: float
    kind: str = ""
    # The chance that would fill it.
    full: float = 1

    @property
    def percent(self) -> Text:
        return as_percent(self.chance)

    @property
    def size(self) -> str:
        return f"{100 * self.chance / self.full:.1f}%"


def _label(end: End, amount: int | None) -> Text:
    if end == "stopped" and amount:
        return phrase("Stopped; the other hits deal {damage}", damage=amount)
    if end == "damage" and amount is not None:
        return phrase("Damage {damage}", damage=amount) if amount else Name("odds", "Hits, for no damage")
    return ENDS[end]


def _rows(chart: Chart) -> list[Bar]:
    rows = []
    for end in ENDS:
        amounts = [amount for each, amount in chart.ends if each == end]
        if chance := chart.chance_of(end):
            rows.append(Bar(_label(end, None if amounts[1:] else amounts[0]), chance, end))
    return rows


def _columns(damage: dict[int, float]) -> list[Bar]:
    if len(damage) < 2:
        return []
    tail = [amount for amount in damage if sum(its for each, its in damage.items() if each >= amount) < TAIL]
    tail = tail if 1 < len(tail) < len(damage) else []
    shown = {str(amount): chance for amount, chance in damage.items() if amount not in tail}
    shown |= {f"{tail[0]}+": sum(damage[amount] for amount in tail)} if tail else {}
    return [Bar(amount, chance, full=max(shown.values())) for amount, chance in shown.items()]


def _risks(chart: Chart) -> list[Bar]:
    def label(risk: Risk) -> Text:
        least = chart.at_least and risk in ("fells", "kills")
        return phrase("{outcome}, at least", outcome=RISKS[risk]) if least else RISKS[risk]

    known = not chart.before_armour and chart.chance_of("damage", "critical") and "kills" not in chart.risks
    risks: dict[Risk, float] = {"fells": 0.0, **chart.risks} if known else chart.risks
    found = [Bar(label(risk), risks[risk]) for risk in RISKS if risk in risks]
    return found + [Bar(text, chance) for text, chance in chart.costs]


def drawn(chart: Chart) -> dict[str, Any]:
    return {"chart": chart, "rows": _rows(chart), "columns": _columns(chart.damage), "risks": _risks(chart)}


def _drawn(request: HttpRequest, member: Member, encounter: Encounter) -> dict[str, Any]:
    """Builds the chart from the fight as this member sees it, so that no figure gives away what is hidden."""
    fight, fields = encounter.fight_for(gm=member.is_gm), request.GET.copy()
    if not may_see(member, fight):
        raise Refusal(phrase("The GM has turned the charts off."), "charts")
    fields["command"] = fields.get("chart", "")
    commands = game_of(encounter).ui.read_commands(fields)
    if not (member.is_gm or {vars(each).get("by") for each in commands} <= own_fighters(member, fight)):
        raise PermissionDenied
    if (chart := game_of(encounter).chart_of(fight, commands)) is None:
        raise Refusal(phrase("That strikes no blow just now, so it has no chart."), "charts")
    return drawn(chart) | {"target": fight.find(chart.target)}


@signed_in
@require_safe
def chart(request: HttpRequest, encounter_id: str) -> HttpResponse:
    member, encounter = encounter_to_play(request, encounter_id)
    try:
        context = _drawn(request, member, encounter)
    except Refusal as refusal:
        context = {"why_not": refusal.cited}
    return render(request, "combat/odds/chart.html", context)
