"""What encounters put into the log."""

from dataclasses import dataclass

from combat.rules.games import AnyEngine
from common.codec import Codec
from common.log_lines import Line, Story
from common.phrases import Text, phrase


@dataclass(frozen=True)
class Headline:
    name: str
    over: bool


HEADLINES = Codec[Headline](Headline)


def narrate(data: object, engine: AnyEngine) -> Story:
    return engine.story(engine.events.load(data))


def gist(data: object, engine: AnyEngine) -> Text:
    told = narrate(data, engine)
    return told.summary or (told.lines[0].text if told.lines else "")


def narrate_undo(data: object, engine: AnyEngine) -> Story:
    return Story((Line(phrase("Undone: {what}", what=gist(data, engine)), "gm"),))


def narrate_headline(data: object) -> Story:
    headline = HEADLINES.load(data)
    text = (
        phrase("“{name}” is over.", name=headline.name)
        if headline.over
        else phrase("“{name}” begins.", name=headline.name)
    )
    return Story((Line(text, "turn"),))
