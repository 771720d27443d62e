"""The buttons of a decision panel that have a chart."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from campaigns.models import Member
from combat.la_rochelle.rules import outcomes
from combat.old_world.rules import outcomes as old_world
from combat.old_world.rules.magic import is_hostile
from common.phrases import Text, joined

# Where the two panels keep their buttons, the likeliest first.
LISTS = ("answers", "take", "likely", "strikes", "deeds", "spells")
BLOWS = ("attack", "all_out_attack", "guarded_attack", "swift_attack", "charge")


def may_see(member: Member, fight: Any) -> bool:
    return member.is_gm or not fight.settings.hide_odds


def _buttons(panel: Mapping[str, Any]) -> Iterator[tuple[Any, Text]]:
    """Each with what tells it from its namesake in another row."""
    for name in LISTS:
        found = panel.get(name) or []
        for each in found if isinstance(found, list) else [found]:
            if isinstance(each, dict):
                yield from ((button, each["text"] if found[1:] else "") for button in each["buttons"])
            else:
                yield each, each.note if vars(each).get("fortune") else ""


def _has_chart(fight: Any, button: Any) -> bool:
    if button.kind == "cast":
        key = json.loads(button.value)[-1]["spell"]
        return is_hostile(key, fight.spells[key])
    if button.kind in old_world.ANSWERS and hasattr(fight, "prompt"):
        return bool(fight.prompt and fight.prompt.attack)
    return button.kind in (*outcomes.KINDS, *BLOWS, "squeeze")


def menu(panel: Mapping[str, Any]) -> dict[str, Text]:
    """Their labels, by their values."""
    fight = panel["fight"]
    if not may_see(panel["member"], fight):
        return {}
    charted = ((each, note) for each, note in _buttons(panel) if not each.why_not and _has_chart(fight, each))
    return {each.value: joined([each.label, note], ": ") for each, note in charted}
