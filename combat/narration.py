"""What encounters put into the log."""

from dataclasses import dataclass

from campaigns.rules.lines import Line, Story
from campaigns.rules.phrases import Text, phrase
from campaigns.rules.stored import Codec
from combat.rules.la_rochelle.events import Event
from combat.rules.la_rochelle.narration import story

FIGHT_NEWS = "fight"
UNDO = "undo"
HEADLINE = "headline"


@dataclass(frozen=True)
class Headline:
    name: str
    over: bool


EVENTS = Codec[list[Event]](list[Event])
HEADLINES = Codec[Headline](Headline)


def narrate(data: object) -> Story:
    return story(EVENTS.load(data))


def gist(data: object) -> Text:
    told = narrate(data)
    return told.summary or (told.lines[0].text if told.lines else "")


def narrate_undo(data: object) -> Story:
    return Story((Line(phrase("Undone: {what}", what=gist(data)), "gm"),))


def narrate_headline(data: object) -> Story:
    headline = HEADLINES.load(data)
    text = (
        phrase("“{name}” is over.", name=headline.name)
        if headline.over
        else phrase("“{name}” begins.", name=headline.name)
    )
    return Story((Line(text, "turn"),))
