"""Whom a live page is rendered for."""

from dataclasses import dataclass
from typing import Self

from campaigns.models import Campaign, Member, Role


@dataclass(frozen=True)
class Audience:
    """Members who get the same HTML: all the GMs, all the spectators, or one player."""

    campaign_id: str
    role: str
    # 0 unless it is a player.
    user_id: int

    @classmethod
    def of(cls, member: Member) -> Self:
        return cls(member.campaign_id, member.role, member.user_id if member.role == Role.PLAYER else 0)

    def as_member(self) -> Member:
        """Returns an unsaved member of this audience, with the campaign freshly loaded."""
        return Member(campaign=Campaign.objects.get(pk=self.campaign_id), role=self.role, user_id=self.user_id)


@dataclass(frozen=True)
class Page:
    audience: Audience

    @property
    def campaign_id(self) -> str:
        return self.audience.campaign_id
