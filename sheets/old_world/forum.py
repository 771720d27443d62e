from collections.abc import Iterator

from common.forum_posts import Block, Paragraph, Table, italic
from common.phrases import Text, joined, phrase, signed
from economy.old_world.rules.armour import LOCATIONS
from sheets.fields import posted_fields
from sheets.forum_parts import belongings, facts
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.fields import FIELDS
from sheets.old_world.pages.options import by_name
from sheets.old_world.pages.party import Line
from sheets.old_world.pages.sheet import Column, profiles_of, skill_rows


def _table(columns: list[Column]) -> Table:
    rows: list[tuple[Text, ...]] = [
        ("", *(each.short for each in columns)),
        (phrase("Starting"), *("" if each.starting is None else str(each.starting) for each in columns)),
        (phrase("Scheme"), *(signed(each.scheme) if each.scheme else "–" * bool(each.key) for each in columns)),
        (phrase("Taken"), *(signed(each.taken) if each.taken else "–" * bool(each.key) for each in columns)),
        (phrase("Current"), *(str(each.current) for each in columns)),
    ]
    return Table(tuple(rows))


def _vitals(standing: EquippedCharacter) -> Block:
    body = standing.hero.body
    return facts(
        *posted_fields(FIELDS, standing),
        (phrase("XP"), str(standing.character.xp)),
        (phrase("Body and mind"), joined([*(each.label for each in body.effects), standing.hero.disorders], "; ")),
        (phrase("Conditions until lifted"), joined((each.label for each in body.conditions), "; ")),
    )


def _learning(standing: EquippedCharacter) -> Block:
    hero, book, profile = standing.hero, standing.book, standing.profile
    skills = (
        joined([row.label, signed(row.mastery) if row.mastery else "", f"{row.target.chance}%"], " ")
        for row in skill_rows(profile, hero.known("skill"))
    )
    talents = by_name((key, book.label("talent", key)) for key in hero.known("talent"))
    return facts(
        (phrase("Skills"), joined(skills)),
        (phrase("Talents"), joined(label for _key, label in talents)),
        (phrase("Spells"), joined(f"{spell.label} ({spell.casting_number})" for spell in profile.spells.values())),
        (phrase("Careers"), joined((book.careers[stint.career].label for stint in hero.careers), " → ")),
    )


def post(standing: EquippedCharacter) -> Iterator[Block]:
    line, burden = Line(standing.character, standing.profile), standing.burden
    columns = [column for four in profiles_of(standing.profile) for column in four]
    yield Paragraph((italic(joined([line.who, *line.alarms], " · ")),))
    yield _table(columns[:8])
    yield _table(columns[8:])
    yield _vitals(standing)
    yield _learning(standing)
    yield facts(
        (phrase("In hand"), joined(burden.held)),
        (phrase("Armour"), joined(f"{label} {burden.armour[zone]}" for zone, label in LOCATIONS.items())),
        (phrase("Load"), f"{burden.load.weight} / {burden.load.limit}"),
    )
    yield belongings(standing.kit)
