from collections.abc import Iterator

from campaigns.models import Campaign
from common.forum_posts import Block, Table
from common.phrases import figure, joined, phrase
from economy.holdings import kits_of
from sheets.fields import posted_fields
from sheets.forum_parts import belongings, facts
from sheets.la_rochelle.fields import FIELDS, Sheet
from sheets.la_rochelle.rules.profile import STATES, Profile, foot_speed, riding_speed
from sheets.la_rochelle.rules.stats import STATS
from sheets.models import Character


def _vitals(character: Character, profile: Profile) -> Block:
    health = joined(
        [f"{figure(profile.health)}/{profile.max_health}", STATES[profile.state] if profile.health < 1 else ""]
    )
    horse = profile.standing_horse
    return facts(
        (phrase("Health"), health),
        (phrase("Conditions until lifted"), joined((each.label for each in profile.conditions), "; ")),
        (phrase("Speed on foot"), str(foot_speed(profile))),
        (phrase("Speed mounted"), str(riding_speed(profile, horse)) if horse else ""),
        (phrase("Points to spend"), str(character.points)),
    )


def post(campaign: Campaign, character: Character) -> Iterator[Block]:
    profile = character.profile
    yield _vitals(character, profile)
    yield Table(
        tuple((each.label, str(each.bought(profile)), f"{each.odds(profile).chance}%") for each in STATS.values())
    )
    yield facts(*posted_fields(FIELDS, Sheet.of(character)))
    yield belongings(kits_of(campaign, [character.inventory_id])[character.inventory_id])
