"""Whom a live page is rendered for."""

from dataclasses import dataclass
from typing import Self

from campaigns.models import Campaign, Member, Role


@dataclass(frozen=True)
class Audience:
    """All the GMs are one audience, and all the spectators another. Each player has controls of his own."""

    campaign_id: str
    role: str
    # Nought unless it is a player.
    user_id: int

    @classmethod
    def of(cls, member: Member) -> Self:
        return cls(member.campaign_id, member.role, member.user_id if member.role == Role.PLAYER else 0)

    def stand_in(self) -> Member:
        """Never saved. It has the campaign as it is now."""
        return Member(campaign=Campaign.objects.get(pk=self.campaign_id), role=self.role, user_id=self.user_id)


@dataclass(frozen=True)
class Page:
    audience: Audience

    @property
    def campaign_id(self) -> str:
        return self.audience.campaign_id
