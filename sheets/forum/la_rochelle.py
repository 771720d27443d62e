from collections.abc import Iterator

from campaigns.models import Campaign
from campaigns.rules.forum import Block, Table
from campaigns.rules.phrases import Text, figure, joined, phrase
from economy.armoury import rack_of
from economy.holdings import kits_of
from economy.rules.la_rochelle.weapons import SHIELD
from sheets.fields import SheetField
from sheets.forum.parts import belongings, facts
from sheets.models import Character
from sheets.rules.la_rochelle.profile import STATES, Profile
from sheets.rules.la_rochelle.speed import foot_speed, riding_speed
from sheets.rules.la_rochelle.stats import STATS


def _vitals(character: Character, profile: Profile) -> Block:
    health = joined(
        [f"{figure(profile.health)}/{profile.max_health}", STATES[profile.state] if profile.health < 1 else ""]
    )
    horse = profile.standing_horse
    return facts(
        (phrase("Health"), health),
        (phrase("Speed on foot"), str(foot_speed(profile))),
        (phrase("Speed mounted"), str(riding_speed(profile, horse)) if horse else ""),
        (phrase("Points to spend"), str(character.points)),
    )


def kit_and_wounds(character: Character, profile: Profile) -> Iterator[tuple[Text, Text]]:
    rack = rack_of(character.campaign_id)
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
