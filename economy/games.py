"""What a game supplies to the economy."""

from campaigns.models import Campaign
from common.games import game_object
from economy.rules.money import Coinage
from economy.rules.things import Measures


class EconomyGame:
    """A game must name its `coinage`. With the defaults it has no price list, and nothing is weighed."""

    coinage: Coinage

    def measures(self, campaign: Campaign) -> Measures:
        """Return the goods, coins and rules of load by which the campaign's inventories are read."""
        return Measures({}, self.coinage)


def game_of(campaign: Campaign | str) -> EconomyGame:
    game: EconomyGame = game_object("economy", campaign if isinstance(campaign, str) else campaign.game)
    return game
