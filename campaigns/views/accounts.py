from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.db import DatabaseError, connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import host_of, public, signed_in, user_of
from campaigns.forms import SignUpForm
from campaigns.links import shareable
from campaigns.models import User
from campaigns.replies import done
from campaigns.services import accounts

sign_in = public(auth.LoginView.as_view(template_name="accounts/login.html", redirect_authenticated_user=False))
sign_out = public(auth.LogoutView.as_view())
change_password = signed_in(
    auth.PasswordChangeView.as_view(
        template_name="accounts/password.html", success_url=reverse_lazy("password_changed")
    )
)
password_changed = signed_in(auth.PasswordChangeDoneView.as_view(template_name="accounts/password_changed.html"))
reset_password = public(
    auth.PasswordResetConfirmView.as_view(
        template_name="accounts/reset.html", post_reset_login=True, success_url=reverse_lazy("password_changed")
    )
)


@public
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@public
@require_http_methods(["GET", "HEAD", "POST"])
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, accounts.first_account_path() or ""):
        raise Http404
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = form.save(commit=False)
        accounts.make_host(user)
        login(request, user)
        return redirect("home")
    return render(request, "accounts/first.html", {"form": form})


@public
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    back, language = request.POST.get("next", ""), request.POST.get("language", "")
    response = redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "home")
    if language in dict(settings.LANGUAGES):
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
        if request.user.is_authenticated:
            accounts.choose_language(user_of(request), language)
    return response


@signed_in
@require_safe
def everybody(request: HttpRequest) -> HttpResponse:
    host_of(request)
    return render(request, "accounts/everybody.html", {"people": User.objects.order_by("folded_name")})


@signed_in
@require_POST
def issue_reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    host_of(request)
    person = get_object_or_404(User, pk=user_id)
    link = shareable(request, accounts.reset_path(person))
    return done(render_to_string("accounts/reset_link.html", {"person": person, "link": link}))
