"""What a database holds, as the app reads it. The released code gave `released-1/values.json` this way."""

import hashlib

from campaigns.models import Campaign, Game, NotePicture
from combat.models import Encounter
from economy.access import kits_of
from sheets.models import Character
from sheets.old_world.equipped import equipped_character
from sheets.old_world.rules.entries import CHARACTERISTICS


def _character(character):
    kit = kits_of(character.campaign, [character.inventory_id])[character.inventory_id]
    both = {"owner": character.owner.username, "pennies": kit.coins.pennies, "things": len(kit.things)}
    if character.campaign.game != Game.OLD_WORLD:
        profile = character.sheet
        return both | {"points": character.points, "figures": [profile.health, profile.melee, profile.weapon]}
    profile = equipped_character(character.campaign, character).profile
    figures = [profile.value(key) for key in CHARACTERISTICS]
    return both | {"xp": character.xp, "wounds": profile.wounds_left, "figures": " ".join(map(str, figures))}


def values():
    return {
        "campaigns": {each.name: [each.game, each.members.count()] for each in Campaign.objects.all()},
        "characters": {each.name: _character(each) for each in Character.objects.all()},
        "steps": {each.name: each.steps.count() for each in Encounter.objects.all()},
        "pictures": [hashlib.sha256(each.webp).hexdigest() for each in NotePicture.objects.order_by("pk")],
    }
