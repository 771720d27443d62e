"""Telling somebody that he must wait."""

from math import ceil

from django.http import HttpResponse
from django.utils.translation import ngettext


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
