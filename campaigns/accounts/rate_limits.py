"""Counts tries at passwords, links and invitations, and tells somebody who made too many to wait."""

import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from time import time
from typing import NamedTuple

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.models import Claim, Invitation, RateLimitBucket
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


class TooSoon(Exception):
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
        raise TooSoon(reason, wait)
    with write_lock():
        for key, allowance in sorted(counts, key=lambda each: each.key):
            bucket = RateLimitBucket.objects.select_for_update().get_or_create(key=key)[0]
            if wait := allowance.wait(bucket.full_at, time()):
                raise TooSoon(reason, wait)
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
