"""How fast Old World's characters travel, with their animals and carts."""

from collections.abc import Iterable

from campaigns.models import Campaign
from economy.access import kits_and_pot
from economy.rules.load import rider_weight
from sheets.calendar.rules.journeys import Pace
from sheets.models import Character
from sheets.old_world.equipped import equipped_characters
from sheets.old_world.rules.travel import Traveller, party_paces


def paces(campaign: Campaign, characters: Iterable[Character]) -> list[Pace]:
    """The party's own animals and carts always go along."""
    going = equipped_characters(campaign, characters).values()
    travellers = [Traveller(each.character.name, each.profile, each.burden, rider_weight(each.kit)) for each in going]
    return party_paces(travellers, [*(each.kit for each in going), *kits_and_pot(campaign, ()).values()])
