from campaigns.models.bulletin import Bulletin
from campaigns.models.campaign import Campaign, Game, Invitation, Member, Role
from campaigns.models.log import Audience, LogEntry, Receipt, Wording
from campaigns.models.moving import Arrival, Claim
from campaigns.models.notes import Note, NotePicture
from campaigns.models.notices import Channel, Contact, Notice, Service
from campaigns.models.tries import Tally
from campaigns.models.user import User
from campaigns.models.waiting import Wait

__all__ = [
    "Arrival",
    "Audience",
    "Bulletin",
    "Campaign",
    "Channel",
    "Claim",
    "Contact",
    "Game",
    "Invitation",
    "LogEntry",
    "Member",
    "Note",
    "NotePicture",
    "Notice",
    "Receipt",
    "Role",
    "Service",
    "Tally",
    "User",
    "Wait",
    "Wording",
]
