from campaigns.models.campaign import Campaign, Game, Invitation, Member, Role
from campaigns.models.log import Audience, LogEntry, Receipt, Wording
from campaigns.models.notes import Note, NotePicture
from campaigns.models.user import User

__all__ = [
    "Audience",
    "Campaign",
    "Game",
    "Invitation",
    "LogEntry",
    "Member",
    "Note",
    "NotePicture",
    "Receipt",
    "Role",
    "User",
    "Wording",
]
