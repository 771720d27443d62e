"""Old World's economy: crowns, a price list, shops, load and armour."""

from campaigns.models import Campaign
from economy.games import EconomyGame
from economy.price_list import price_list_of
from economy.rules.money import CROWNS
from economy.rules.things import Measures


class OldWorldEconomy(EconomyGame):
    coinage = CROWNS

    def measures(self, campaign: Campaign) -> Measures:
        return Measures(price_list_of(campaign.pk).goods, self.coinage, campaign.old_world_rules)


GAME = OldWorldEconomy()
