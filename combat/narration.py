"""What encounters put into the log."""

from dataclasses import dataclass

from combat.engines import LA_ROCHELLE, AnyEngine
from common.codec import Codec
from common.log_lines import Line, Story
from common.phrases import Text, phrase

FIGHT_NEWS = LA_ROCHELLE.news
UNDO = LA_ROCHELLE.undoing


@dataclass(frozen=True)
class Headline:
    name: str
    over: bool


EVENTS = LA_ROCHELLE.events
HEADLINES = Codec[Headline](Headline)


def narrate(data: object, rulebook: AnyEngine = LA_ROCHELLE) -> Story:
    return rulebook.story(rulebook.events.load(data))


def gist(data: object, rulebook: AnyEngine = LA_ROCHELLE) -> Text:
    told = narrate(data, rulebook)
    return told.summary or (told.lines[0].text if told.lines else "")


def narrate_undo(data: object, rulebook: AnyEngine = LA_ROCHELLE) -> Story:
    return Story((Line(phrase("Undone: {what}", what=gist(data, rulebook)), "gm"),))


def narrate_headline(data: object) -> Story:
    headline = HEADLINES.load(data)
    text = (
        phrase("“{name}” is over.", name=headline.name)
        if headline.over
        else phrase("“{name}” begins.", name=headline.name)
    )
    return Story((Line(text, "turn"),))
