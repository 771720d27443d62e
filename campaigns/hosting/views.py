"""The host's pages for disk space and for who may do what, and a GM's page of their campaign's disk space."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_of, host_of, signed_in
from campaigns.editing import merged
from campaigns.hosting import disk, health, policy
from campaigns.models import Campaign, Policy, User, Who
from campaigns.responses import cleaned, htmx_ok
from campaigns.services.writing import queued

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class CapForm(forms.Form):
    cap = forms.IntegerField(label=gettext_lazy("Cap in MB"), required=False, min_value=1, max_value=disk.MAX_CAP)


def _people() -> "forms.ModelMultipleChoiceField[User]":
    others, label = User.objects.filter(is_superuser=False).order_by("folded_name"), gettext_lazy("Chosen people")
    return forms.ModelMultipleChoiceField(others, label=label, required=False, widget=forms.CheckboxSelectMultiple)


class RightsForm(forms.Form):
    inviting = forms.ChoiceField(label=gettext_lazy("Who may invite newcomers"), choices=Who.choices)
    inviters = _people()
    starting = forms.ChoiceField(label=gettext_lazy("Who may start campaigns"), choices=Who.choices)
    starters = _people()


def _stored_rights() -> RightsForm:
    now = Policy.current()
    initial = {
        "inviting": now.inviting,
        "starting": now.starting,
        "inviters": User.objects.filter(chosen_to_invite=True),
        "starters": User.objects.filter(chosen_to_start=True),
    }
    return RightsForm(initial=initial)


@signed_in
@get_or_post
def rights(request: HttpRequest) -> HttpResponse:
    host_of(request)
    if request.method != "POST":
        return render(request, "campaigns/hosting/rights.html", {"form": _stored_rights()})
    with queued():
        policy.set_rights(**cleaned(RightsForm(merged(request, _stored_rights()))))
    return htmx_ok(render_to_string("campaigns/hosting/rights_form.html", {"form": _stored_rights()}), text=_("Saved."))


def _listing() -> dict[str, object]:
    uses = disk.all_uses()
    total = disk.size_text(sum(each.total for each in uses))
    return {"uses": uses, "total": total, "usual": Policy.current().cap, "most": disk.MAX_CAP}


@signed_in
@get_or_post
def server_disk(request: HttpRequest) -> HttpResponse:
    host_of(request)
    if request.method != "POST":
        return render(request, "campaigns/hosting/server_disk.html", _listing())
    policy.set_policy(**cleaned(CapForm(request.POST)))
    return htmx_ok(render_to_string("campaigns/hosting/campaigns.html", _listing()), text=_("Saved."))


@signed_in
@require_POST
def set_cap(request: HttpRequest, campaign_id: str) -> HttpResponse:
    host_of(request)
    campaign = get_object_or_404(Campaign, pk=campaign_id, arrival=None)
    policy.set_cap(campaign, **cleaned(CapForm(request.POST)))
    return htmx_ok(
        render_to_string("campaigns/hosting/use.html", {"use": disk.uses_of([campaign])[0]}), text=_("Saved.")
    )


@signed_in
@require_safe
def campaign_disk(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return render(
        request, "campaigns/hosting/campaign_disk.html", {"member": gm, "use": disk.uses_of([gm.campaign])[0]}
    )


urlpatterns = [
    path("healthz", health.health, name="health"),
    path("server/rights/", rights, name="server_rights"),
    path("server/disk/", server_disk, name="server_disk"),
    path("server/disk/<slug:campaign_id>/", set_cap, name="set_cap"),
    path("campaigns/<slug:campaign_id>/disk/", campaign_disk, name="campaign_disk"),
]
