"""How this app reaches the ones above it."""

from collections.abc import Collection, Mapping

from campaigns.models import Member
from economy.models import Entry
from economy.rules.load import Bearer


class InventoryHooks:
    """An app's extension inherits this to take part in inventories."""

    def bearers(self, inventory_ids: Collection[str]) -> Mapping[str, Bearer]:
        """Returns who carries each of the inventories that the app knows, in a fixed number of queries."""
        return {}

    def inventory_heading(self, member: Member, inventory_id: str) -> str:
        """Renders the head of an inventory's page, with its <h1>."""
        return ""

    def on_inventories_changed(self, member: Member, inventory_ids: Collection[str]) -> None:
        """Runs inside the transaction that changed them."""

    def check_reinstatement(self, entry: Entry) -> None:
        """Raises a refusal if the reversal of this ledger entry cannot itself be reversed."""
