"""Trackers' pages, and the GM's buttons on them."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from adventures.notes.links import Links
from adventures.responses import drawer_or_page, in_drawer
from adventures.trackers import pages, services
from adventures.trackers.forms import TestForm, TrackerForm
from adventures.trackers.models import Tracker
from adventures.trackers.reading import trackers_for
from campaigns.access import gm_of, member_of, signed_in
from campaigns.editing import editing, merged
from campaigns.models import Member
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from common.errors import Refusal
from common.phrases import phrase

ACTS: dict[str, Callable[[Member, Tracker], object]] = {
    "round": services.call_round,
    "secret_round": partial(services.call_round, secret=True),
    "end_round": services.end_round,
    "ahead": partial(services.move_by_hand, steps=1),
    "back": partial(services.move_by_hand, steps=-1),
    "undo": services.undo,
    "reset": services.reset,
    "show": partial(services.show, shown=True),
    "hide": partial(services.show, shown=False),
    "close": services.close,
    "shelve": partial(services.close, shelved=True),
}


@signed_in
@require_safe
def index(request: HttpRequest, campaign_id: str) -> HttpResponse:
    links = Links(gm := gm_of(request, campaign_id))
    shelved = [each for each in pages.targets(gm) if each.shelved]
    context = {"member": gm, "trackers": links.of_kind("tracker:"), "shelved": shelved}
    return render(request, "adventures/trackers/index.html", context)


@signed_in
@require_safe
def page(request: HttpRequest, campaign_id: str, tracker_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    tracker = get_object_or_404(trackers_for(member), pk=tracker_id)
    return drawer_or_page(request, member, tracker.name, lambda it: pages.article(Links(member), tracker, in_drawer=it))


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    links = Links(gm := gm_of(request, campaign_id))
    blank = Tracker(campaign=gm.campaign, within=request.GET.get("within", ""))
    if request.method != "POST":
        return render(request, "adventures/trackers/edit.html", {"member": gm, "form": TrackerForm(links, blank)})
    with idempotent(request):
        return redirect_to(
            request, services.create(gm, **cleaned(TrackerForm(links, blank, request.POST))).get_absolute_url()
        )


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, campaign_id: str, tracker_id: str) -> HttpResponse:
    links = Links(gm := gm_of(request, campaign_id))
    with editing(request, gm):
        form = TrackerForm(links, tracker := get_object_or_404(trackers_for(gm), pk=tracker_id))
        if request.method != "POST":
            return render(request, "adventures/trackers/edit.html", {"member": gm, "tracker": tracker, "form": form})
        services.describe(gm, tracker, **cleaned(TrackerForm(links, tracker, merged(request, form))))
    return redirect_to(request, tracker.get_absolute_url())


@signed_in
@require_POST
def act(request: HttpRequest, campaign_id: str, tracker_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    with editing(request, gm):
        tracker = get_object_or_404(trackers_for(gm), pk=tracker_id)
        if "test" in request.POST:
            data = merged(request, TestForm(links := Links(gm), tracker), asks=False)
            services.describe(gm, tracker, **cleaned(TestForm(links, tracker, data)))
        elif do := ACTS.get(request.POST.get("do", "")):
            do(gm, tracker)
        else:
            raise Refusal(phrase("That is not on offer. Pick another."))
    return htmx_ok(pages.article(Links(gm), tracker, in_drawer=in_drawer(request)))
