"""After a move, each former member takes his place back by a link of his own."""

from collections.abc import Iterator
from typing import Any

from campaigns import ids
from campaigns.access import require_gm
from campaigns.limits import check_room_for_member
from campaigns.models import Claim, Member, Role, User
from campaigns.moving.tables import TABLES
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from campaigns.services.accounts import NAME_TAKEN, name_is_taken
from campaigns.services.writing import locked, queued, writing

CLOSED = phrase("This link has been used or replaced. Sign in, or ask the GM for a new one.")
ONE_EACH = phrase("You have your own place in this campaign already. This link is for somebody else.")
AT_ONCE = 500


def _in_parts(pks: list[Any]) -> Iterator[list[Any]]:
    return (pks[start : start + AT_ONCE] for start in range(0, len(pks), AT_ONCE))


def _give_back(claim: Claim, user: User) -> None:
    """A character that the GM has handed to somebody else since then stays with him."""
    for table in TABLES:
        for name, column in table.columns.items():
            for pks in _in_parts(claim.holdings.get(f"{table.name}.{name}", [])):
                rows = table.model._default_manager.filter(pk__in=pks)
                if not column.many_to_many:
                    rows.filter(**{name: None}).update(**{name: user})
                    continue
                pair, own, his = column.remote_field.through, column.m2m_column_name(), column.m2m_reverse_name()
                pairs = [pair(**{own: pk, his: user.pk}) for pk in rows.values_list("pk", flat=True)]
                pair.objects.bulk_create(pairs, ignore_conflicts=True)


def hand_over(claim: Claim, user: User) -> Member:
    """For use while the campaign is locked. One who has joined meanwhile keeps the higher of his two roles."""
    member, new = Member.objects.get_or_create(campaign_id=claim.campaign_id, user=user, defaults={"role": claim.role})
    member.role = min(member.role, claim.role, key=Role.values.index)
    if new:
        member.joined, member.read_up_to = claim.joined or member.joined, claim.read_up_to
    member.save()
    _give_back(claim, user)
    claim.user, claim.holdings = user, {}
    claim.save()
    return member


def characters_of(claim: Claim) -> list[str]:
    """The names of those in play that wait for him."""
    rows = next(table for table in TABLES if table.name == "characters").model._default_manager
    waiting = rows.filter(pk__in=claim.holdings.get("characters.owner", [])[:AT_ONCE], owner=None, status="active")
    return list(waiting.order_by("created").values_list("name", flat=True))


def has_a_place(user: User, campaign_id: str) -> bool:
    return Claim.objects.filter(campaign=campaign_id, user=user, campaign__members__user=user).exists()


def take(user: User, claim: Claim) -> Member:
    with locked(claim.campaign_id, even_archived=True) as campaign:
        still_open = campaign.claims.filter(pk=claim.pk, token=claim.token, user=None).exclude(token="").first()
        if still_open is None:
            raise Refusal(CLOSED)
        if has_a_place(user, campaign.pk):
            raise Refusal(ONE_EACH)
        check_room_for_member(campaign, user)
        return hand_over(still_open, user)


def sign_up(user: User, claim: Claim) -> None:
    with queued():
        if name_is_taken(user.username):
            raise Refusal(NAME_TAKEN)
        user.save()
        take(user, claim)


def set_link(gm: Member, claim: Claim, *, open: bool) -> None:
    """Either way the old link dies. One who had left before the move is asked back as a player."""
    with writing(require_gm(gm), even_archived=True) as campaign:
        changes = {"token": ids.new_token(), "role": claim.role or Role.PLAYER} if open else {"token": ""}
        if not campaign.claims.filter(pk=claim.pk, user=None).update(**changes):
            raise Refusal(phrase("That place has been claimed already."))
