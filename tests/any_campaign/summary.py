"""What a campaign holds, as the app reads it, with no ids. Stored fixtures are compared with this."""

from sheets.old_world.equipped import equipped_characters
from sheets.old_world.rules.entries import CHARACTERISTICS
from tests.support.random_characters import kit_of


def character_summary(character):
    kit = kit_of(character)
    both = {"name": character.name, "pennies": kit.coins.pennies, "things": sorted(each.key for each in kit.things)}
    if character.campaign.game == "la-rochelle":
        profile = character.sheet
        return both | {"unspent": character.points, "figures": [profile.health, profile.melee, profile.weapon]}
    finished = equipped_characters(character.campaign, [character]).values()
    figures = [[each.profile.wounds_left, *map(each.profile.value, CHARACTERISTICS)] for each in finished]
    return both | {"unspent": character.xp, "figures": figures}


def summary(campaign):
    return {
        "name": campaign.name,
        "characters": [character_summary(each) for each in campaign.characters.order_by("created")],
        "encounters": [
            [each.name, each.stage, each.steps.count(), [[one.label, *one.at] for one in each.fight.fighters]]
            for each in campaign.encounters.order_by("created")
        ],
        "log": campaign.log.count(),
        "notes": campaign.notes.count(),
    }
