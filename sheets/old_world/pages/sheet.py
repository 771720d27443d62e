"""The sheet itself, and what its player must decide now: Fate, a test that is due, a reroll."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from django.utils.translation import ngettext

from campaigns.hooks import implementing
from campaigns.models import Game
from common.errors import Refusal
from common.phrases import Name, Text, joined, phrase, signed
from economy.rules import goods
from economy.rules.money import CROWNS
from sheets import hooks
from sheets.feed import SheetFeed
from sheets.models import Character, SkillTest
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.forms.playing import CriticalForm
from sheets.old_world.narration import at_difficulty, name_of_test
from sheets.old_world.pages.compendium import by_name, difficulties
from sheets.old_world.rules import casting
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.effects import LOCATIONS, PARTS
from sheets.old_world.rules.entries import CHARACTERISTICS, LABELS, MAIN, SHORT, Characteristic, Spell, family
from sheets.old_world.rules.notation import spell_summary, talent_summary
from sheets.old_world.rules.ordeals import SURGEON_TICK, id_of, ordeals_due
from sheets.old_world.rules.profile import (
    Profile,
    Tick,
    can_try,
    characteristic_of,
    names_of,
    target_of,
    tests_of,
    ticks_of,
)
from sheets.old_world.rules.rolls import Sum, difficulty
from sheets.old_world.rules.skill_purposes import purpose_of
from sheets.old_world.rules.wounds import Body
from sheets.old_world.services.harm import CHANNELLING, FOR_THE_GM, has_channelled
from sheets.old_world.services.rolls import is_rerollable, waits_for
from sheets.old_world.stored import roll_of


@dataclass(frozen=True)
class Column:
    short: Text
    label: Text
    current: int
    key: str = ""
    starting: int | None = None
    scheme: int = 0
    taken: int = 0
    target: Sum | None = None


@dataclass(frozen=True)
class SkillRow:
    test: str
    label: str
    mastery: int
    on: Name
    target: Sum
    ticks: list[Tick]
    purpose: Text


def _column(profile: Profile, key: Characteristic) -> Column:
    sheet = profile.sheet
    return Column(
        SHORT[key],
        LABELS[key],
        profile.value(key),
        key,
        profile.starting(key).total,
        profile.book.careers[sheet.career].scheme.get(key, 0),
        sheet.taken(key),
        target_of(profile, key) if key in MAIN else None,
    )


def profiles_of(profile: Profile) -> list[list[Column]]:
    """In fours, so that a phone can stack what a desk shows as the paper sheet does."""
    *main, attacks, wounds, movement, magic = (_column(profile, key) for key in CHARACTERISTICS)
    body = profile.sheet.body
    strength = Column(Name("characteristic", "SB"), Name("rule", "Strength Bonus"), profile.bonus("s"))
    toughness = Column(Name("characteristic", "TB"), Name("rule", "Toughness Bonus"), profile.bonus("t"))
    insanity = Column(Name("characteristic", "IP"), phrase("Insanity Points"), body.insanity)
    fate = Column(Name("characteristic", "FP"), phrase("Fate"), body.fate)
    return [main[:4], main[4:], [attacks, wounds, strength, toughness], [movement, magic, insanity, fate]]


def _profile_ticks(profile: Profile) -> dict[Tick, list[str]]:
    ticks: dict[Tick, list[str]] = {}
    for key in MAIN:
        for tick in ticks_of(profile, key):
            ticks.setdefault(tick, []).append(key)
    return ticks


def skill_rows(profile: Profile, keys: list[str]) -> list[SkillRow]:
    book, sheet = profile.book, profile.sheet
    tests = by_name(((key, test), name_of_test(names_of(book, test))) for key in keys for test in tests_of(book, key))
    return [
        SkillRow(
            test,
            label,
            max(0, sheet.mastery(key)),
            SHORT[characteristic_of(book, test)],
            target_of(profile, test),
            ticks_of(profile, test),
            purpose_of(key),
        )
        for (key, test), label in tests
    ]


def _ways_to_cast(
    body: Body, caster: casting.Caster, key: str, spell: Spell, channelled: bool
) -> Iterator[tuple[str, Text]]:
    """Each with its chance, the most dice first. Refuses if there is none."""
    casting.check_can_cast(body, caster, key, spell, casting.Attempt())
    counts = range(min(casting.MAX_DICE, casting.magic_of(body, caster)), 0, -1)
    open_to_him = (spell.ingredient > 0, caster.knows("dark-magic"), caster.knows("meditation"))
    for count, (ingredient, dark, ritual) in product(counts, product(*(sorted({False, each}) for each in open_to_him))):
        attempt = casting.Attempt(count=count, channelled=channelled, ingredient=ingredient, dark=dark, ritual=ritual)
        if casting.is_dark(spell, attempt) != dark:
            continue
        words = [
            ngettext("%(count)d die", "%(count)d dice", count + dark) % {"count": count + dark},
            phrase("lowest dropped") if dark else "",
            Name("rule", "ingredient") if ingredient else "",
            Name("talents", "Dark Magic") if dark else "",
            phrase("as a ritual") if ritual else "",
        ]
        chance = casting.chance_to_cast(body, caster, spell, attempt)
        yield f"{count}{'i' * ingredient}{'d' * dark}{'r' * ritual}", joined([joined(words), f"{chance}%"], " · ")


def _spell_targets(feed: SheetFeed, caster: Character) -> list[tuple[str, str]]:
    at_peace = Character.objects.filter(campaign=feed.campaign_id).at_peace().briefly()
    party = ((each.pk, each.name) for each in at_peace if isinstance(each.sheet, Adventurer))
    npcs = (it for app in implementing(hooks.SheetHooks) for it in app.spell_targets(feed.campaign_id))
    return [*party, *npcs] if not caster.encounter_id else []


def spell_rows(
    body: Body, caster: casting.Caster, spells: Mapping[str, Spell], *, channelled: bool = False
) -> list[dict[str, Any]]:
    """Lists spells, the easiest first, each with the ways to cast it or with what prevents that."""
    rows = []
    for key, spell in sorted(spells.items(), key=lambda each: each[1].casting_number):
        row: dict[str, Any] = {"key": key, "spell": spell, "summary": spell_summary(spell)}
        try:
            row["ways"] = list(_ways_to_cast(body, caster, key, spell, channelled))
        except Refusal as refusal:
            row["barred"] = refusal.cited
        rows.append(row)
    return rows


def _magic(feed: SheetFeed, equipped: EquippedCharacter) -> dict[str, Any]:
    profile = equipped.profile
    channelled = bool(profile.spells) and has_channelled(equipped.character.tests.filter(fresh=True).first())
    rows = (
        spell_rows(equipped.sheet.body, equipped.caster, profile.spells, channelled=channelled)
        if profile.spells
        else []
    )
    return {
        "spells": rows,
        "spell_targets": _spell_targets(feed, equipped.character) if rows and feed.edits else [],
        "channelled": channelled and signed(profile.value("magic")),
        "channelling": target_of(profile, CHANNELLING) if can_try(profile, CHANNELLING) else None,
    }


def context(feed: SheetFeed, equipped: EquippedCharacter, xp: int) -> dict[str, Any]:
    character, profile, sheet, book = equipped.character, equipped.profile, equipped.sheet, equipped.book
    known, talents = sheet.known("skill"), by_name((key, book.label("talent", key)) for key in sheet.known("talent"))
    armour = equipped.armour
    columns = [each for four in profiles_of(profile) for each in four]
    untrained = [key for key in book.everything("skill") if key not in known and can_try(profile, key)]
    return (
        {"running": character.game.downtime.running(character)}
        | _magic(feed, equipped)
        | {
            "profile": profile,
            "most_wounds": profile.value("wounds"),
            "main_profile": columns[: len(MAIN)],
            # Insanity and Fate are among the vitals.
            "secondary_profile": columns[len(MAIN) : -2],
            "strikes": hooks.printed_attacks(Game.OLD_WORLD, profile, equipped.burden),
            "workings": [(LABELS[key], each) for key in CHARACTERISTICS if (each := profile.sum(key)).terms],
            "profile_ticks": [
                (tick, " ".join(keys), joined(SHORT[key] for key in keys))
                for tick, keys in _profile_ticks(profile).items()
            ],
            "difficulties": difficulties(),
            "skills": skill_rows(profile, known),
            "untrained": skill_rows(profile, untrained),
            "talents": [(label, talent_summary(book, book.talents[family(key)])) for key, label in talents],
            "burden": equipped.burden,
            "armour": armour,
            "armour_by_name": [(label, armour[zone]) for zone, label in goods.LOCATIONS.items()],
            "purse": CROWNS.coins(equipped.kit.coins),
            "locations": LOCATIONS,
            "effects": [
                (effect, id_of(effect), feed.gm or effect.kind not in FOR_THE_GM)
                for effect in sheet.body.effects
                if effect.is_state
            ],
            "history": [book.careers[stint.career].label for stint in sheet.careers],
            "at_peace": feed.edits and not character.encounter_id,
            "rolls": feed.edits and not sheet.body.dead,
            "leads": feed.edits and feed.gm,
        }
    )


def card_context(feed: SheetFeed, equipped: EquippedCharacter) -> dict[str, Any]:
    profile = equipped.profile
    return _magic(feed, equipped) | {
        "at_peace": feed.edits and not equipped.character.encounter_id,
        "rolls": feed.edits,
        "critical_form": CriticalForm() if feed.gm else None,
        "body": equipped.sheet.body,
        "main_profile": [_column(profile, key) for key in MAIN],
        "skills": skill_rows(profile, equipped.sheet.known("skill")),
        "difficulties": difficulties(),
        "locations": LOCATIONS,
    }


@dataclass(frozen=True)
class Due:
    view: str
    id: str
    why: Text
    test: str
    label: Text
    target: Sum
    ticks: list[Tick]


def _awaited(equipped: EquippedCharacter, tests: list[SkillTest]) -> Iterator[Due]:
    profile = equipped.profile
    calls = [test.call_id for test in tests if test.call_id and test.stored is None]
    sides = list(SkillTest.objects.filter(call__in=calls).values_list("call", "opposes", "character__name"))
    for each in (test for test in tests if test.stored is None and can_try(profile, test.test)):
        why: Text = phrase("Every die showed 1. A failure costs an Insanity Point.")
        if each.call:
            others = [who for call, opposes, who in sides if call == each.call_id and opposes != each.opposes]
            rivals = [each.call.foe] if each.call.foe else others
            against = phrase("Opposed by: {who}.", who=joined(rivals)) if rivals else ""
            why = joined([phrase("The GM calls for a test."), against, each.call.reason], " ")
        label = at_difficulty(names_of(equipped.book, each.test), each.modifier)
        target = target_of(profile, each.test).plus(difficulty(each.modifier))
        yield Due("answer_call", each.pk, why, each.test, label, target, ticks_of(profile, each.test))


def _ordeals(equipped: EquippedCharacter) -> Iterator[Due]:
    for ordeal in ordeals_due(equipped.sheet):
        why, ticks = (
            phrase("Sanity is at stake. A failure brings a disorder."),
            ticks_of(equipped.profile, ordeal.test),
        )
        if ordeal.at_risk:
            why = phrase("At stake: {part}.", part=PARTS[ordeal.at_risk.part or "hand"])
            ticks = [*ticks, SURGEON_TICK]
        label, target = name_of_test(names_of(equipped.book, ordeal.test)), target_of(equipped.profile, ordeal.test)
        yield Due("face_ordeal", ordeal.id, why, ordeal.test, label, target, ticks)


def prompts_context(equipped: EquippedCharacter) -> dict[str, Any]:
    character, body = equipped.character, equipped.sheet.body
    if body.dead or body.doomed:
        return {"doomed": body.doomed and not character.encounter_id}
    tests = list(character.tests.exclude(fresh=False, stored__isnull=False).select_related("call"))
    failed = next((each for each in tests if is_rerollable(each, body)), None) if body.fortune else None
    return {
        "due": [*_awaited(equipped, tests), *([] if character.encounter_id else _ordeals(equipped))],
        "failed": failed,
        "failed_roll": failed and roll_of(failed),
        "failed_label": failed and name_of_test(names_of(equipped.book, failed.test)),
        "waits_for": failed and joined(waits_for(failed)),
    }
