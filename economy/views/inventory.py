"""A character's kit, the party's page and the ledger, and the responses that the economy's views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import member_of, signed_in
from campaigns.hooks import implementing
from campaigns.live.streaming import open_stream
from campaigns.models import Member
from campaigns.responses import htmx_ok, idempotent
from common import ids
from common.phrases import joined
from economy.access import in_play, inventory_for
from economy.forms import MoneyForm
from economy.games import InventoryHooks
from economy.models import Entry, Inventory
from economy.pages.inventory import InventoryFeed
from economy.pages.ledger import Audience, LedgerFeed
from economy.services.money import log_rolls
from economy.services.transaction import reverse

# A GET shows the dialog, and a POST carries it out.
dialog_or_deed = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def once_with_rolls(request: HttpRequest, member: Member, form: MoneyForm) -> Iterator[None]:
    """Makes the request idempotent, and logs the dice that were rolled for the form's amounts."""
    with idempotent(request):
        log_rolls(member, form.rolls)
        yield


def dialog(request: HttpRequest, form: BaseForm, title: object, button: object, **context: Any) -> HttpResponse:
    template = context.pop("template", "economy/dialogs/form.html")
    context |= {"form": form, "title": title, "button": button}
    return render(request, template, context)


def entered(entry: Entry) -> HttpResponse:
    """Answers with the text of a new ledger entry."""
    return htmx_ok(text=joined(entry.dealing.story.lines, " · "))


def _page(request: HttpRequest, member: Member, shown: Inventory) -> HttpResponse:
    apps = [] if shown.party else implementing(InventoryHooks)
    context = {
        "member": member,
        "inventory": shown,
        "frame": InventoryFeed(Audience.of(member), shown.pk).frame(),
        "head": mark_safe("".join(app.inventory_heading(member, shown.pk) for app in apps)),
    }
    return render(request, "economy/treasury.html" if shown.party else "economy/inventory.html", context)


@signed_in
@require_safe
def inventory(request: HttpRequest, inventory_id: str) -> HttpResponse:
    return _page(request, *inventory_for(request, inventory_id))


@signed_in
@require_safe
def treasury(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    return _page(request, member, get_object_or_404(Inventory, campaign=campaign_id, party=True))


@signed_in
@require_safe
def inventory_stream(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, shown = inventory_for(request, inventory_id)
    return open_stream(request, InventoryFeed(Audience.of(member), shown.pk), member)


def _ledger_feed(request: HttpRequest, member: Member) -> LedgerFeed:
    of, before = (ids.as_sent(request.GET.get(name, "")) for name in ("of", "before"))
    if of:
        get_object_or_404(member.campaign.inventories, pk=of)
    last = get_object_or_404(member.campaign.ledger, key=before).pk if before else None
    return LedgerFeed(Audience.of(member), of, last)


@signed_in
@require_safe
def ledger(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    feed, owners = _ledger_feed(request, member), in_play(campaign_id).defer("stored")
    context = {"member": member, "frame": feed.frame(), "owners": owners, "of": feed.inventory_id}
    return render(request, "economy/ledger.html", context)


@signed_in
@require_safe
def ledger_stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    return open_stream(request, _ledger_feed(request, member), member)


@signed_in
@require_POST
def reverse_entry(request: HttpRequest, entry_key: str) -> HttpResponse:
    entry = get_object_or_404(Entry, key=entry_key)
    member = member_of(request, entry.campaign_id)
    with idempotent(request):
        return entered(reverse(member, entry))
