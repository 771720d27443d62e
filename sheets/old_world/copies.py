"""An Old World sheet on paper, and as a post for a forum."""

from collections.abc import Iterator
from typing import Any

from campaigns.models import Game
from common.forum_posts import Block, Paragraph, Table, italic
from common.phrases import Name, Text, joined, phrase, signed
from economy.rules.goods import LOCATIONS as ZONES
from economy.rules.money import CROWNS
from sheets import hooks
from sheets.copies import Tally, blank_tally, facts, posted_belongings, printed_belongings, spare_lines, tally
from sheets.fields import posted_fields, printed_fields
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.fields import FIELDS
from sheets.old_world.pages.compendium import by_name
from sheets.old_world.pages.party import Line
from sheets.old_world.pages.sheet import Column, profiles_of, skill_rows
from sheets.old_world.rules import casting
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.copying import spent_in_all
from sheets.old_world.rules.effects import BANDS, LOCATIONS, ZONE_OF
from sheets.old_world.rules.entries import CHARACTERISTICS, MAIN, SHORT, family
from sheets.old_world.rules.notation import spell_summary, talent_summary
from sheets.old_world.rules.profile import PACES, Profile, can_try, characteristic_of
from sheets.old_world.rules.rolls import Sum

WOUNDS = Name("characteristic", "Wounds")
BLANK_WOUNDS = 18
BONUSES = (Name("characteristic", "SB"), Name("characteristic", "TB"))
POINTS = (Name("characteristic", "IP"), Name("characteristic", "FP"))
MILES = phrase("Miles an hour")
# How many lines each list has on a blank sheet.
WEAPONS, SKILLS, TALENTS, SPELLS, KIT, JOTTINGS = 5, 16, 12, 4, 33, 8
ROOMY = 40


def _locations(armour: dict[str, int]) -> list[tuple[Text, str, object]]:
    lowest = [1, *(highest + 1 for highest in BANDS.values())]
    return [
        (LOCATIONS[location], f"{low:02}–{high % 100:02}", armour.get(ZONE_OF[location], ""))
        for low, (location, high) in zip(lowest, BANDS.items(), strict=False)
    ]


def _vitals(equipped: EquippedCharacter | None) -> list[Tally]:
    fields = (Tally(*each) for each in printed_fields(FIELDS, equipped))
    return [*fields, Tally(phrase("XP"), equipped.character.xp if equipped else "")]


def blank(book: Compendium) -> dict[str, Any]:
    basic = [key for key in book.everything("skill") if book.skills[family(key)].basic]
    secondary = [SHORT["attacks"], SHORT["wounds"], *BONUSES, SHORT["movement"], SHORT["magic"], *POINTS]
    return printed_belongings(CROWNS, None, KIT) | {
        "profiles": [[{"short": short} for short in half] for half in ([SHORT[key] for key in MAIN], secondary)],
        "wounds": blank_tally(WOUNDS, BLANK_WOUNDS),
        "vitals": _vitals(None),
        "locations": _locations({}),
        "paces": [*map(Tally, PACES), Tally(MILES)],
        "weapon_lines": range(WEAPONS),
        "skills": [
            {"label": label, "on": SHORT[characteristic_of(book, key)]}
            for key, label in by_name((key, book.label("skill", key)) for key in basic)
        ],
        "skill_lines": range(SKILLS),
        "talent_lines": range(TALENTS),
        "spell_lines": range(SPELLS),
        "jotting_lines": range(JOTTINGS),
    }


def _spells(equipped: EquippedCharacter) -> list[tuple[Text, Text, Text]]:
    """Each with its chance by the number of dice."""
    body, caster = equipped.sheet.body, equipped.caster
    counts = range(1, min(casting.MAX_DICE, casting.magic_of(body, caster)) + 1)
    return [
        (
            spell.label,
            joined([spell_summary(spell), _ingredient(spell.ingredient)], " · "),
            " / ".join(f"{casting.chance_to_cast(body, caster, spell, casting.Attempt(count=n))}%" for n in counts),
        )
        for spell in sorted(equipped.profile.spells.values(), key=lambda spell: spell.casting_number)
    ]


def _ingredient(bonus: int) -> Text:
    return joined([Name("rule", "ingredient"), f"+{bonus}"], " ") if bonus else ""


def _learning(equipped: EquippedCharacter) -> dict[str, Any]:
    profile, sheet, book = equipped.profile, equipped.sheet, equipped.book
    known, talents = sheet.known("skill"), by_name((key, book.label("talent", key)) for key in sheet.known("talent"))
    untrained = [key for key in book.everything("skill") if key not in known and can_try(profile, key)]
    skills, spells = skill_rows(profile, known), _spells(equipped)
    return {
        "skills": skills,
        "skill_lines": range(2 + (1 - len(skills)) % 3),
        "untrained": skill_rows(profile, untrained),
        "talents": [(label, talent_summary(book, book.talents[family(key)])) for key, label in talents],
        "talent_lines": range(2),
        "spells": spells,
        "spell_lines": range(1 if spells else 0),
        # Only where the second page has room for them.
        "jotting_lines": range(0 if len(spells) + len(talents) + len(equipped.kit.things) > ROOMY else JOTTINGS),
    }


