"""What both games' sheets share when they are printed, posted on a forum or downloaded."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import Http404

from campaigns.imports.importers import Spreadsheet
from campaigns.models import Member
from common.forum_posts import Block, Inline, Paragraph, Spoiler, bold, paragraph
from common.phrases import Name, Text, joined, phrase
from economy.pages.inventory import Row, groups_of
from economy.rules.kit import SPOTS, Kit, Thing
from economy.rules.money import WORTH, Coinage
from sheets.access import controls
from sheets.models import Character, PointsEntry, XpEntry

# Beyond this a row of boxes is no use to a pencil, and the figure stands alone.
MOST_BOXES = 40


@dataclass(frozen=True)
class Tally:
    """A figure that changes in play. `boxes` are true where they are crossed off."""

    label: Text
    value: object = ""
    boxes: tuple[bool, ...] = ()


def tally(label: Text, left: float, most: int) -> Tally:
    boxes = tuple(box >= left for box in range(most)) if most <= MOST_BOXES else ()
    return Tally(label, f"{left:g}/{most}", boxes)


def blank_tally(label: Text, most: int) -> Tally:
    return Tally(label, boxes=(False,) * most)


def spare_lines(used: int, least: int, spare: int = 2) -> range:
    """Ruled lines to fill a list up to `least`, and always some to write on."""
    return range(max(spare, least - used))


@dataclass(frozen=True)
class Entry:
    depth: int
    label: Text
    about: Text
    weight: float | None


def _entries(kit: Kit, rows: list[Row], depth: int = 0) -> Iterator[Entry]:
    for row in rows:
        thing = row.thing
        # A plain weapon that he carries has its figures in the table of weapons.
        listed = kit.goods(thing).weapon and thing in kit.carried and not thing.name and thing.value is None
        notes = [thing.note if listed else row.about, row.tag, row.damage, row.gauge.text if row.gauge else ""]
        yield Entry(depth, kit.measures.counted(thing), joined(notes, " · "), row.weight)
        yield from _entries(kit, row.rows, depth + 1)


def printed_belongings(coinage: Coinage, kit: Kit | None, lines: int) -> dict[str, Any]:
    groups = [(group.title, list(_entries(kit, group.rows))) for group in groups_of(kit)] if kit else []
    return {
        "kit": groups,
        "kit_lines": spare_lines(sum(1 + len(entries) for _title, entries in groups), lines, 3),
        "purse": [Tally(coinage.name(coin), kit.coins[coin] if kit else "") for coin in WORTH],
    }


def facts(*named: tuple[Text, Text]) -> Paragraph:
    """One a line. Those that are empty are left out."""
    lines: Iterable[list[Inline]] = ([bold(name, ":"), " ", value] for name, value in named if str(value))
    return paragraph(lines)


def _with_contents(kit: Kit, thing: Thing) -> Text:
    inside = joined(_with_contents(kit, each) for each in kit.at(thing.id))
    return joined([kit.measures.counted(thing), f"({inside})" if inside else ""], " ")


def posted_belongings(kit: Kit) -> Paragraph:
    things = joined(_with_contents(kit, thing) for thing in kit.at(*SPOTS) if not thing.coin)
    money = kit.measures.coinage.coins(kit.coins) if kit.coins.pennies else ""
    return facts((phrase("Belongings"), things), (phrase("Money"), money))


def story(character: Character, *, with_notes: bool) -> Iterator[Block]:
    if character.biography:
        yield Spoiler(phrase("Biography"), (Paragraph((character.biography,)),))
    if character.notes and with_notes:
        yield Spoiler(phrase("Private notes"), (Paragraph((character.notes,)),))


def ledger_spreadsheet(
    title: Text, member: Member, owner: str, model: Any, label: Callable[[Any], Text]
) -> Spreadsheet:
    """Lists the rows oldest first. A deleted character's are only for those who can bring him back."""
    characters = member.campaign.characters.defer("biography", "notes")
    names = {
        each.pk: each.name
        for each in (characters.filter(pk=owner) if owner else characters)
        if each.status != Character.Status.DELETED or controls(member, each)
    }
    if owner and not names:
        raise Http404

    def rows(entries: Iterable[PointsEntry | XpEntry]) -> Iterator[Sequence[object]]:
        yield [
            Name("heading", "Time, UTC"),
            Name("heading", "Whose"),
            Name("heading", "What for"),
            Name("heading", "Change"),
            Name("heading", "Balance"),
        ]
        balances = dict.fromkeys(names, 0)
        for entry in entries:
            balances[entry.character_id] += entry.amount
            yield [entry.created, names[entry.character_id], label(entry), entry.amount, balances[entry.character_id]]

    return Spreadsheet(title, rows(model.objects.filter(character__in=names).order_by("id")), names.get(owner, ""))
