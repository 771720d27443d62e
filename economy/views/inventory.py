from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import signed_in
from economy.access import inventory_for


@signed_in
@require_safe
def inventory(request: HttpRequest, inventory_id: str) -> HttpResponse:
    member, inventory = inventory_for(request, inventory_id)
    return render(request, "base.html", {"member": member, "inventory": inventory})
