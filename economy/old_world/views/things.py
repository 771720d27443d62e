"""Adding a thing from the price list, and repairing armour."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns.access import require_game, signed_in
from campaigns.models import Game
from campaigns.responses import cleaned, idempotent
from economy.access import own_inventory_for
from economy.forms.things import ListedThingForm, RepairForm
from economy.old_world.pages import wares
from economy.pages.things import damage_text
from economy.price_list import price_list_of
from economy.rules.money import Coins
from economy.rules.things import Thing
from economy.services import things
from economy.views.responses import dialog, dialog_or_deed, entered, once_with_rolls, posted
from economy.views.things import own_kit


@signed_in
@dialog_or_deed
def add_listed(request: HttpRequest, inventory_id: str) -> HttpResponse:
    """Searches the price list on a GET, and adds the chosen goods on a POST."""
    member = require_game(own_inventory_for(request, inventory_id)[0], Game.OLD_WORLD)
    if request.method == "POST":
        thing = Thing(key=request.POST.get("goods", ""), **cleaned(ListedThingForm(request.POST)))
        with idempotent(request):
            return entered(things.add(member, inventory_id, thing))
    listed, query = price_list_of(member.campaign_id), request.GET.get("q", "")
    goods = {
        key: each for key, each in (listed.goods if member.is_gm else listed.offered).items() if not each.is_service
    }
    return render(
        request, "economy/old_world/dialogs/found.html", {"rows": wares.found(goods, query), "asked": bool(query)}
    )


@signed_in
@dialog_or_deed
def repair(request: HttpRequest, inventory_id: str, thing_id: str) -> HttpResponse:
    member, kit = own_kit(request, inventory_id)
    require_game(member, Game.OLD_WORLD)
    thing, form = kit.item(thing_id), RepairForm(posted(request), kit.measures.coinage)
    if not form.is_bound:
        return dialog(request, form, kit.label(thing), _("Repair"), lead=damage_text(thing))
    cost = cleaned(form)["cost"] or Coins()
    with once_with_rolls(request, member, form):
        return entered(things.repair(member, inventory_id, thing_id, cost))
