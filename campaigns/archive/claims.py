"""Lets each former member of an imported campaign take their place back by a link.

A GM who sees a link could use it, so each GM is shown a separate link that gives only the whispers which that GM hears.
The claim's own token gives them all, and only the host's terminal prints it.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns import hooks
from campaigns.access import require_gm
from campaigns.accounts.services import NAME_TAKEN, name_is_taken
from campaigns.limits import check_room_for_member
from campaigns.models import Audience, Claim, LogEntry, Member, Role, User
from campaigns.services.writing import locked, queued, writing
from common import ids
from common.errors import Refusal
from common.phrases import phrase

CLOSED = phrase("This link has been used or replaced. Sign in, or ask the GM for a new one.")
ONE_EACH = phrase("You have your own place in this campaign already. This link is for somebody else.")
AT_ONCE = 500


def _in_parts(pks: list[Any]) -> Iterator[list[Any]]:
    return (pks[start : start + AT_ONCE] for start in range(0, len(pks), AT_ONCE))


def _token_from(gm_id: str, claim: Claim) -> str:
    proof = salted_hmac("claim link", gm_id, secret=claim.token, algorithm="sha256").hexdigest()[:32]
    return f"{claim.pk}-{gm_id}-{proof}"


def link_from(gm: Member, claim: Claim) -> str:
    return reverse("claim", args=[_token_from(gm.pk, claim)])


def find(token: str) -> tuple[Claim | None, Member | None]:
    """Returns the claim that a link names, and the GM whose link it is. Such a link works only while they are a GM."""
    places = Claim.objects.select_related("campaign").filter(campaign__arrival=None).exclude(token="")
    if token.count("-") != 2:
        return places.filter(token=token).first(), None
    claim_id, gm_id, _proof = token.split("-")
    claim = places.filter(pk=claim_id).first()
    if claim is None or not constant_time_compare(token, _token_from(gm_id, claim)):
        return None, None
    gm = claim.campaign.members.filter(pk=gm_id, role=Role.GM).first()
    return (claim, gm) if gm else (None, None)


def _unheard(claim: Claim, gm: Member) -> dict[str, list[int]]:
    """Returns the claim's whispers that this GM does not hear."""
    whispers = LogEntry.objects.filter(campaign=claim.campaign_id, audience=Audience.WHISPER)
    unheard = set(whispers.exclude(hearers=gm.user_id).values_list("pk", flat=True))
    found = {name: sorted(unheard.intersection(pks)) for name, pks in claim.holdings.items() if name.startswith("log.")}
    return {name: pks for name, pks in found.items() if pks}


def _give_back(claim: Claim, user: User, withheld: dict[str, list[int]]) -> None:
    """Assigns the claim's rows to the user. A character that the GM has given to somebody else stays with them."""
    for table in hooks.archive_tables():
        for name, column in table.columns.items():
            key = f"{table.name}.{name}"
            for pks in _in_parts(list(set(claim.holdings.get(key, [])) - set(withheld.get(key, [])))):
                rows = table.model._default_manager.filter(pk__in=pks)
                if not column.many_to_many:
                    rows.filter(**{name: None}).update(**{name: user})
                    continue
                pair, own, his = column.remote_field.through, column.m2m_column_name(), column.m2m_reverse_name()
                pairs = [pair(**{own: pk, his: user.pk}) for pk in rows.values_list("pk", flat=True)]
                pair.objects.bulk_create(pairs, ignore_conflicts=True)
    claim.user, claim.holdings = user, withheld
    claim.save()


def hand_over(claim: Claim, user: User, sender: Member | None = None) -> Member:
    """Makes the user a member in the claim's place, while the campaign is locked.

    Somebody who has joined meanwhile keeps the higher of the two roles.
    """
    member, new = Member.objects.get_or_create(campaign_id=claim.campaign_id, user=user, defaults={"role": claim.role})
    member.role = min(member.role, claim.role, key=Role.values.index)
    if new:
        member.joined, member.read_up_to = claim.joined or member.joined, claim.read_up_to
    member.save()
    _give_back(claim, user, _unheard(claim, sender) if sender else {})
    return member


def with_withheld_whispers() -> QuerySet[Claim]:
    return Claim.objects.exclude(user=None).exclude(holdings={}).select_related("campaign", "user")


def give_withheld_whispers(claim: Claim) -> None:
    """Gives back the remaining whispers, once the host has made sure who took the place."""
    with locked(claim.campaign_id, even_archived=True):
        if claim.user:
            _give_back(claim, claim.user, {})


def characters_of(claim: Claim) -> list[str]:
    """Returns the names of the active characters that come with the claim."""
    rows = next(table for table in hooks.archive_tables() if table.name == "characters").model._default_manager
    waiting = rows.filter(pk__in=claim.holdings.get("characters.owner", [])[:AT_ONCE], owner=None, status="active")
    return list(waiting.order_by("created").values_list("name", flat=True))


def has_a_place(user: User, campaign_id: str) -> bool:
    return Claim.objects.filter(campaign=campaign_id, user=user, campaign__members__user=user).exists()


def take(user: User, claim: Claim, sender: Member | None) -> Member:
    with locked(claim.campaign_id, even_archived=True) as campaign:
        still_open = campaign.claims.filter(pk=claim.pk, token=claim.token, user=None).exclude(token="").first()
        if still_open is None:
            raise Refusal(CLOSED)
        if has_a_place(user, campaign.pk):
            raise Refusal(ONE_EACH)
        check_room_for_member(campaign, user)
        return hand_over(still_open, user, sender)


def sign_up(user: User, claim: Claim, sender: Member | None) -> None:
    with queued():
        if name_is_taken(user.username):
            raise Refusal(NAME_TAKEN)
        user.save()
        take(user, claim, sender)


def set_link(gm: Member, claim: Claim, *, open: bool) -> None:
    """Replaces or closes a claim's link. Somebody who had left before the export is invited back as a player."""
    with writing(require_gm(gm), even_archived=True) as campaign:
        changes = {"token": ids.new_token(), "role": claim.role or Role.PLAYER} if open else {"token": ""}
        if not campaign.claims.filter(pk=claim.pk, user=None).update(**changes):
            raise Refusal(phrase("That place has been claimed already."))
