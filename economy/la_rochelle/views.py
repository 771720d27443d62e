"""The list of a campaign's weapons, and the GM's form for one."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_of, member_of, require_game, signed_in
from campaigns.editing import editing, merged
from campaigns.forms import Line, choices
from campaigns.models import Game
from campaigns.responses import cleaned, redirect_to
from economy.la_rochelle.rules.weapons import CATALOGUE, KINDS, MAX_DAMAGE, SHIELD_FACTORS, Weapon, contradiction
from economy.la_rochelle.weapons import save_weapon, weapon_list_of


class WeaponForm(forms.Form):
    name = Line(label=_("What it is called"), max_length=60)
    damage = forms.IntegerField(label=_("Damage"), min_value=0, max_value=MAX_DAMAGE, initial=2)
    kind = forms.ChoiceField(label=_("Kind"), choices=choices(KINDS))
    shield_factor = forms.TypedChoiceField(
        label=_("Damage to shields"),
        choices=choices({str(factor): label for factor, label in SHIELD_FACTORS.items()}),
        coerce=float,
    )
    blocks = forms.BooleanField(label=_("Can block"), required=False)
    blocks_off_hand = forms.BooleanField(label=_("Blocks from the off hand too"), required=False)
    two_handed = forms.BooleanField(label=_("Two-handed"), required=False)
    long = forms.BooleanField(label=_("Long: reaches 2 cells"), required=False)
    missile = forms.BooleanField(label=_("Shoots"), required=False)
    reloads = forms.BooleanField(label=_("Takes a lunge to reload"), required=False)
    offered = forms.BooleanField(label=_("Offered on sheets"), required=False, initial=True)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if reason := contradiction(values):
            raise forms.ValidationError(str(reason))
        return values | {"blocks": values["blocks"] or values["blocks_off_hand"]}


@signed_in
@require_safe
def weapons(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member, listed = require_game(member_of(request, campaign_id), Game.LA_ROCHELLE), weapon_list_of(campaign_id)
    rows = [
        {"key": key, "weapon": weapon, "own": CATALOGUE.get(key) != weapon, "withdrawn": key in listed.withdrawn}
        for key, weapon in listed.weapons.items()
        if member.is_gm or key not in listed.withdrawn
    ]
    return render(request, "economy/la_rochelle/weapons.html", {"member": member, "rows": rows})


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit_weapon(request: HttpRequest, campaign_id: str, key: str | None = None) -> HttpResponse:
    gm = require_game(gm_of(request, campaign_id), Game.LA_ROCHELLE)
    with editing(request, gm):
        listed = weapon_list_of(campaign_id)
        old = listed.weapons.get(key or "")
        if key and not old:
            raise Http404
        shown = old and {
            "name": str(old.label),
            "shield_factor": f"{old.shield_factor:g}",
            "offered": key not in listed.withdrawn,
        }
        form = WeaponForm(initial=asdict(old) | shown if old and shown else None)
        if request.method == "POST":
            values = cleaned(WeaponForm(merged(request, form)))
            offered = values.pop("offered")
            if old and values["name"] == str(old.label):
                # He saw the catalogue's name in his language and left it, so others still see it in theirs.
                values["name"] = old.name
            save_weapon(gm, Weapon(**values), key, offered=offered)
            return redirect_to(request, reverse("weapons", args=[campaign_id]))
    context = {"member": gm, "form": form, "weapon": old, "key": key, "changed": CATALOGUE.get(key or "", old) != old}
    return render(request, "economy/la_rochelle/weapon.html", context)


@signed_in
@require_POST
def restore_weapon(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    gm = require_game(gm_of(request, campaign_id), Game.LA_ROCHELLE)
    if key not in CATALOGUE:
        raise Http404
    save_weapon(gm, CATALOGUE[key], key)
    return redirect_to(request, reverse("weapons", args=[campaign_id]))
