"""Shops as their customers see them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import member_of, require_game, require_player, signed_in
from campaigns.live.streaming import open_stream
from campaigns.models import Game, Member
from campaigns.responses import cleaned, htmx_ok, idempotent
from common import ids
from common.errors import Refusal
from economy.access import shop_for
from economy.games import measures_of
from economy.models import Inventory
from economy.old_world.forms.shops import BasketForm, DealForm, NewShopForm
from economy.old_world.pages.shops import ShopFeed, ShopsFeed, customers_of
from economy.old_world.rules.shops import MAX_BASKET, Ware, takings
from economy.old_world.services import trade
from economy.pages import picked
from economy.pages.audience import Audience
from economy.rules.money import CROWNS
from economy.rules.picking import portions
from economy.views.responses import entered, once_with_rolls


@signed_in
@require_safe
def shops(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = require_game(member_of(request, campaign_id), Game.OLD_WORLD)
    context = {"member": member, "frame": ShopsFeed(Audience.of(member)).frame(), "form": NewShopForm()}
    return render(request, "economy/old_world/shops.html", context)


@signed_in
@require_safe
def shops_stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = require_game(member_of(request, campaign_id), Game.OLD_WORLD)
    return open_stream(request, ShopsFeed(Audience.of(member)), member)


def _customer(request: HttpRequest, customers: list[Inventory]) -> Inventory | None:
    """Returns the customer that the address names, or else the first that the member can shop for."""
    asked = (each for each in customers if each.pk == request.GET.get("customer"))
    return next(asked, customers[0] if customers else None)


def _feed(member: Member, shop_id: str, customer: Inventory | None) -> ShopFeed:
    return ShopFeed(Audience.of(member), shop_id, customer.pk if customer else "")


@signed_in
@require_safe
def shop(request: HttpRequest, shop_id: str) -> HttpResponse:
    member, shown = shop_for(request, shop_id)
    customer = _customer(request, customers := customers_of(member))
    context = {"member": member, "shop": shown, "customers": customers, "customer": customer}
    return render(request, "economy/old_world/shop.html", context | {"frame": _feed(member, shop_id, customer).frame()})


@signed_in
@require_safe
def shop_stream(request: HttpRequest, shop_id: str) -> HttpResponse:
    member, _shop = shop_for(request, shop_id)
    return open_stream(request, _feed(member, shop_id, _customer(request, customers_of(member))), member)


def _at_the_counter(request: HttpRequest, shop_id: str) -> tuple[Member, str, str]:
    customer_id = ids.as_sent(request.POST.get("customer", ""))
    return require_player(shop_for(request, shop_id)[0]), shop_id, customer_id


@signed_in
@require_POST
def basket(request: HttpRequest, shop_id: str) -> HttpResponse:
    counter, values = _at_the_counter(request, shop_id), cleaned(BasketForm(request.POST))
    count = (values["count"] or 0) if "count" in request.POST else None
    with idempotent(request):
        trade.fill_basket(*counter, Ware.coded(values["ware"]), count)
    return htmx_ok()


def _typed_counts(request: HttpRequest) -> dict[Ware, int]:
    """Reads the basket's counts as they stood on the page when Buy was pressed."""
    lines = list(zip(request.POST.getlist("ware"), request.POST.getlist("count"), strict=False))[:MAX_BASKET]
    read = (cleaned(BasketForm({"ware": ware, "count": count})) for ware, count in lines)
    return {Ware.coded(each["ware"]): each["count"] or 0 for each in read}


@signed_in
@require_POST
def buy(request: HttpRequest, shop_id: str) -> HttpResponse:
    counter, values = _at_the_counter(request, shop_id), cleaned(form := DealForm(request.POST))
    with once_with_rolls(request, counter[0], form):
        return entered(trade.buy(*counter, values["seal"], values["agreed"], _typed_counts(request)))


@signed_in
@require_POST
def sell(request: HttpRequest, shop_id: str) -> HttpResponse:
    counter, values = _at_the_counter(request, shop_id), cleaned(form := DealForm(request.POST))
    marks = request.POST.getlist("pick")
    with once_with_rolls(request, counter[0], form):
        return entered(trade.sell(*counter, marks, values["count"], seen=values["seen"], agreed=values["agreed"]))


@signed_in
@require_safe
def offer(request: HttpRequest, shop_id: str) -> HttpResponse:
    """Shows what the shop would pay for the ticked things."""
    member, shown = shop_for(request, shop_id)
    customer = _customer(request, customers_of(require_player(member)))
    kit = customer.kit(measures_of(member.campaign)) if customer else None
    things = picked.still_there(kit, request.GET.getlist("pick")) if kit else []
    context = picked.summary(kit, things) if kit and things else {}
    try:
        if kit and things:
            form = DealForm({"count": request.GET.get("count") if request.GET.get("of") == things[0].mark else ""})
            pennies = takings(shown.stock, kit, portions(kit, things, cleaned(form)["count"]))
            context |= {"pennies": str(pennies), "amount": CROWNS.amount(pennies)}
    except Refusal as refusal:
        context["why_not"] = refusal.cited
    return render(request, "economy/old_world/shop/offer.html", context | {"member": member})
