"""The month's page, and the dialogs that set the date, schedule an event and plan a journey."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_of, member_of, signed_in
from campaigns.editing import editing, merged
from campaigns.live.streaming import open_stream
from campaigns.models import Campaign, Member
from campaigns.responses import htmx_ok, idempotent
from campaigns.services.log import tidy_prose
from common.errors import Refusal
from common.phrases import figure, phrase
from sheets.calendar import services
from sheets.calendar.dating import dating_of
from sheets.calendar.forms import DateForm, EventForm, JourneyForm
from sheets.calendar.models import Event, Reckoning
from sheets.calendar.pace import continued, plan
from sheets.calendar.pages import PAGES, MonthFeed
from sheets.downtime.forms import regimens_in
from sheets.downtime.pages import chances_in_advance
from sheets.downtime.services import travel
from sheets.models import Clock
from sheets.rules.clock import DAWN, DAY, HOUR, time_of_day

dialog = require_http_methods(["GET", "HEAD", "POST"])


def _number(request: HttpRequest, name: str) -> int | None:
    if not (text := request.GET.get(name)):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 9):
        raise Http404
    return int(text)


def _feed(request: HttpRequest, member: Member) -> MonthFeed:
    if (page := _number(request, "month")) is not None and page not in PAGES:
        raise Http404
    return MonthFeed(member.campaign_id, member.is_gm, member.leads, page)


def _dialog(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return htmx_ok(render_to_string(f"sheets/calendar/{name}.html", context | {"address": request.path}))


@signed_in
@require_safe
def month_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    feed = _feed(request, member)
    return render(request, "sheets/calendar/page.html", {"member": member, "feed": feed, "frame": feed.frame()})


@signed_in
@require_safe
def month_stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    return open_stream(request, _feed(request, member), member)


@signed_in
@dialog
def set_date(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    dating, posted = dating_of(gm.campaign), request.method == "POST"
    form = DateForm(request.POST if posted else None, dating.calendar, dating.day(Clock.of(campaign_id).minutes))
    if not posted:
        return _dialog(request, "set_date", form=form)
    with idempotent(request):
        passed = services.set_date(gm, form.date())
    overdue = phrase("Events that now lie in the past: {count}. They stop the clock when it next runs.", count=passed)
    return htmx_ok(text=overdue if passed else "")


def _event_form(request: HttpRequest, campaign: Campaign, event: Event | None, data: QueryDict | None) -> EventForm:
    dating = dating_of(campaign)
    if event:
        day, minute = divmod(event.at, DAY)
        initial = {"name": event.title, "note": event.note, "secret": event.secret, "repeats": event.repeats}
    else:
        now, initial = Clock.of(campaign.pk).minutes, {"secret": True}
        day = _number(request, "day") or dating.day(now) + 1
        minute = min(DAY - 1, (now % DAY // HOUR + 1) * HOUR) if day == dating.day(now) else DAWN
    return EventForm(data, dating.calendar, day, time=time_of_day(minute), **initial)


@signed_in
@dialog
def edit_event(request: HttpRequest, campaign_id: str, event_id: str = "") -> HttpResponse:
    gm = gm_of(request, campaign_id)
    with editing(request, gm):
        event = get_object_or_404(gm.campaign.events, pk=event_id) if event_id else None
        stored = _event_form(request, gm.campaign, event, None)
        if request.method != "POST":
            return _dialog(request, "event", form=stored, event=event)
        form = _event_form(request, gm.campaign, event, merged(request, stored))
        date, values = form.date(), form.cleaned_data
        saved = services.schedule(
            gm,
            values["name"],
            date,
            values["time"].hour * HOUR + values["time"].minute,
            note=tidy_prose(values["note"]),
            secret=values["secret"],
            repeats=values["repeats"],
            event_id=event_id,
        )
    dating = dating_of(gm.campaign)
    return htmx_ok(text=phrase("Scheduled for: {when}.", when=dating.moment(dating.on_clock(saved.at))))


@signed_in
@require_POST
def delete_event(request: HttpRequest, campaign_id: str, event_id: str) -> HttpResponse:
    services.delete_event(gm_of(request, campaign_id), event_id)
    return htmx_ok()


def _character_ids(campaign: Campaign) -> list[str]:
    return list(campaign.characters.values_list("pk", flat=True))


@signed_in
@dialog
def journey(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, data = gm_of(request, campaign_id), request.POST
    if request.method != "POST":
        begun, version = Reckoning.of(campaign_id).journey, Clock.of(campaign_id).version
        form = JourneyForm(None, gm.campaign, begun)
        return _dialog(request, "journey", form=form, begun=begun, version=version, campaign_id=campaign_id)
    with idempotent(request):
        orders = JourneyForm(data, gm.campaign).journey()
        travel(gm, orders, regimens_in(data, _character_ids(gm.campaign)), version=data.get("clock"))
    return htmx_ok()


def _foreseen(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    data, now = request.GET.copy(), Clock.of(campaign.pk).minutes
    measured = bool(data.get("miles"))
    # The pace can be shown before any miles are typed.
    data["miles"] = data.get("miles") or "1"
    orders = JourneyForm(data, campaign).journey()
    ahead = plan(campaign, continued(campaign, orders) if measured else orders, now)
    found = {"paces": ahead.paces, "a_day": figure(round(orders.miles_a_day(ahead.speed), 1))}
    if not measured:
        return found
    dating, arrival = dating_of(campaign), ahead.camps[-1]
    regimens = regimens_in(data, _character_ids(campaign))
    return found | {
        "days": len(ahead.camps),
        "arrival": dating.moment(arrival),
        "on_the_way": campaign.events.filter(reached=False, at__lte=dating.on_calendar(arrival)),
        "at_risk": chances_in_advance(campaign, arrival - now, regimens)["at_risk"],
    }


@signed_in
@require_safe
def journey_pace(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Shows who is slowest and how long it would take, for the journey that the GM has filled in but not begun."""
    campaign = gm_of(request, campaign_id).campaign
    try:
        context = _foreseen(request, campaign)
    except Refusal as refusal:
        context = {"problem": str(refusal)}
    return render(request, "sheets/calendar/pace.html", context | {"campaign_id": campaign_id})
