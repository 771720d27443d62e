"""The dialogs of a purse and of the party's pot."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_of, player_of, signed_in
from campaigns.models import Member
from campaigns.responses import cleaned, idempotent
from common.errors import Refusal
from common.phrases import Text, joined, phrase
from economy.access import bearers_of, in_play, own_inventory_for
from economy.forms import ExchangeForm, GiftForm, MoneyForm, RoundForm, SplitForm, SumForm
from economy.games import coinage_of, measures_of
from economy.models import Entry, Inventory
from economy.rules import purse
from economy.rules.money import WORTH, check_amount
from economy.services import money
from economy.views.inventory import dialog, dialog_or_deed, entered, once_with_rolls, posted


def _form(request: HttpRequest, member: Member, kind: type[MoneyForm]) -> MoneyForm:
    return kind(posted(request), coinage_of(member.campaign))


def _carried_out(
    request: HttpRequest, form: MoneyForm, deed: Callable[..., Entry], member: Member, *arguments: Any
) -> HttpResponse:
    values = cleaned(form)
    with once_with_rolls(request, member, form):
        return entered(deed(member, *arguments, **values))


def _at_hand(member: Member, inventory: Inventory) -> Text:
    kit = inventory.kit(measures_of(member.campaign))
    return phrase("At hand: {coins}.", coins=kit.measures.coinage.coins(purse.ready_money(kit)))


@signed_in
@dialog_or_deed
def pay(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, inventory = own_inventory_for(request, inventory_id)
    form = _form(request, member, SumForm)
    if form.is_bound:
        return _carried_out(request, form, money.pay, member, inventory_id)
    lead = joined([_at_hand(member, inventory), _("Change is made for you.")], " ")
    return dialog(request, form, _("Pay"), _("Pay"), lead=lead)


@signed_in
@dialog_or_deed
def write_in_money(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, _inventory = own_inventory_for(request, inventory_id)
    form = _form(request, member, SumForm)
    if form.is_bound:
        return _carried_out(request, form, money.write_in, member, inventory_id)
    lead = _("Money found, earned or won. The whole table sees it in the log.")
    return dialog(request, form, _("Receive money"), _("Receive"), lead=lead)


@signed_in
@dialog_or_deed
def give_money(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, inventory = own_inventory_for(request, inventory_id)
    form = _form(request, member, GiftForm)
    form.offer_owners("taker_id", in_play(member.campaign_id).exclude(pk=inventory_id).defer("stored"))
    if form.is_bound:
        return _carried_out(request, form, money.give, member, inventory_id)
    return dialog(request, form, _("Give money"), _("Give"), lead=_at_hand(member, inventory))


@signed_in
@dialog_or_deed
def exchange(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, inventory = own_inventory_for(request, inventory_id)
    form = _form(request, member, ExchangeForm)
    form.offer("into", ((coin, coinage_of(member.campaign).name(coin)) for coin in WORTH))
    if form.is_bound:
        return _carried_out(request, form, money.exchange, member, inventory_id)
    context = {"lead": _at_hand(member, inventory), "inventory": inventory, "template": "economy/dialogs/exchange.html"}
    return dialog(request, form, _("Change coins"), _("Change them"), **context)


@signed_in
@require_POST
def gather_up(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, _inventory = own_inventory_for(request, inventory_id)
    with idempotent(request):
        return entered(money.gather_up(member, inventory_id))


def _among_all(form: MoneyForm, member: Member) -> MoneyForm:
    heads = list(in_play(member.campaign_id).filter(party=False).defer("stored"))
    form.offer_owners("among", heads)
    absent = {key for key, bearer in bearers_of([head.pk for head in heads]).items() if not bearer.takes_part}
    form.initial["among"] = [head.pk for head in heads if head.pk not in absent]
    return form


def _pot(member: Member) -> Inventory:
    return get_object_or_404(member.campaign.inventories, party=True)


@signed_in
@dialog_or_deed
def split_loot(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = player_of(request, campaign_id)
    form = _among_all(_form(request, member, SplitForm), member)
    if form.is_bound:
        return _carried_out(request, form, money.split_loot, member)
    context = {"lead": _at_hand(member, _pot(member)), "member": member, "template": "economy/dialogs/split.html"}
    return dialog(request, form, _("Split loot"), _("Split it"), **context)


@signed_in
@require_safe
def shares(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Previews the split while its dialog is filled in."""
    member = player_of(request, campaign_id)
    pot = _pot(member).kit(measures_of(member.campaign))
    coinage = pot.measures.coinage
    try:
        values = cleaned(form := _among_all(SplitForm(request.GET, coinage), member))
        if form.rolls:
            raise Refusal(phrase("The dice are rolled when you split it."))
        heads = len(set(values["among"]))
        split = purse.split_loot(pot, values["amount"], heads, found=values["found"], change=values["change"])
        context = {"share": coinage.coins(split.share), "over": split.left_over and coinage.amount(split.left_over)}
    except Refusal as refusal:
        context = {"why_not": refusal.cited}
    return render(request, "economy/dialogs/shares.html", context)


@signed_in
@dialog_or_deed
def pay_round(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    form = _among_all(_form(request, gm, RoundForm), gm)
    if not form.is_bound:
        return dialog(request, form, _("Wages or upkeep"), _("Settle up"))
    values = cleaned(form)
    each = check_amount(values.pop("amount") * values.pop("times"), coinage_of(gm.campaign))
    with once_with_rolls(request, gm, form):
        return entered(money.pay_round(gm, each=each, **values))
