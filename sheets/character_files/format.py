"""A character as a file: format 1."""

import json
from typing import Annotated, Any, Final, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import BaseModel

from campaigns.archive.format import Moment
from common.codec import STRICT
from common.errors import Refusal
from common.json_files import check_format, object_in, text_of
from common.phrases import phrase
from sheets.fields import MAX_TEXT

FORMAT: Final = 1
MAX_MEGABYTES = 2
MAX_LEDGER = 5000
MAX_ENTRIES = 300

Text = Annotated[str, MaxLen(MAX_TEXT)]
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
    biography: Text = ""
    notes: Text = ""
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
