from collections.abc import Iterator

from campaigns.models import Campaign
from common.forum_posts import Block, Table
from common.phrases import Text, figure, joined, phrase
from economy.holdings import kits_of
from economy.la_rochelle.rules.weapons import SHIELD
from economy.la_rochelle.weapons import weapon_list_of
from sheets.forum_parts import belongings, facts
from sheets.la_rochelle.fields import SheetField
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


def kit_and_wounds(character: Character, profile: Profile) -> Iterator[tuple[Text, Text]]:
    rack = weapon_list_of(character.campaign_id)
    names = ["weapon", "off_hand", "spare", "armour", "horse", "weapon_arm_wounds", "off_arm_wounds", "leg_wounds"]
    for name in (each for each in names if getattr(profile, each)):
        field = SheetField(name, character, profile, rack)
        yield field.label, str(field.shown)
        if name == "horse" or getattr(profile, name) == SHIELD:
            state = SheetField("horse_health" if name == "horse" else "shield", character, profile, rack)
            yield state.label, state.text


def sheet(campaign: Campaign, character: Character) -> Iterator[Block]:
    profile = character.profile
    yield _vitals(character, profile)
    yield Table(
        tuple((each.label, str(each.bought(profile)), f"{each.odds(profile).chance}%") for each in STATS.values())
    )
    yield facts(*kit_and_wounds(character, profile))
    yield belongings(kits_of(campaign, [character.inventory_id])[character.inventory_id])
