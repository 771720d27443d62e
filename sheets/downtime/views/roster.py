from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import signed_in
from campaigns.models import Role
from campaigns.responses import cleaned, idempotent, redirect_to
from common import ids
from sheets.access import own_sheet_for
from sheets.downtime.forms import HeirForm, StatusForm
from sheets.downtime.services import roster


@signed_in
@require_safe
def page(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_sheet_for(request, character_id)
    takers = member.campaign.members.exclude(role=Role.SPECTATOR).exclude(user=character.owner_id or 0)
    context = {"member": member, "character": character, "takers": takers.select_related("user").order_by("joined")}
    return render(request, "sheets/downtime/roster.html", context)


@signed_in
@require_POST
def set_status(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_sheet_for(request, character_id)
    roster.set_status(member, character, **cleaned(StatusForm(request.POST)))
    return redirect_to(request, character.get_absolute_url())


@signed_in
@require_POST
def hand_over(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_sheet_for(request, character_id)
    roster.hand_over(member, character, ids.as_sent(request.POST.get("to", "")))
    return redirect_to(request, character.get_absolute_url())


@signed_in
@require_POST
def replace(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = own_sheet_for(request, character_id)
    with idempotent(request):
        heir = roster.replace(member, character, **cleaned(HeirForm(request.POST)))
    return redirect_to(request, heir.get_absolute_url())
