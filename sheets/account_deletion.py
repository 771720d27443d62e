"""What becomes of a deleted account's characters."""

from dataclasses import replace

from campaigns.accounts.deletion import amend
from campaigns.hooks import AccountDeletion
from campaigns.models import GONE, LogEntry
from sheets.downtime.news import KIND, NEWS, Changed
from sheets.la_rochelle import narration
from sheets.models import Character


def characters_of(user_id: int) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for campaign, name in Character.objects.filter(owner=user_id).order_by("created").values_list("campaign", "name"):
        found.setdefault(campaign, []).append(name)
    return found


def pass_to_the_gm(farewell: AccountDeletion) -> None:
    Character.objects.filter(campaign=farewell.campaign_id, owner=farewell.user_id).update(owner=farewell.heir_id)
    _unname(farewell)


def _unname(farewell: AccountDeletion) -> None:
    log = LogEntry.objects.filter(campaign=farewell.campaign_id, kind=KIND)
    for key, data in log.values_list("pk", "data"):
        news = NEWS.load(data)
        if isinstance(news, Changed) and news.kind == "handed" and news.other in farewell.names:
            amend(log.filter(pk=key), data=NEWS.dump(replace(news, other=GONE)))
    pastes = LogEntry.objects.filter(campaign=farewell.campaign_id, kind=narration.SHEET_NEWS, author=farewell.user_id)
    for key, data in pastes.values_list("pk", "data"):
        if isinstance(pasted := narration.NEWS.load(data), narration.Pasted):
            amend(pastes.filter(pk=key), data=narration.NEWS.dump(replace(pasted, by=GONE)))
