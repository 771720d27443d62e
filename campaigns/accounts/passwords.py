"""Slows down guessing at passwords, without letting a guesser keep anybody else out. Only wrong tries count."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from campaigns.accounts.rate_limits import Allowance, Count, TooSoon, count_of, give_back, place_of, spend, wait_for
from campaigns.forms import bound_passwords
from campaigns.models import User, folded

OWN = Allowance(10, 60)
PER_NAME_AND_NETWORK = Allowance(10, 60)
# It comes back faster than one network can spend it.
PER_NAME = Allowance(50, 30)
PER_NETWORK = Allowance(100, 6)
# What each account is still allowed from a network that has spent all of its own.
PER_NAME_ON_A_BLOCKED_NETWORK = Allowance(2, 120)

COOKIE = "known"
ACCOUNTS_A_DEVICE = 8
COOKIE_AGE = 400 * 24 * 60 * 60


def _mark(user: User) -> str:
    return salted_hmac("known device", f"{user.pk} {user.date_joined:%F %T}", algorithm="sha256").hexdigest()[:32]


def _marks(request: HttpRequest) -> list[str]:
    return [each for each in request.COOKIES.get(COOKIE, "").split(".") if len(each) == 32][:ACCOUNTS_A_DEVICE]


def remember_device(request: HttpRequest, response: HttpResponse, user: User) -> None:
    """Sets a cookie that gives this device its own tries, which strangers cannot use up. It signs nobody in."""
    marks = ".".join(list(dict.fromkeys([_mark(user), *_marks(request)]))[:ACCOUNTS_A_DEVICE])
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, marks, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")


def _counts_at_sign_in(request: HttpRequest, username: str) -> list[Count]:
    name, place = folded(username), place_of(request)
    user = User.objects.filter(folded_name=name).first()
    if user and any(constant_time_compare(each, _mark(user)) for each in _marks(request)):
        known = [count_of(OWN, "known device", user.pk)]
        if not wait_for(known):
            return known
    here = count_of(PER_NETWORK, "place", place)
    if user and wait_for([here]):
        here = count_of(PER_NAME_ON_A_BLOCKED_NETWORK, "crowded", name, place)
    return [here, count_of(PER_NAME_AND_NETWORK, "name and place", name, place), count_of(PER_NAME, "name", name)]


class RateLimitedForm(forms.Form):
    """A form that asks for a password. After too many tries it is shown again with what was typed."""

    too_soon: TooSoon | None = None

    def _counted(self, counts: Sequence[Count], check: Callable[[], Any]) -> Any:
        try:
            spend(counts, _("Too many wrong passwords have been tried."))
        except TooSoon as too_soon:
            self.too_soon = too_soon
            raise forms.ValidationError(too_soon.text) from None
        result = check()
        give_back(counts)
        return result

    def try_to_sign_in(self, request: HttpRequest, username: str, check: Callable[[], Any]) -> Any:
        """Calls `check`, which raises a ValidationError on a wrong password, and counts a wrong try."""
        return self._counted(_counts_at_sign_in(request, username), check)

    def try_own_password(self, user: User, check: Callable[[], Any]) -> Any:
        return self._counted([count_of(OWN, "signed in", user.pk)], check)

    def answer(self, response: HttpResponse) -> HttpResponse:
        return self.too_soon.mark(response) if self.too_soon else response


MAX_NAME = 150


class SignInForm(RateLimitedForm, auth.AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        bound_passwords(self)
        # Django sets the name's limit after its validators are made.
        self.fields["username"].validators.append(MaxLengthValidator(MAX_NAME))

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        self.try_to_sign_in(self.request, self.cleaned_data["username"], partial(auth.AuthenticationForm.clean, self))
        return self.cleaned_data


class ChangePasswordForm(RateLimitedForm, auth.PasswordChangeForm):
    user: User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        bound_passwords(self)

    def clean_old_password(self) -> str:
        return str(self.try_own_password(self.user, super().clean_old_password))


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        bound_passwords(self)