def _career(equipped: EquippedCharacter) -> dict[str, Any]:
    sheet, book = equipped.sheet, equipped.book
    career = book.careers[sheet.career]
    exits = [book.careers[key].label for key in career.exits if key != sheet.career]
    return {
        "race": book.races[sheet.race].label,
        "career": career.label,
        "history": joined((book.careers[stint.career].label for stint in sheet.careers), " → "),
        "exits": joined([*exits, *(Name("careers", name) for name in career.beyond)]),
        "spent": spent_in_all(sheet, book),
    }


def _workings(profile: Profile) -> list[tuple[Text, Sum]]:
    """Where armour, load or an injury makes a column of the profile not add up."""
    sums = {key: profile.sum(key) for key in CHARACTERISTICS}
    usual = {key: profile.starting(key).total + profile.sheet.taken(key) for key in CHARACTERISTICS}
    return [(SHORT[key], each) for key, each in sums.items() if each.total != usual[key]]


def filled(equipped: EquippedCharacter) -> dict[str, Any]:
    profile, burden, body = equipped.profile, equipped.burden, equipped.sheet.body
    columns = [column for four in profiles_of(profile) for column in four]
    strikes = hooks.printed_attacks(Game.OLD_WORLD, profile, burden)
    return (
        printed_belongings(CROWNS, equipped.kit, KIT)
        | _learning(equipped)
        | _career(equipped)
        | {
            "alarms": Line(equipped.character, profile).alarms,
            "profiles": [columns[:8], columns[8:]],
            "workings": _workings(profile),
            "wounds": tally(WOUNDS, profile.wounds_left, profile.value("wounds")),
            "vitals": _vitals(equipped),
            "effects": [effect.label for effect in body.effects],
            "disorders": equipped.sheet.disorders,
            "locations": _locations({str(zone): points for zone, points in equipped.armour.items()}),
            "paces": [
                *(Tally(pace, f"{yards} / {cells}") for pace, yards, cells in profile.speeds),
                Tally(MILES, profile.miles_an_hour),
            ],
            "strikes": strikes,
            "weapon_lines": spare_lines(len(strikes), WEAPONS, 1),
            "load": burden.load,
        }
    )


def _table(columns: list[Column]) -> Table:
    rows: list[tuple[Text, ...]] = [
        ("", *(each.short for each in columns)),
        (phrase("Starting"), *("" if each.starting is None else str(each.starting) for each in columns)),
        (phrase("Scheme"), *(signed(each.scheme) if each.scheme else "–" * bool(each.key) for each in columns)),
        (phrase("Taken"), *(signed(each.taken) if each.taken else "–" * bool(each.key) for each in columns)),
        (phrase("Current"), *(str(each.current) for each in columns)),
    ]
    return Table(tuple(rows))


def _posted_vitals(equipped: EquippedCharacter) -> Block:
    body = equipped.sheet.body
    return facts(
        *posted_fields(FIELDS, equipped),
        (phrase("XP"), str(equipped.character.xp)),
        (phrase("Body and mind"), joined([*(each.label for each in body.effects), equipped.sheet.disorders], "; ")),
    )


def _posted_learning(equipped: EquippedCharacter) -> Block:
    sheet, book, profile = equipped.sheet, equipped.book, equipped.profile
    skills = (
        joined([row.label, signed(row.mastery) if row.mastery else "", f"{row.target.chance}%"], " ")
        for row in skill_rows(profile, sheet.known("skill"))
    )
    talents = by_name((key, book.label("talent", key)) for key in sheet.known("talent"))
    return facts(
        (phrase("Skills"), joined(skills)),
        (phrase("Talents"), joined(label for _key, label in talents)),
        (phrase("Spells"), joined(f"{spell.label} ({spell.casting_number})" for spell in profile.spells.values())),
        (phrase("Careers"), joined((book.careers[stint.career].label for stint in sheet.careers), " → ")),
    )


def post(equipped: EquippedCharacter) -> Iterator[Block]:
    line, burden = Line(equipped.character, equipped.profile), equipped.burden
    columns = [column for four in profiles_of(equipped.profile) for column in four]
    yield Paragraph((italic(joined([line.who, *line.alarms], " · ")),))
    yield _table(columns[:8])
    yield _table(columns[8:])
    yield _posted_vitals(equipped)
    yield _posted_learning(equipped)
    yield facts(
        (phrase("In hand"), joined(burden.held)),
        (phrase("Armour"), joined(f"{label} {equipped.armour[zone]}" for zone, label in ZONES.items())),
        (phrase("Load"), f"{burden.load.weight} / {burden.load.limit}"),
    )
    yield posted_belongings(equipped.kit)
