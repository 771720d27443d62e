"""Deleting an account. What the user wrote and rolled is the others' history too, so it stays, without the name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.contrib.auth import logout
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from campaigns import hooks
from campaigns.access import host_of, signed_in, user_of
from campaigns.accounts.rate_limits import RateLimitedForm
from campaigns.limits import MAX_PASSWORD
from campaigns.live import relay
from campaigns.models import GONE, Audience, Campaign, LogEntry, Member, Role, User
from campaigns.notifications.nudging import HURRIED, HURRYINGS
from campaigns.services.campaigns import replace_links
from campaigns.services.log import index_old_entries
from campaigns.services.writing import locked, queued
from common.errors import Refusal
from common.phrases import phrase

CHANGED = phrase("Something changed while this page was open, so nothing was deleted. Read it again.")
RANK = {Role.GM: 0, Role.PLAYER: 1, Role.SPECTATOR: 2}


@dataclass(frozen=True)
class Table:
    """A campaign that the user has had a part in."""

    campaign: Campaign
    seated: bool
    # The other members: GMs first, then players, each by how long they have been there.
    others: list[Member]
    characters: list[str]

    @property
    def is_erased(self) -> bool:
        return self.seated and not self.others

    @property
    def needs_gm(self) -> bool:
        return bool(self.others) and not self.others[0].is_gm


@dataclass(frozen=True)
class DeletionPlan:
    """What deleting the user would do."""

    user: User
    tables: list[Table]
    needs_host: bool

    @property
    def erased(self) -> list[Campaign]:
        return [table.campaign for table in self.tables if table.is_erased]


def deletion_plan(user: User) -> DeletionPlan:
    seated = set(user.memberships.values_list("campaign", flat=True))
    characters = hooks.merged(lambda each: each.character_names(user.pk))
    known = seated | set(characters)
    for entries in (LogEntry.objects.filter(author=user), LogEntry.objects.filter(hearers=user)):
        known |= set(entries.values_list("campaign", flat=True).distinct())
    seats = Member.objects.filter(campaign__in=known).exclude(user=user).select_related("user")
    others = sorted(seats, key=lambda seat: (RANK[Role(seat.role)], seat.joined))
    tables = []
    for campaign in Campaign.objects.filter(pk__in=known).order_by("name", "pk"):
        there = [seat for seat in others if seat.campaign_id == campaign.pk]
        tables.append(Table(campaign, campaign.pk in seated, there, characters.get(campaign.pk, [])))
    rest = User.objects.exclude(pk=user.pk)
    return DeletionPlan(user, tables, user.is_host and rest.exists() and not rest.filter(is_superuser=True).exists())


def delete_account(user: User, *, erased: set[str], gms: Mapping[str, str], host: int | None = None) -> None:
    """Deletes the user, unless the plan has changed since it was shown.

    `erased` holds the ids of the campaigns that the page said would go. `gms` gives each new GM's member id by campaign
    id.
    """
    with queued():
        if (found := User.objects.filter(pk=user.pk).first()) is None:
            return
        plan = deletion_plan(found)
        if {each.pk for each in plan.erased} != erased:
            raise Refusal(CHANGED)
        if plan.needs_host and not User.objects.exclude(pk=user.pk).filter(pk=host or 0).update(is_superuser=True):
            raise Refusal(CHANGED)
        for table in plan.tables:
            if table.is_erased:
                relay.announce(table.campaign.pk)
                table.campaign.delete()
            else:
                _leave(found, table, gms.get(table.campaign.pk, ""))
        found.delete()
    # Search must not find the entries by the name. This is done a few at a time, so that others can write meanwhile.
    index_old_entries()


def _leave(user: User, table: Table, heir_id: str) -> None:
    with locked(table.campaign.pk, even_archived=True) as campaign:
        heirs = [each for each in table.others if each.pk == heir_id] if table.needs_gm else table.others
        if table.needs_gm and not (heirs and campaign.members.filter(pk=heir_id).update(role=Role.GM)):
            raise Refusal(CHANGED)
        if campaign.members.filter(user=user).delete()[0]:
            replace_links(campaign, user.pk)
        # In an imported campaign the user may have had another name.
        names = {user.username, *campaign.log.filter(author=user).values_list("author_name", flat=True).distinct()}
        names |= set(campaign.claims.filter(user=user).values_list("name", flat=True))
        _unname(campaign.log.all(), user, names)
        deletion = hooks.AccountDeletion(campaign.pk, user.pk, names, heirs[0].user_id if heirs else None)
        for extension in hooks.extensions():
            extension.on_account_deleted(deletion)


def amend(entries: QuerySet[LogEntry], **fields: object) -> None:
    """Updates log entries, and marks them to be rendered and indexed anew."""
    entries.update(revision=F("revision") + 1, words="", **fields)


def _unname(log: QuerySet[LogEntry], user: User, names: set[str]) -> None:
    amend(log.filter(author=user), author_name=GONE)
    whispers = log.filter(audience=Audience.WHISPER, hearers=user)
    for heard in set(whispers.values_list("whispered_to", flat=True)):
        hearers = [GONE if name in names else name for name in heard.split(", ")]
        amend(whispers.filter(whispered_to=heard), whispered_to=", ".join(hearers))
    # Nobody is left who may read these.
    whispers.filter(author_name=GONE, whispered_to__regex=f"^[{GONE}, ]*$").delete()
    for key, data in log.filter(kind=HURRIED).values_list("pk", "data"):
        if (told := HURRYINGS.load(data)).player in names:
            amend(log.filter(pk=key), data=HURRYINGS.dump(replace(told, player=GONE)))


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
