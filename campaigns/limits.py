"""Limits that several pages share. Anything that is already past a limit still opens, but cannot grow."""

from typing import Any

from campaigns.models import Campaign, User
from common.errors import Refusal
from common.phrases import phrase

MAX_CAMPAIGNS = 200
MAX_MEMBERS = 250
MAX_PASSWORD = 1000
# For a field whose own rule gives the real limit, in better words.
MAX_FIGURE = 10**12
ANY_FIGURE: dict[str, Any] = {"min_value": -MAX_FIGURE, "max_value": MAX_FIGURE}


def check_room_for_campaign(user: User) -> None:
    if user.memberships.count() >= MAX_CAMPAIGNS:
        reason = phrase("An account can be in at most {limit} campaigns. Leave one first.", limit=MAX_CAMPAIGNS)
        raise Refusal(reason, "limits")


def check_room_for_member(campaign: Campaign, user: User) -> None:
    check_room_for_campaign(user)
    if campaign.members.count() >= MAX_MEMBERS:
        raise Refusal(
            phrase("A campaign can have at most {limit} members. Ask the GM to make room.", limit=MAX_MEMBERS)
        )
