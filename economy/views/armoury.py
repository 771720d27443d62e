from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_of, member_of, require_game, signed_in
from campaigns.editing import editing, merged
from campaigns.models import Game
from campaigns.replies import cleaned, go_to
from economy import services
from economy.armoury import rack_of
from economy.forms import WeaponForm
from economy.rules.la_rochelle.weapons import CATALOGUE, Weapon


@signed_in
@require_safe
def weapons(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member, rack = require_game(member_of(request, campaign_id), Game.LA_ROCHELLE), rack_of(campaign_id)
    rows = [
        {"key": key, "weapon": weapon, "own": CATALOGUE.get(key) != weapon, "withdrawn": key in rack.withdrawn}
        for key, weapon in rack.weapons.items()
        if member.is_gm or key not in rack.withdrawn
    ]
    return render(request, "economy/weapons.html", {"member": member, "rows": rows})


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit_weapon(request: HttpRequest, campaign_id: str, key: str | None = None) -> HttpResponse:
    gm = require_game(gm_of(request, campaign_id), Game.LA_ROCHELLE)
    with editing(request, gm):
        rack = rack_of(campaign_id)
        old = rack.weapons.get(key or "")
        if key and not old:
            raise Http404
        shown = old and {
            "name": str(old.label),
            "shield_factor": f"{old.shield_factor:g}",
            "offered": key not in rack.withdrawn,
        }
        form = WeaponForm(initial=asdict(old) | shown if old and shown else None)
        if request.method == "POST":
            values = cleaned(WeaponForm(merged(request, form)))
            offered = values.pop("offered")
            if old and values["name"] == str(old.label):
                # He saw the catalogue's name in his language and left it, so others still see it in theirs.
                values["name"] = old.name
            services.save_weapon(gm, Weapon(**values), key, offered=offered)
            return go_to(request, reverse("weapons", args=[campaign_id]))
    context = {"member": gm, "form": form, "weapon": old, "key": key, "changed": CATALOGUE.get(key or "", old) != old}
    return render(request, "economy/weapon.html", context)


@signed_in
@require_POST
def restore_weapon(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    gm = require_game(gm_of(request, campaign_id), Game.LA_ROCHELLE)
    if key not in CATALOGUE:
        raise Http404
    services.save_weapon(gm, CATALOGUE[key], key)
    return go_to(request, reverse("weapons", args=[campaign_id]))
