"""The party that scripts/bench-clock lets time pass for."""

from campaigns.models import Game, User
from campaigns.services import campaigns
from common.ids import new_id
from economy.old_world.services.kits import Trapping, give_starting_kit
from economy.rules.money import Coins
from sheets.downtime import services
from sheets.la_rochelle.rules.profile import Horse, Profile
from sheets.models import Clock
from sheets.rules.clock import DAY, Regimen
from tests.support.factories import CharacterFactory
from tests.support.old_world.characters import made, set_body
from tests.support.people import Person


def wounded_party(game, size, years):
    """Gives a function that lets all the time pass, going on at each halt. Old World's party eats from its packs."""
    user = User.objects.create(username=new_id())
    gm, regimens = Person(member=campaigns.start_campaign(user, "Bench", game)), {}
    for _ in range(size):
        if game == Game.OLD_WORLD:
            character = made(gm)
            set_body(character, lost=9)
            give_starting_kit(gm.member, character.inventory_id, [Trapping("rations", 53 * years)], Coins())
            regimens[character.pk] = Regimen(food="packs")
        else:
            profile = Profile(health=5, max_health=10, horse=Horse(health=5))
            CharacterFactory(campaign=gm.member.campaign, owner=user, sheet=profile)

    def advance():
        services.advance(gm.member, years * 365 * DAY, regimens)
        while Clock.of(gm.member.campaign_id).halt:
            services.go_on(gm.member)

    return advance
