"""An archive's limits, its `campaign.json`, and its ids, which are numbered in the file and made anew on import."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import AfterValidator, AwareDatetime, BaseModel
from pydantic_core import PydanticKnownError

from common import ids
from common.codec import STRICT
from common.games import FOLDERS

MAX_MEGABYTES = 500
MAX_UNPACKED_MEGABYTES = 1000
# The limit in the terminal, where the file is the host's own.
HOSTS_MEGABYTES = 100_000
MAX_FILES = 5000
MAX_ROWS = 500_000
MAX_ROW_MEGABYTES = 4
MAX_PEOPLE = 500
MAX_TEXT = 20_000
# Reading stops at this many.
MAX_PROBLEMS = 20


# Ids are numbered on export and made anew on import, so a copy can stand beside its original, and a file cannot name
# an existing row. Both steps keep the ids' order, so exporting an import gives the same file.
_NUMBERED = r"id-\d{8}"
_GOING = re.compile(rf"{_NUMBERED}|\b[a-z0-9]{{{ids.LENGTH}}}\b")
_COMING = re.compile(_NUMBERED)


def numbered(number: int) -> str:
    return f"id-{number:08}"


class ExportIds:
    def __init__(self, known: Iterable[str]) -> None:
        self.names = {old: numbered(number) for number, old in enumerate(sorted(set(known)))}

    def __call__(self, json_text: str) -> str:
        """Replaces ids with numbered ones. A user's text that looks like one is escaped, so it comes back as it was."""
        return _GOING.sub(lambda found: self.names.get(found[0]) or found[0].replace("-", r"\u002d"), json_text)


class ImportIds:
    def __init__(self, count: int) -> None:
        self.fresh = {numbered(number): new for number, new in enumerate(sorted(ids.new_ids(count)))}
        self.names = {new: name for name, new in self.fresh.items()}

    def __call__(self, json_text: str) -> str:
        return _COMING.sub(lambda found: self.fresh.get(found[0], found[0]), json_text)


FORMAT = 1
MANIFEST = "campaign.json"
Count = Annotated[int, Interval(ge=0, le=MAX_ROWS)]


def _in_our_time(moment: AwareDatetime) -> AwareDatetime:
    if not 1970 <= moment.year < 9000:
        raise ValueError("the year must be from 1970 to 8999")
    return moment


def _registered(game: str) -> str:
    if game not in FOLDERS:
        raise PydanticKnownError("literal_error", {"expected": " or ".join(map(repr, FOLDERS))})
    return game


Moment = Annotated[AwareDatetime, AfterValidator(_in_our_time)]
GameKey = Annotated[str, AfterValidator(_registered)]


class Person(BaseModel):
    """Somebody whom the archive names. Rows refer to a person by position in the list, from 0."""

    model_config = STRICT

    name: Annotated[str, Len(1, 150)]
    # None for one who has left, and is only an author or an owner.
    role: Literal["gm", "player", "spectator"] | None = None
    joined: Moment | None = None
    # The key of the last entry that this person has read.
    read_up_to: str | None = None


class Manifest(BaseModel):
    model_config = STRICT

    format: Literal[1]
    kind: Literal["campaign"]
    id: str
    name: Annotated[str, Len(1, 80)]
    game: GameKey
    rules: dict[str, Any]
    archived: bool
    created: Moment
    # False for a player's copy.
    whole: bool
    exported_by: Count
    people: Annotated[list[Person], MaxLen(MAX_PEOPLE)]
    # How many ids there are, and how many rows in each table.
    ids: Count
    rows: dict[str, Count]
