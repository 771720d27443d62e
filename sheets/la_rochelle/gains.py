"""What the next raise of a La Rochelle stat would change."""

from dataclasses import replace
from typing import Any

from common.phrases import Name, Text, joined
from sheets import hooks
from sheets.hints import hint
from sheets.la_rochelle.rules.profile import Horse, Profile, riding_speed
from sheets.la_rochelle.rules.stats import Stat, raised
from sheets.la_rochelle.rules.wounds import LIMBS
from sheets.rules.figures import Figures, Percent, changes


def _figures(profile: Profile, stat: Stat) -> Figures:
    found = {label: value for hook in hooks.la_rochelle_figures for label, value in hook(profile).items()}
    own: Figures = {
        Name("gain", "test"): Percent(stat.odds(profile).chance),
        Name("gain", "speed on horseback"): riding_speed(profile, profile.horse or Horse()),
    }
    return {**found, **own}


@hint
def gain_of(profile: Profile, stat: Stat) -> Text:
    """Such as `Melee 5→6: weapon arm 80→90%`. It is told of him unhurt, since wounds heal and a raise stays."""
    if (cost := stat.next_cost(profile)) is None or profile.state == "dead":
        return ""
    unhurt: dict[str, Any] = dict.fromkeys(LIMBS.values(), 0) | {"health": profile.max_health}
    before = replace(profile, **unhurt)
    after, _paid = raised(before, stat, cost)
    step = joined([stat.label, f"{stat.bought(before)}→{stat.bought(after)}"], " ")
    return joined([step, changes(_figures(before, stat), _figures(after, stat))], ": ")
