"""The buttons of a decision panel that have a chart."""

from collections.abc import Mapping
from typing import Any

from campaigns.models import Member
from combat.games import game_of
from common.phrases import Text, joined


def may_see(member: Member, fight: Any) -> bool:
    return member.is_gm or not fight.settings.hide_odds


def menu(panel: Mapping[str, Any]) -> dict[str, Text]:
    """Returns the labels of the buttons that have a chart, by their values."""
    fight = panel["fight"]
    if not may_see(panel["member"], fight):
        return {}
    charted = game_of(panel["encounter"]).ui.charted_buttons(panel)
    return {each.value: joined([each.label, note], ": ") for each, note in charted if not each.why_not}
