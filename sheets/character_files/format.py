"""A character as a file, and what must hold of one who comes from a file or an archive."""

import json
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import BaseModel

from campaigns.archive.format import Moment, require, within
from campaigns.models import Campaign, Member
from common.codec import STRICT, Codec
from common.errors import Refusal
from common.json_files import MISSING, check_format, object_in, text_of, unfit
from common.phrases import Text, phrase
from sheets.fields import MAX_TEXT
from sheets.models import Character, PointsEntry, XpEntry

FORMAT: Final = 1
MAX_MEGABYTES = 2
MAX_LEDGER = 5000
MAX_ENTRIES = 300

LongText = Annotated[str, MaxLen(MAX_TEXT)]
Small = Annotated[int, Interval(ge=0, le=30_000)]


class Row(BaseModel):
    """Of the ledger of points, with `stat`, `value` and `health_kept`, or of XP, with `what`, `key` and `level`."""

    model_config = STRICT

    kind: str
    amount: int
    reason: Annotated[str, MaxLen(200)] = ""
    stat: str = ""
    value: Small = 0
    health_kept: bool = False
    what: str = ""
    key: str = ""
    level: Small = 0
    created: Moment


class Entry(BaseModel):
    """Something of his campaign's own, or its version of what the app ships."""

    model_config = STRICT

    table: str
    key: Annotated[str, Len(1, 60)]
    offered: bool = True
    value: dict[str, Any]


class CharacterFile(BaseModel):
    model_config = STRICT

    format: Literal[1]
    kind: Literal["character"]
    game: str
    name: Annotated[str, Len(1, 60)]
    # A picture, in Base64.
    portrait: str = ""
    biography: LongText = ""
    notes: LongText = ""
    fights: Small = 0
    # The balances, for a reader's sake. Those that are given must agree with `ledger` and `kit`.
    unspent: int | None = None
    pennies: int | None = None
    sheet: dict[str, Any]
    recovery: dict[str, Any] | None = None
    kit: dict[str, Any] = {}
    ledger: Annotated[list[Row], MaxLen(MAX_LEDGER)] = []
    entries: Annotated[list[Entry], MaxLen(MAX_ENTRIES)] = []

    @property
    def text(self) -> str:
        return self.model_dump_json(exclude_defaults=True, indent=1) + "\n"


def read(raw: bytes) -> CharacterFile:
    if raw.startswith(b"PK\x03\x04"):
        raise Refusal(phrase("This is a ZIP file. A campaign’s archive is imported from the home page."))
    if len(raw) > MAX_MEGABYTES * 2**20:
        raise Refusal(phrase("A character’s file can be at most {limit} MB.", limit=MAX_MEGABYTES))
    data = object_in(text_of(raw))
    check_format(data, FORMAT)
    if data.get("kind") != "character":
        raise Refusal(phrase("This is not a character’s file. Those come from “Download” on a sheet."))
    return CharacterFile.model_validate_json(json.dumps(data))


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

    def upgrade(self, character: Character) -> None:
        """Moves into the saved kit what an older sheet kept itself. The caller saves the character."""

    def check_ledger_keys(self, row: Any) -> None: ...

    def ledger_entries_named(self, character: Character) -> Iterable[str]:
        """Lists the ids of the economy's ledger entries that a sheet refers to."""
        return ()

    def catalogue(self, table: str) -> Mapping[str, Any]:
        return {}

    def check_entry(self, entry: Entry, value: Any) -> None:
        """Checks an entry by itself."""

    def can_stand_for(self, ours: Any, theirs: Any) -> bool:
        """Says whether the campaign's entry can be used for the file's entry of the same name."""
        return True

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
