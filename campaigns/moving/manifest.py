"""An archive's `campaign.json`."""

from typing import Annotated, Any, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import AfterValidator, AwareDatetime, BaseModel

from campaigns.moving.limits import MAX_PEOPLE, MAX_ROWS
from campaigns.rules.stored import STRICT

FORMAT = 1
MANIFEST = "campaign.json"
Count = Annotated[int, Interval(ge=0, le=MAX_ROWS)]


def _in_our_time(moment: AwareDatetime) -> AwareDatetime:
    if not 1970 <= moment.year < 9000:
        raise ValueError("the year must be from 1970 to 8999")
    return moment


Moment = Annotated[AwareDatetime, AfterValidator(_in_our_time)]


class Person(BaseModel):
    """Rows name him by his place in the list, from 0."""

    model_config = STRICT

    name: Annotated[str, Len(1, 150)]
    # None for one who has left, and is only an author or an owner.
    role: Literal["gm", "player", "spectator"] | None = None
    joined: Moment | None = None
    # The key of the last entry that he has read.
    read_up_to: str | None = None


class Manifest(BaseModel):
    model_config = STRICT

    format: Literal[1]
    kind: Literal["campaign"]
    id: str
    name: Annotated[str, Len(1, 80)]
    game: Literal["la-rochelle", "old-world"]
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
