"""What both games' sheets have in common, as parts of a forum post."""

from collections.abc import Iterable, Iterator

from common.forum_posts import Block, Inline, Paragraph, Spoiler, bold, paragraph
from common.phrases import Text, joined, phrase
from economy.rules.kit import Kit
from economy.rules.things import SPOTS, Thing
from sheets.models import Character


def facts(*named: tuple[Text, Text]) -> Paragraph:
    """One a line. Those that are empty are left out."""
    lines: Iterable[list[Inline]] = ([bold(name, ":"), " ", value] for name, value in named if str(value))
    return paragraph(lines)


def _with_contents(kit: Kit, thing: Thing) -> Text:
    inside = joined(_with_contents(kit, each) for each in kit.at(thing.id))
    return joined([kit.measures.counted(thing), f"({inside})" if inside else ""], " ")


def belongings(kit: Kit) -> Paragraph:
    things = joined(_with_contents(kit, thing) for thing in kit.at(*SPOTS) if not thing.coin)
    money = kit.measures.coinage.coins(kit.coins) if kit.coins.pennies else ""
    return facts((phrase("Belongings"), things), (phrase("Money"), money))


def story(character: Character, *, with_notes: bool) -> Iterator[Block]:
    if character.biography:
        yield Spoiler(phrase("Biography"), (Paragraph((character.biography,)),))
    if character.notes and with_notes:
        yield Spoiler(phrase("Private notes"), (Paragraph((character.notes,)),))
