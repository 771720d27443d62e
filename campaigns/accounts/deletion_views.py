"""The page that says what deleting an account will do, and does it."""

from typing import Any

from django import forms
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from campaigns.access import host_of, signed_in, user_of
from campaigns.accounts.deletion import DeletionPlan, delete_account, deletion_plan
from campaigns.accounts.passwords import RateLimitedForm
from campaigns.limits import MAX_PASSWORD
from campaigns.models import User
from common.errors import Refusal


class DepartureForm(RateLimitedForm):
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        max_length=MAX_PASSWORD,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, by: User, plan: DeletionPlan) -> None:
        super().__init__(data)
        self.by = by
        self.tables = [table for table in plan.tables if table.needs_gm]
        for table in self.tables:
            self.fields[f"gm-{table.campaign.pk}"] = forms.ChoiceField(
                label=_("New GM: %(campaign)s") % {"campaign": table.campaign},
                help_text=_("A GM sees all that is hidden in the campaign, except whispers."),
                choices=[(each.pk, f"{each} · {each.get_role_display()}") for each in table.others],
            )
        if plan.needs_host:
            self.fields["host"] = forms.ModelChoiceField(
                User.objects.exclude(pk=plan.user.pk).order_by("folded_name"),
                empty_label="—",
                label=_("New host of this server"),
                help_text=_("A host can issue reset links, and so open any account."),
            )
        self.fields["password"] = self.fields.pop("password")

    def clean_password(self) -> None:
        def check() -> None:
            if not self.by.check_password(self.cleaned_data["password"]):
                raise forms.ValidationError(_("That is not your password."))

        self.try_own_password(self.by, check)

    @property
    def gms(self) -> dict[str, str]:
        return {table.campaign.pk: self.cleaned_data[f"gm-{table.campaign.pk}"] for table in self.tables}


def _page(request: HttpRequest, person: User) -> HttpResponse:
    plan, own, person_id = deletion_plan(person), person == user_of(request), person.pk
    form = DepartureForm(request.POST if request.method == "POST" else None, user_of(request), plan)
    if form.is_valid():
        host = form.cleaned_data.get("host")
        try:
            delete_account(person, erased=set(request.POST.getlist("erased")), gms=form.gms, host=host and host.pk)
        except Refusal as refusal:
            form.add_error(None, str(refusal.reason))
        else:
            if not own:
                return redirect("everybody")
            logout(request)
            return render(request, "campaigns/accounts/deleted.html", {"person_id": person_id})
    return form.answer(render(request, "campaigns/accounts/delete.html", {"plan": plan, "own": own, "form": form}))


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def delete_own(request: HttpRequest) -> HttpResponse:
    return _page(request, user_of(request))


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def delete_other(request: HttpRequest, user_id: int) -> HttpResponse:
    host_of(request)
    return _page(request, get_object_or_404(User, pk=user_id))
