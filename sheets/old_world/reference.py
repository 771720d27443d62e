"""The tables of Old World's sheets in the rules reference."""

from collections.abc import Callable
from functools import partial

from common.phrases import Text, joined, phrase, signed
from common.reference_tables import ReferenceTable, Row, bands
from sheets.old_world.pages.compendium import summary
from sheets.old_world.rules import compendium
from sheets.old_world.rules.casting import MINOR, WRATH, MishapKind
from sheets.old_world.rules.citations import anchor_of
from sheets.old_world.rules.effects import BANDS, DEADLY, LOCATIONS, MAX_VALUE, TABLE, Effect, Zone
from sheets.old_world.rules.harm_lines import MISHAPS
from sheets.old_world.rules.recovery import GOING_WITHOUT
from sheets.old_world.rules.rolls import DIFFICULTIES
from sheets.old_world.stored import compendium_of


def _modifier(amount: int) -> str:
    return signed(amount) if amount else "0"


def difficulties(_campaign_id: str) -> ReferenceTable:
    rows = [Row(name, [_modifier(amount)]) for amount, name in DIFFICULTIES.items()]
    return ReferenceTable(rows, [phrase("Difficulty"), phrase("Modifier")])


def entries(table: compendium.TableName, campaign_id: str) -> ReferenceTable:
    book = compendium_of(campaign_id) if campaign_id else compendium.CORE
    offered = (entry for key, entry in book.table(table).items() if book.offers(table, key))
    rows = [Row(entry.label, [summary(book, entry)], anchor_of(entry.label)) for entry in offered]
    return ReferenceTable(sorted(rows, key=lambda row: str(row.label).casefold()))


def locations(_campaign_id: str) -> ReferenceTable:
    rows = [Row(faces, [LOCATIONS[location]]) for faces, location in bands(BANDS)]
    return ReferenceTable(rows, [phrase("Digits reversed"), phrase("Zone")])


def critical_numbers(_campaign_id: str) -> ReferenceTable:
    tens = bands({numbers: 10 * at for at, numbers in enumerate(TABLE.lookup, 1)})
    heads = [phrase("d100"), *range(1, MAX_VALUE + 1)]
    return ReferenceTable(
        [Row(faces, numbers) for faces, numbers in tens], heads, phrase("The effect, by critical value")
    )


def _rolled_for(effect: Effect, rounds_a_pip: int) -> Text:
    dice = joined([phrase("d10"), rounds_a_pip if rounds_a_pip > 1 else ""], " × ")
    return joined([effect.name, " (", phrase("rounds: {rounds}", rounds=dice), ")"], "")


def critical_effects(zone: Zone, _campaign_id: str) -> ReferenceTable:
    drops = {"weapon": phrase("drops a weapon, but not a shield"), "anything": phrase("drops what the hand holds")}
    rows = []
    for number, result in enumerate(TABLE.results[zone], 1):
        effects = [effect.label for effect in result.effects]
        if result.d10:
            effects[0] = _rolled_for(result.effects[0], result.d10)
        outcomes = [phrase("knocked down") if result.prone else "", drops.get(result.drops, ""), *effects]
        rows.append(Row(number, [joined(outcomes, "; ")]))
    deadly = Row(f"{DEADLY}–{MAX_VALUE}", [phrase("a killing blow")])
    return ReferenceTable([*rows, deadly], [phrase("Number"), phrase("Effect")])


def mishaps(highest: dict[MishapKind, int], caption: Text, _campaign_id: str) -> ReferenceTable:
    rows = [Row(faces, [MISHAPS[kind]]) for faces, kind in bands(highest)]
    return ReferenceTable(rows, [phrase("d100"), phrase("Effect")], caption)


def going_without(_campaign_id: str) -> ReferenceTable:
    def on(day: int, first: int, modifiers: tuple[int, ...]) -> Text:
        if day < first:
            return "–"
        return _modifier(modifiers[day - first]) if day - first < len(modifiers) else phrase("failure")

    last = max(first + len(modifiers) for first, modifiers in GOING_WITHOUT.values())
    rows = [
        Row(f"{day}+" if day == last else day, [on(day, *GOING_WITHOUT[need]) for need in ("food", "water")])
        for day in range(1, last + 1)
    ]
    return ReferenceTable(rows, [phrase("Days without"), phrase("Food"), phrase("Water")])


TABLES: dict[str, Callable[[str], ReferenceTable]] = {
    "difficulties": difficulties,
    "locations": locations,
    "critical_numbers": critical_numbers,
    "going_without": going_without,
    "minor_mishaps": partial(mishaps, MINOR, phrase("A wizard’s minor mishap")),
    "divine_wrath": partial(mishaps, WRATH, phrase("divine wrath")),
    **{table: partial(entries, table) for table in ("races", "skills", "talents", "spells")},
    **{f"critical_{zone}": partial(critical_effects, zone) for zone in TABLE.results},
}
