"""The GM's side of a shop."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_of, require_game, require_gm, signed_in
from campaigns.editing import editing, merged
from campaigns.models import Game, Member
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from common.phrases import phrase
from economy.access import shop_for
from economy.forms.money import pennies, written
from economy.models import Shop
from economy.old_world.forms.shops import NewShopForm, ShelfForm, ShopForm
from economy.old_world.pages import wares
from economy.old_world.rules.shops import TRADES, Shelf, Ware
from economy.old_world.services import shops
from economy.price_list import price_list_of
from economy.services.money import log_rolls
from economy.views.responses import dialog, dialog_or_deed


def _keeper(request: HttpRequest, shop_id: str) -> tuple[Member, Shop]:
    member, shop = shop_for(request, shop_id)
    return require_gm(member), shop


@signed_in
@require_POST
def new_shop(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_game(gm_of(request, campaign_id), Game.OLD_WORLD)
    values = cleaned(NewShopForm(request.POST))
    with idempotent(request):
        return redirect_to(request, shops.found_shop(gm, values["name"], TRADES[values["trade"]][1]).get_absolute_url())


@signed_in
@dialog_or_deed
def edit_shop(request: HttpRequest, shop_id: str) -> HttpResponse:
    gm, shop = _keeper(request, shop_id)
    with editing(request, gm):
        shop.refresh_from_db()
        form = ShopForm(initial=vars(shop.stock) | {"name": shop.name, "description": shop.description})
        if request.method != "POST":
            return dialog(
                request,
                form,
                _("The shop’s terms"),
                _("Save"),
                template="economy/old_world/dialogs/shop.html",
                shop=shop,
            )
        values = cleaned(ShopForm(merged(request, form)))
        values |= {name: tuple(values[name]) for name in ("sections", "crafts")}
        shops.describe(gm, shop_id, **values)
    return htmx_ok()


@signed_in
@require_POST
def open_shop(request: HttpRequest, shop_id: str) -> HttpResponse:
    shops.set_open(_keeper(request, shop_id)[0], shop_id, is_open=request.POST.get("open") == "yes")
    return htmx_ok()


@signed_in
@require_POST
def remove_shop(request: HttpRequest, shop_id: str) -> HttpResponse:
    gm, _shop = _keeper(request, shop_id)
    shops.remove(gm, shop_id)
    return redirect_to(request, reverse("shops", args=[gm.campaign_id]))


@signed_in
@require_POST
def restore_shop(request: HttpRequest, shop_id: str) -> HttpResponse:
    shops.restore(gm_of(request, get_object_or_404(Shop, pk=shop_id).campaign_id), shop_id)
    return htmx_ok()


@signed_in
@require_safe
def find_ware(request: HttpRequest, shop_id: str) -> HttpResponse:
    """Shows the dialog for stocking a ware, or the results of its search."""
    gm, shop = _keeper(request, shop_id)
    if "q" not in request.GET:
        return render(request, "economy/old_world/dialogs/stock.html")
    rows = wares.found(price_list_of(gm.campaign_id).goods, request.GET["q"])
    return render(
        request, "economy/old_world/dialogs/found.html", {"rows": rows, "asked": bool(request.GET["q"]), "shop": shop}
    )


@signed_in
@dialog_or_deed
def shelf(request: HttpRequest, shop_id: str, key: str) -> HttpResponse:
    gm, shop = _keeper(request, shop_id)
    goods = price_list_of(gm.campaign_id).goods.get(key)
    if goods is None:
        raise Http404
    if request.method == "POST":
        return _shelve(request, gm, shop, key)
    first = next((each.ware.craft for each in shop.stock.shelves if each.ware.key == key), "common")
    ware = Ware.coded(f"{key}.{request.GET.get('craft', first)}")
    form = _shelf_form(shop, ware)
    form.fields["craft"].widget.attrs["hx-get"] = request.path
    lead = phrase("By the list, of common make: {price}.", price=goods.price_text)
    return dialog(
        request,
        form,
        goods.label,
        _("Save"),
        template="economy/old_world/dialogs/shelf.html",
        lead=lead,
        stocked=shop.stock.shelf(ware),
    )


def _shelf_form(shop: Shop, ware: Ware) -> ShelfForm:
    old = shop.stock.shelf(ware)
    return ShelfForm(
        initial={"craft": ware.craft, **({"price": written(old.price), "count": old.count} if old else {})}
    )


def _shelve(request: HttpRequest, gm: Member, shop: Shop, key: str) -> HttpResponse:
    ware = Ware.coded(f"{key}.{request.POST.get('craft', '')}")
    with editing(request, gm):
        if "clear" in request.POST:
            shops.unshelve(gm, shop.pk, ware)
            return htmx_ok()
        shop.refresh_from_db()
        values = cleaned(form := ShelfForm(merged(request, _shelf_form(shop, ware))))
        log_rolls(gm, form.rolls, secret=True)
        shops.shelve(gm, shop.pk, Shelf(ware, pennies(values["price"]), values["count"]))
    return htmx_ok()
