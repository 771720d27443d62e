"""The tables of Old World's sheets in the rules reference."""

from collections.abc import Callable
from functools import partial

from common.phrases import Text, joined, phrase, signed
from common.reference_tables import Row, Table, bands
from sheets.old_world.book import compendium_of
from sheets.old_world.pages.compendium import summary
from sheets.old_world.rules import compendium, criticals
from sheets.old_world.rules.casting import MINOR, WRATH, MishapKind
from sheets.old_world.rules.citations import anchor_of
from sheets.old_world.rules.effects import LOCATIONS, Effect, Zone
from sheets.old_world.rules.harm_lines import MISHAPS
from sheets.old_world.rules.recovery import GOING_WITHOUT
from sheets.old_world.rules.rolls import DIFFICULTIES


def _modifier(amount: int) -> str:
    return signed(amount) if amount else "0"


def difficulties(_campaign_id: str) -> Table:
    rows = [Row(name, [_modifier(amount)]) for amount, name in DIFFICULTIES.items()]
    return Table(rows, [phrase("Difficulty"), phrase("Modifier")])


def entries(table: compendium.Table, campaign_id: str) -> Table:
    book = compendium_of(campaign_id) if campaign_id else compendium.CORE
    offered = (entry for key, entry in book.table(table).items() if book.offers(table, key))
    rows = [Row(entry.label, [summary(book, entry)], anchor_of(entry.label)) for entry in offered]
    return Table(sorted(rows, key=lambda row: str(row.label).casefold()))


def locations(_campaign_id: str) -> Table:
    rows = [Row(faces, [LOCATIONS[location]]) for faces, location in bands(criticals.BANDS)]
    return Table(rows, [phrase("Digits reversed"), phrase("Zone")])


def critical_numbers(_campaign_id: str) -> Table:
    tens = bands({numbers: 10 * at for at, numbers in enumerate(criticals.TABLE.lookup, 1)})
    heads = [phrase("d100"), *range(1, criticals.MAX_VALUE + 1)]
    return Table([Row(faces, numbers) for faces, numbers in tens], heads, phrase("The effect, by critical value"))


def _rolled_for(effect: Effect, rounds_a_pip: int) -> Text:
    dice = joined([phrase("d10"), rounds_a_pip if rounds_a_pip > 1 else ""], " × ")
    return joined([effect.name, " (", phrase("rounds: {rounds}", rounds=dice), ")"], "")


def critical_effects(zone: Zone, _campaign_id: str) -> Table:
    drops = {"weapon": phrase("drops a weapon, but not a shield"), "anything": phrase("drops what the hand holds")}
    rows = []
    for number, result in enumerate(criticals.TABLE.results[zone], 1):
        effects = [effect.label for effect in result.effects]
        if result.d10:
            effects[0] = _rolled_for(result.effects[0], result.d10)
        outcomes = [phrase("knocked down") if result.prone else "", drops.get(result.drops, ""), *effects]
        rows.append(Row(number, [joined(outcomes, "; ")]))
    deadly = Row(f"{criticals.DEADLY}–{criticals.MAX_VALUE}", [phrase("a killing blow")])
    return Table([*rows, deadly], [phrase("Number"), phrase("Effect")])


def mishaps(highest: dict[MishapKind, int], caption: Text, _campaign_id: str) -> Table:
    rows = [Row(faces, [MISHAPS[kind]]) for faces, kind in bands(highest)]
    return Table(rows, [phrase("d100"), phrase("Effect")], caption)


def going_without(_campaign_id: str) -> Table:
    def on(day: int, first: int, modifiers: tuple[int, ...]) -> Text:
        if day < first:
            return "–"
        return _modifier(modifiers[day - first]) if day - first < len(modifiers) else phrase("failure")

    last = max(first + len(modifiers) for first, modifiers in GOING_WITHOUT.values())
    rows = [
        Row(f"{day}+" if day == last else day, [on(day, *GOING_WITHOUT[need]) for need in ("food", "water")])
        for day in range(1, last + 1)
    ]
    return Table(rows, [phrase("Days without"), phrase("Food"), phrase("Water")])


TABLES: dict[str, Callable[[str], Table]] = {
    "difficulties": difficulties,
    "locations": locations,
    "critical_numbers": critical_numbers,
    "going_without": going_without,
    "minor_mishaps": partial(mishaps, MINOR, phrase("A wizard’s minor mishap")),
    "divine_wrath": partial(mishaps, WRATH, phrase("divine wrath")),
    **{table: partial(entries, table) for table in ("races", "skills", "talents", "spells")},
    **{f"critical_{zone}": partial(critical_effects, zone) for zone in criticals.TABLE.results},
}
