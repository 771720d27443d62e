from collections.abc import Callable, Collection

from campaigns.models import Member
from common.phrases import Text
from economy.old_world.rules.burden import Burden
from sheets.la_rochelle.rules.profile import Profile
from sheets.la_rochelle.rules.rolls import Odds
from sheets.la_rochelle.rules.wounds import Zone
from sheets.old_world.rules.profile import Profile as OldWorldProfile
from sheets.rules.figures import Figures, Strike


class SheetHooks:
    """An app's extension inherits this to hear of changes to sheets."""

    def on_sheets_changed(self, member: Member, character_ids: Collection[str]) -> None:
        """Runs inside the transaction that changed them."""


# A character's figures in a fight, such as the chance of a lunge, for telling what a purchase would change.
la_rochelle_figures: list[Callable[[Profile], Figures]] = []
old_world_figures: list[Callable[[OldWorldProfile, Burden], Figures]] = []

# The same for a printed sheet: each kind of test by its zone, and each way of using each weapon.
la_rochelle_aims: list[Callable[[Profile], dict[Text, dict[Zone, Odds]]]] = []
old_world_strikes: list[Callable[[OldWorldProfile, Burden], list[Strike]]] = []
