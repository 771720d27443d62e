"""A user's own notices: the email address, and the names by which chats may mention the user."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import signed_in, user_of
from campaigns.models import Contact, Role
from campaigns.notifications import channels
from campaigns.notifications.forms import CodeForm, MailForm, MentionsForm
from campaigns.notifications.pages import own_mailbox
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from common.phrases import phrase


@signed_in
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    contact = Contact.objects.filter(user=user).first()
    muted = set(contact.muted.values_list("pk", flat=True)) if contact else set()
    seats = user.memberships.filter(campaign__archived=False).exclude(role=Role.SPECTATOR).select_related("campaign")
    context = {
        "sends_mail": settings.SENDS_MAIL,
        "delivery": own_mailbox(user.pk),
        "campaigns": [(each.campaign, each.campaign_id not in muted) for each in seats.order_by("-campaign__created")],
        "mail_form": MailForm(),
        "code_form": CodeForm(),
        "mentions_form": MentionsForm(initial=vars(contact) if contact else None),
    }
    return render(request, "campaigns/notifications/notices.html", context)


def _back(request: HttpRequest) -> HttpResponse:
    return redirect_to(request, reverse("notices"))


@signed_in
@require_POST
def ask_for_mail(request: HttpRequest) -> HttpResponse:
    with idempotent(request):
        channels.ask_for_mail(user_of(request), cleaned(MailForm(request.POST))["email"], get_language())
    return _back(request)


@signed_in
@require_POST
def confirm_mail(request: HttpRequest) -> HttpResponse:
    with idempotent(request):
        channels.confirm_mail(user_of(request), **cleaned(CodeForm(request.POST)))
    return _back(request)


@signed_in
@require_POST
def try_mail(request: HttpRequest) -> HttpResponse:
    with idempotent(request):
        channels.try_mail(user_of(request))
    return _back(request)


@signed_in
@require_POST
def stop_mail(request: HttpRequest) -> HttpResponse:
    channels.stop_mail(user_of(request))
    return _back(request)


@signed_in
@require_POST
def mail_from(request: HttpRequest) -> HttpResponse:
    channels.mail_from(user_of(request), request.POST.getlist("campaigns"))
    return htmx_ok(text=phrase("Saved."))


@signed_in
@require_POST
def set_mentions(request: HttpRequest) -> HttpResponse:
    channels.set_mentions(user_of(request), **cleaned(MentionsForm(request.POST)))
    return htmx_ok(text=phrase("Saved."))
