from campaigns.models.campaign import Campaign, Game, Invitation, Member, Role
from campaigns.models.log import Audience, LogEntry, Receipt
from campaigns.models.user import User

__all__ = ["Audience", "Campaign", "Game", "Invitation", "LogEntry", "Member", "Receipt", "Role", "User"]
