"""What must hold of a character who comes from a file or an archive, and what goes out with him."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaigns.archive.problems import require, within
from campaigns.models import Campaign, Member
from common.codec import Codec
from common.json_files import MISSING, unfit
from common.phrases import Text
from sheets.character_files.format import Entry
from sheets.models import Character, PointsEntry, XpEntry

MOST_XP = 10**7


def require_in_range(column: str, numbers: Iterable[int], least: int, most: int) -> None:
    with within(column):
        for number in numbers:
            require(least <= number <= most, unfit(number))


class CharacterFiles:
    """A game's part in moving characters. A subclass loads the campaign's catalogues, which a sheet may name."""

    # The catalogues whose entries a file can carry, by the name of their table.
    codecs: Mapping[str, Codec[Any]] = {}

    # Reads `Character.recovery`.
    recovery: Codec[Any] = Codec(dict[str, Any])

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def exported_sheet(self, character: Character) -> dict[str, Any]:
        """Returns the sheet without what ties it to a fight or to this campaign."""
        return dict(character.stored["value"])

    def exported_entries(self, character: Character, ledger: list[Any], goods: set[str]) -> Iterable[Entry]:
        """Lists the campaign's own entries that the sheet, its ledger and the goods in its kit need."""
        return ()

    def check_sheet(self, character: Character) -> None: ...

    def check_ledger_keys(self, row: Any) -> None: ...

    def ledger_entries_named(self, character: Character) -> Iterable[str]:
        """Lists the ids of the economy's ledger entries that a sheet refers to."""
        return ()

    def catalogue(self, table: str) -> Mapping[str, Any]:
        return {}

    def check_entry(self, entry: Entry, value: Any) -> None:
        """Checks an entry by itself."""

    def differs(self, theirs: Any, ours: Any) -> bool:
        return bool(theirs != ours)

    def save_entry(self, gm: Member, entry: Entry, value: Any, *, new: bool) -> None: ...

    def check_saved(self, table: str, key: str) -> None:
        """Checks what an entry names, once all the file's entries are in the campaign."""

    def render_catalogues(self) -> None:
        """Renders the pages that added entries could break."""

    def summary(self, character: Character) -> tuple[Text, list[tuple[Text, object]]]:
        """Returns a line about the character and his main figures, for the preview."""
        return "", []

    def check_character(self, character: Character, sheet_column: str = "stored") -> None:
        with within("name"):
            require(character.name.strip(), MISSING)
        with within(sheet_column):
            self.check_sheet(character)
        with within("recovery"):
            if character.recovery != {}:
                self.recovery.load(character.recovery)

    def check_ledger_row(self, row: XpEntry | PointsEntry) -> None:
        require_in_range("amount", [row.amount], -MOST_XP, MOST_XP)
        self.check_ledger_keys(row)
