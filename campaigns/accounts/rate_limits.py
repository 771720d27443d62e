"""Counts tries at passwords, links and invitations, and tells somebody who made too many to wait."""

import ipaddress
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from time import time
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.core.validators import MaxLengthValidator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.forms import bound_passwords
from campaigns.models import Claim, Invitation, RateLimitBucket, User, folded
from campaigns.services.locks import write_lock


@dataclass(frozen=True)
class Allowance:
    """A rate limit: `at_once` tries, of which one comes back every `seconds_each`."""

    at_once: int
    seconds_each: float

    def wait(self, full_at: float, now: float) -> float:
        """Returns the seconds until one more try is allowed."""
        # Rounded, or the sum of many fractions would take the last one away.
        return max(0.0, round(full_at - now - (self.at_once - 1) * self.seconds_each, 3))

    def spent(self, full_at: float, now: float) -> float:
        return max(full_at, now) + self.seconds_each


class RateLimited(Exception):
    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.reason, self.seconds = reason, ceil(seconds)

    @property
    def text(self) -> str:
        wait = ngettext("Try again in %(count)d second.", "Try again in %(count)d seconds.", self.seconds)
        return f"{self.reason} {wait % {'count': self.seconds}}"

    def mark(self, response: HttpResponse) -> HttpResponse:
        response.status_code = 429
        response["Retry-After"] = self.seconds
        return response


WRONG_LINKS = Allowance(30, 10)
INVITATIONS_MADE = Allowance(60, 60)
SIGN_UPS_PER_LINK = Allowance(60, 30)
SIGN_UPS_PER_NETWORK = Allowance(300, 10)
SWEPT_AT_ONCE = 100


class Count(NamedTuple):
    key: str
    allowance: Allowance


def count_of(allowance: Allowance, *what: object) -> Count:
    return Count(salted_hmac("tries", repr(what), algorithm="sha256").hexdigest(), allowance)


def place_of(request: HttpRequest) -> str:
    """Returns the client's network. One household has one IPv4 address, or a whole /64 of IPv6."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def wait_for(counts: Sequence[Count]) -> float:
    full_at = dict(RateLimitBucket.objects.filter(key__in=[each.key for each in counts]).values_list("key", "full_at"))
    return max(each.allowance.wait(full_at.get(each.key, 0), time()) for each in counts)


def spend(counts: Sequence[Count], reason: str) -> None:
    """Takes one try from every limit, or raises and takes none.

    A try is counted before it is made, so parallel requests gain nothing.
    """
    # Asked first without the lock, so that a flood of refused tries holds up no writer.
    if wait := wait_for(counts):
        raise RateLimited(reason, wait)
    with write_lock():
        for key, allowance in sorted(counts, key=lambda each: each.key):
            bucket = RateLimitBucket.objects.select_for_update().get_or_create(key=key)[0]
            if wait := allowance.wait(bucket.full_at, time()):
                raise RateLimited(reason, wait)
            bucket.full_at = allowance.spent(bucket.full_at, time())
            bucket.save()
        lapsed = RateLimitBucket.objects.select_for_update(skip_locked=True).filter(full_at__lt=time())
        RateLimitBucket.objects.filter(key__in=list(lapsed.values_list("key", flat=True)[:SWEPT_AT_ONCE])).delete()


def give_back(counts: Sequence[Count]) -> None:
    with write_lock():
        for key, allowance in sorted(counts, key=lambda each: each.key):
            RateLimitBucket.objects.filter(key=key).update(full_at=F("full_at") - allowance.seconds_each)


def count_wrong_link(request: HttpRequest) -> None:
    """Counts a link that does not exist. Right links are never limited, so a guesser cannot block a shared network."""
    spend([count_of(WRONG_LINKS, "link", place_of(request))], _("Too many wrong links have come from your network."))


def count_invitation(request: HttpRequest) -> None:
    spend([count_of(INVITATIONS_MADE, "invite", request.user.pk)], _("That is too many invitations at once."))


def count_sign_up(request: HttpRequest, invitation: Invitation | Claim) -> None:
    counts = [
        count_of(SIGN_UPS_PER_LINK, "sign-up by", invitation.pk),
        count_of(SIGN_UPS_PER_NETWORK, "sign-up from", place_of(request)),
    ]
    spend(counts, _("Too many people have signed up at once."))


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

    too_soon: RateLimited | None = None

    def _counted(self, counts: Sequence[Count], check: Callable[[], Any]) -> Any:
        try:
            spend(counts, _("Too many wrong passwords have been tried."))
        except RateLimited as too_soon:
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
