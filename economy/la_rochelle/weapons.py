"""A campaign's weapons, which are the catalogue with the GM's changes, and their pages."""

from collections.abc import Container
from dataclasses import asdict, dataclass
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import include, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_of, member_of, require_game, require_gm, signed_in
from campaigns.editing import editing, merged
from campaigns.forms import LineField, choices
from campaigns.models import Game, Member
from campaigns.responses import cleaned, redirect_to
from campaigns.services.writing import writing
from common.errors import Refusal
from common.ids import new_id
from common.phrases import Text, phrase
from common.web.languages import is_same_name
from economy.la_rochelle.rules.weapons import (
    CATALOGUE,
    FISTS,
    KINDS,
    MAX_DAMAGE,
    MAX_WEAPONS,
    SHIELD,
    SHIELD_FACTORS,
    WEAPON,
    Weapon,
    contradiction,
)
from economy.models import CampaignWeapon

Choices = list[tuple[str, Text]]


@dataclass(frozen=True)
class WeaponList:
    weapons: dict[str, Weapon]
    withdrawn: frozenset[str] = frozenset()

    def only(self, keys: Container[object]) -> dict[str, Weapon]:
        """Returns the weapons with these keys, for a fight to copy."""
        return {key: weapon for key, weapon in self.weapons.items() if key in keys}

    def choices(self, field: str, held: str | None = None) -> Choices:
        """Lists the choices for `weapon`, `off_hand` or `spare`. The `held` one is listed even if it is withdrawn."""
        keys = [key for key in self.weapons if key == held or key not in self.withdrawn]
        if field == "off_hand":
            keys = [key for key in keys if key == held or not (self.weapons[key].both_hands or key == FISTS)]
        listed: Choices = [(key, self.weapons[key].label) for key in keys]
        nothing: Choices = [] if field == "weapon" else [("", phrase("Nothing"))]
        return nothing + ([(SHIELD, phrase("Shield"))] if field == "off_hand" else []) + listed


def weapon_list_of(campaign_id: str) -> WeaponList:
    own = CampaignWeapon.objects.filter(campaign=campaign_id).order_by("id")
    weapons = {**CATALOGUE, **{row.key: WEAPON.load(row.stored) for row in own}}
    return WeaponList(weapons, frozenset(row.key for row in own if not row.offered))


def save_weapon(gm: Member, weapon: Weapon, key: str | None = None, *, offered: bool = True) -> str:
    with writing(require_gm(gm)) as campaign:
        listed = weapon_list_of(campaign.pk).weapons
        others = [other for its_key, other in listed.items() if its_key != key]
        if len(others) >= MAX_WEAPONS:
            raise Refusal(phrase("A campaign has at most {limit} weapons.", limit=MAX_WEAPONS), "limits")
        renamed = key not in listed or listed[key].name != weapon.name
        if renamed and any(is_same_name(other.label, weapon.label) for other in others):
            raise Refusal(phrase("There is already a weapon named “{name}”.", name=weapon.label))
        values = {"stored": WEAPON.dump(weapon), "offered": offered}
        return CampaignWeapon.objects.update_or_create(values, campaign=campaign, key=key or new_id())[0].key


class WeaponForm(forms.Form):
    name = LineField(label=_("What it is called"), max_length=60)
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


_campaign = [
    path("weapons/", weapons, name="weapons"),
    path("weapons/new/", edit_weapon, name="new_weapon"),
    path("weapons/<slug:key>/", edit_weapon, name="edit_weapon"),
    path("weapons/<slug:key>/restore/", restore_weapon, name="restore_weapon"),
]

urlpatterns = [path("campaigns/<slug:campaign_id>/", include(_campaign))]
