from typing import Any

from common.phrases import Name, Text, joined, phrase
from economy.rules.money import CROWNS
from sheets import hooks
from sheets.fields import printed_fields
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.fields import FIELDS
from sheets.old_world.pages.options import by_name
from sheets.old_world.pages.party import Line
from sheets.old_world.pages.sheet import profiles_of, skill_rows
from sheets.old_world.rules import casting
from sheets.old_world.rules.characteristics import CHARACTERISTICS, MAIN, SHORT
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.copying import spent_in_all
from sheets.old_world.rules.criticals import BANDS
from sheets.old_world.rules.effects import LOCATIONS, ZONE_OF
from sheets.old_world.rules.entries import family
from sheets.old_world.rules.notation import spell_summary, talent_summary
from sheets.old_world.rules.profile import PACES, Profile
from sheets.old_world.rules.rolls import Sum
from sheets.old_world.rules.targets import can_try, characteristic_of
from sheets.print_parts import Tally, belongings, blank_tally, spare_lines, tally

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


def _vitals(standing: EquippedCharacter | None) -> list[Tally]:
    fields = (Tally(*each) for each in printed_fields(FIELDS, standing))
    return [*fields, Tally(phrase("XP"), standing.character.xp if standing else "")]


def blank(book: Compendium) -> dict[str, Any]:
    basic = [key for key in book.everything("skill") if book.skills[family(key)].basic]
    secondary = [SHORT["attacks"], SHORT["wounds"], *BONUSES, SHORT["movement"], SHORT["magic"], *POINTS]
    return belongings(CROWNS, None, KIT) | {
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


def _spells(standing: EquippedCharacter) -> list[tuple[Text, Text, Text]]:
    """Each with its chance by the number of dice."""
    body, caster = standing.hero.body, standing.caster
    counts = range(1, min(casting.MAX_DICE, casting.magic_of(body, caster)) + 1)
    return [
        (
            spell.label,
            joined([spell_summary(spell), _ingredient(spell.ingredient)], " · "),
            " / ".join(f"{casting.chance_to_cast(body, caster, spell, casting.Attempt(count=n))}%" for n in counts),
        )
        for spell in sorted(standing.profile.spells.values(), key=lambda spell: spell.casting_number)
    ]


def _ingredient(bonus: int) -> Text:
    return joined([Name("rule", "ingredient"), f"+{bonus}"], " ") if bonus else ""


def _learning(standing: EquippedCharacter) -> dict[str, Any]:
    profile, hero, book = standing.profile, standing.hero, standing.book
    known, talents = hero.known("skill"), by_name((key, book.label("talent", key)) for key in hero.known("talent"))
    untrained = [key for key in book.everything("skill") if key not in known and can_try(profile, key)]
    skills, spells = skill_rows(profile, known), _spells(standing)
    return {
        "skills": skills,
        "skill_lines": range(2 + (1 - len(skills)) % 3),
        "untrained": skill_rows(profile, untrained),
        "talents": [(label, talent_summary(book, book.talents[family(key)])) for key, label in talents],
        "talent_lines": range(2),
        "spells": spells,
        "spell_lines": range(1 if spells else 0),
        # Only where the second page has room for them.
        "jotting_lines": range(0 if len(spells) + len(talents) + len(standing.kit.things) > ROOMY else JOTTINGS),
    }


def _career(standing: EquippedCharacter) -> dict[str, Any]:
    hero, book = standing.hero, standing.book
    career = book.careers[hero.career]
    exits = [book.careers[key].label for key in career.exits if key != hero.career]
    return {
        "race": book.races[hero.race].label,
        "career": career.label,
        "history": joined((book.careers[stint.career].label for stint in hero.careers), " → "),
        "exits": joined([*exits, *(Name("careers", name) for name in career.beyond)]),
        "spent": spent_in_all(hero, book),
    }


def _workings(profile: Profile) -> list[tuple[Text, Sum]]:
    """Where armour, load or an injury makes a column of the profile not add up."""
    sums = {key: profile.sum(key) for key in CHARACTERISTICS}
    usual = {key: profile.starting(key).total + profile.hero.taken(key) for key in CHARACTERISTICS}
    return [(SHORT[key], each) for key, each in sums.items() if each.total != usual[key]]


def filled(standing: EquippedCharacter) -> dict[str, Any]:
    profile, burden, body = standing.profile, standing.burden, standing.hero.body
    columns = [column for four in profiles_of(profile) for column in four]
    strikes = [strike for hook in hooks.old_world_strikes for strike in hook(profile, burden)]
    return (
        belongings(CROWNS, standing.kit, KIT)
        | _learning(standing)
        | _career(standing)
        | {
            "alarms": Line(standing.character, profile).alarms,
            "profiles": [columns[:8], columns[8:]],
            "workings": _workings(profile),
            "wounds": tally(WOUNDS, profile.wounds_left, profile.value("wounds")),
            "vitals": _vitals(standing),
            "effects": [effect.label for effect in body.effects] + [each.label for each in body.conditions],
            "disorders": standing.hero.disorders,
            "locations": _locations({str(zone): points for zone, points in burden.armour.items()}),
            "paces": [
                *(Tally(pace, f"{yards} / {cells}") for pace, yards, cells in profile.speeds),
                Tally(MILES, profile.miles_an_hour),
            ],
            "strikes": strikes,
            "weapon_lines": spare_lines(len(strikes), WEAPONS, 1),
            "load": burden.load,
        }
    )
