"""What a game supplies to the economy, and the hooks by which the apps above take part in inventories."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from campaigns.archive.tables import RenderCheck, Table
from campaigns.hooks import TableMaker
from campaigns.imports.importers import Importer
from campaigns.models import Campaign, Member
from common.games import FOLDERS, game_object
from common.phrases import Text, phrase
from economy.models import Entry
from economy.rules.kit import Kit, Measures
from economy.rules.load import Bearer
from economy.rules.money import Coinage


class EconomyGame:
    """The base of each game's economy. It must set `coinage`, and by default has no price list and no load."""

    coinage: Coinage
    # The module with the game's own URL patterns, if it has any.
    urls = ""
    empty_inventory_text: Text = phrase("Nothing yet.")
    # By the kind in their address.
    importers: Mapping[str, Importer] = {}
    # By the name with which the rules reference asks for them.
    reference_tables: Mapping[str, TableMaker] = {}
    # An archive has the catalogues before the inventories, and the shops after them.
    catalogue_tables: Sequence[Table] = ()
    shop_tables: Sequence[Table] = ()

    def measures(self, campaign: Campaign) -> Measures:
        """Returns the goods, coins and rules of load by which the campaign's inventories are read."""
        return Measures({}, self.coinage)

    def armour_html(self, kit: Kit, context: dict[str, object]) -> str:
        """Renders the armour card of a character's inventory page."""
        return ""

    def goods_search_html(self, inventory_id: str) -> str:
        """Renders the part of the “Add a thing” dialog that picks from the price list."""
        return ""

    def reverse_trade(self, entry: Entry, measures: Measures) -> object:
        """Undoes what a ledger entry did to a shop's stock, and returns the `stored_lots` of the reversal."""
        return {}

    def render_checks(self, gm: Member) -> Iterable[RenderCheck]:
        """Lists the game's own pages that must render before an imported campaign is accepted."""
        return ()


def game_of(campaign: Campaign | str) -> EconomyGame:
    game: EconomyGame = game_object("economy", campaign if isinstance(campaign, str) else campaign.game)
    return game


def all_games() -> list[EconomyGame]:
    return [game_of(key) for key in FOLDERS]


def coinage_of(campaign: Campaign) -> Coinage:
    return game_of(campaign).coinage


def measures_of(campaign: Campaign) -> Measures:
    return game_of(campaign).measures(campaign)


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
