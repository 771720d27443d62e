"""Log entries about one sheet: a roll, an award, a change by hand, a pasted character or a lifted condition."""

from dataclasses import dataclass
from typing import Literal

from campaigns.models import LogEntry, Member
from campaigns.services.log import record
from common.codec import Codec
from common.log_lines import Line, Story
from common.phrases import phrase
from sheets.models import SheetNews

KIND = "sheet"


@dataclass(frozen=True)
class Lifted:
    kind: Literal["lifted"]
    name: str
    condition: str

    @property
    def lines(self) -> list[Line]:
        return [Line(phrase("{who}, at an end: {effect}.", who=self.name, effect=self.condition), "gm")]


News = SheetNews | Lifted
NEWS = Codec[News](News)


def tell(member: Member, news: News, *, scene: str = "", secret: bool = False) -> LogEntry:
    return record(member, KIND, NEWS.dump(news), scene=scene, secret=secret)


def narrate(data: object) -> Story:
    return Story(tuple(NEWS.load(data).lines))
