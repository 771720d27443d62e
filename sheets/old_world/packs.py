"""The food and water of those who live on their packs."""

from collections.abc import Iterable

from campaigns.models import Campaign
from economy.holdings import kits_of, pot_id_of
from economy.rules.kit import Kit
from sheets.models import Character
from sheets.rules.larder import Larder


class Packs:
    """The larder knows characters by their own ids, and the economy by their inventories'."""

    def __init__(self, campaign: Campaign, eaters: Iterable[Character]) -> None:
        self._inventories = {each.pk: each.inventory_id for each in eaters}
        self.larder = Larder()
        if self._inventories:
            pot = pot_id_of(campaign.pk)
            self._inventories[pot] = pot
            kits = kits_of(campaign, self._inventories.values())
            self.larder = Larder({key: kits[inventory] for key, inventory in self._inventories.items()}, pot)

    def depleted(self) -> dict[str, Kit]:
        """The kits that have been eaten from, by the id of their inventory."""
        return {self._inventories[key]: kit for key, kit in self.larder.depleted().items()}
