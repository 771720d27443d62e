"""The By post page of a campaign, and the page of a user's own notices."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import include, path, reverse
from django.utils.translation import get_language
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_of, member_of, signed_in, user_of
from campaigns.live.streaming import open_stream
from campaigns.models import Contact, Role
from campaigns.notifications import channels, nudging
from campaigns.notifications.channels import CHAT_FORMS, CodeForm, MailForm, MentionsForm
from campaigns.notifications.waiting import ByPostFeed, chat_service, counts_for, own_list, own_mailbox
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from common.phrases import joined, phrase


@signed_in
@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    """Returns how many moves wait for the user, for every open page, and their list for the home page."""
    user_id = user_of(request).pk
    listed = {"list": own_list(user_id)} if "list" in request.GET else {}
    return JsonResponse({"counts": counts_for(user_id), **listed}, headers={"Cache-Control": "no-store"})


@signed_in
@require_safe
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    frame = ByPostFeed.of(member).frame()
    chats = [
        (chat_service(name), frame[f"{name}-state"], form(initial={"language": get_language()}, auto_id=f"{name}_%s"))
        for name, form in CHAT_FORMS.items()
        if member.is_gm
    ]
    context = {
        "member": member,
        "waits": frame["waits"],
        "chats": chats,
        "mail": frame.get("mail-state"),
        "told_in": [each.get_service_display() for each in member.campaign.chats.only("service", "campaign")],
        "site": settings.SITE_ADDRESS,
        "delay": settings.NOTICE_DELAY,
    }
    return render(request, "campaigns/notifications/page.html", context)


@signed_in
@require_safe
def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    return open_stream(request, ByPostFeed.of(member), member)


@signed_in
@require_POST
def nudge(request: HttpRequest, campaign_id: str, wait_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    with idempotent(request):
        services = nudging.nudge(gm, wait_id)
    if not services:
        return htmx_ok(text=phrase("Nudged in the app only, since no email or chat is set up for this player."))
    return htmx_ok(text=phrase("Nudged, here and by: {services}.", services=joined(each.label for each in services)))


@signed_in
@require_POST
def skip(request: HttpRequest, campaign_id: str, wait_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    with idempotent(request):
        nudging.skip(gm, wait_id)
    return htmx_ok()


@signed_in
@require_POST
@sensitive_post_parameters()
def connect(request: HttpRequest, campaign_id: str, service: str) -> HttpResponse:
    gm, form = gm_of(request, campaign_id), CHAT_FORMS[chat_service(service)]
    with idempotent(request):
        channels.connect(gm, service, **cleaned(form(request.POST)))
    # A new page, so that the token does not stay in its field.
    return redirect_to(request, reverse("by_post", args=[campaign_id]))


@signed_in
@require_POST
def try_chat(request: HttpRequest, campaign_id: str, service: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    with idempotent(request):
        channels.try_chat(gm, chat_service(service))
    return htmx_ok(text=phrase("A test is on its way."))


@signed_in
@require_POST
def pause(request: HttpRequest, campaign_id: str, service: str) -> HttpResponse:
    channels.pause(gm_of(request, campaign_id), chat_service(service), request.POST.get("paused") == "yes")
    return htmx_ok()


@signed_in
@require_POST
def disconnect(request: HttpRequest, campaign_id: str, service: str) -> HttpResponse:
    channels.disconnect(gm_of(request, campaign_id), chat_service(service))
    return htmx_ok()


@signed_in
@require_safe
def account_page(request: HttpRequest) -> HttpResponse:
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


own = [
    path("", account_page, name="notices"),
    path("email/", ask_for_mail, name="ask_for_mail"),
    path("email/confirm/", confirm_mail, name="confirm_mail"),
    path("email/test/", try_mail, name="try_mail"),
    path("email/stop/", stop_mail, name="stop_mail"),
    path("email/campaigns/", mail_from, name="mail_from"),
    path("mentions/", set_mentions, name="set_mentions"),
]

campaign = [
    path("", page, name="by_post"),
    path("stream/", stream, name="by_post_stream"),
    path("waits/<slug:wait_id>/nudge/", nudge, name="nudge"),
    path("waits/<slug:wait_id>/skip/", skip, name="skip_wait"),
    path("chats/<slug:service>/", connect, name="connect_chat"),
    path("chats/<slug:service>/test/", try_chat, name="try_chat"),
    path("chats/<slug:service>/pause/", pause, name="pause_chat"),
    path("chats/<slug:service>/disconnect/", disconnect, name="disconnect_chat"),
]

urlpatterns = [
    path("waiting/", waiting, name="waiting"),
    path("accounts/notices/", include(own)),
    path("campaigns/<slug:campaign_id>/by-post/", include(campaign)),
]
