"""The page on which a character is made, or copied from paper."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from common.phrases import Name, Text, joined, phrase
from economy.old_world.price_list import price_list_of
from economy.rules.goods import Catalogue
from sheets.models import Character
from sheets.old_world.forms.creation import PaperForm, ThrowsForm
from sheets.old_world.pages.compendium import by_name, offered
from sheets.old_world.rules import creation
from sheets.old_world.rules.advancement import step_label
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.creation import Making, Question
from sheets.old_world.rules.entries import LABELS, MAIN, SHORT, Race, family
from sheets.old_world.rules.notation import scheme_label, talent_summary
from sheets.old_world.rules.skill_purposes import purpose_of
from sheets.old_world.rules.trappings import side_label, talents_for
from sheets.old_world.services.creation import as_he_would_start
from sheets.old_world.stored import compendium_of

# More options than this go into a list, not onto buttons.
MOST_BUTTONS = 4
USUAL_BASE = 20
HEADINGS = {
    "skill": phrase("Skills"),
    "talent": phrase("Talents"),
    "trapping": phrase("Trappings"),
    "advance": phrase("Free advance"),
}


@dataclass(frozen=True)
class Option:
    key: str
    label: Text
    hint: Text = ""


@dataclass(frozen=True)
class Asked:
    id: str
    label: Text
    options: list[Option]
    answer: str | None
    as_buttons: bool


def _option(book: Compendium, goods: Catalogue, question: Question, key: str, born_with: Collection[str]) -> Option:
    if question.kind == "trapping":
        needs = joined(book.label("talent", each) for each in talents_for(key, goods))
        return Option(key, side_label(key, goods), needs and phrase("Half skill without: {talent}", talent=needs))
    hint = talent_summary(book, book.talents[family(key)]) if question.kind == "talent" else ""
    if question.kind == "skill":
        hint = purpose_of(key)
    if key in born_with:
        hint = (
            phrase("Known from birth, so it starts at +10.") if question.kind == "skill" else phrase("Known already.")
        )
    return Option(key, step_label(book, question.kind, key, 1), hint)


def _groups(making: Making, book: Compendium, goods: Catalogue, source: str) -> Iterator[dict[str, Any]]:
    """Under each heading, what he gets as it is and what he must choose."""
    questions = creation.questions(making, book)
    for kind, heading in HEADINGS.items():
        given, asked = [], []
        born_with = (
            [*making.random_talents, *creation.answered(making, book, "race", kind)] if source == "career" else []
        )
        for each in (question for question in questions if (question.source, question.kind) == (source, kind)):
            options = [_option(book, goods, each, key, born_with) for key in each.options]
            if len(options) == 1:
                given += options
                continue
            label = book.choice_label(each.kind, each.choice) if each.kind in ("skill", "talent") else heading
            as_buttons = len(options) <= MOST_BUTTONS or each.kind == "advance"
            asked.append(Asked(each.id, label, options, each.answer(making), as_buttons))
        if given or asked:
            yield {"kind": kind, "heading": heading, "given": given, "asked": asked}


def _race_summary(race: Race) -> Text:
    differences = {key: base - USUAL_BASE for key, base in race.profile.items()}
    talents = phrase("Random talents: {count}", count=race.random_talents) if race.random_talents else ""
    movement = joined([LABELS["movement"], race.movement], "\N{NO-BREAK SPACE}")
    return joined([scheme_label(differences), movement, talents], " · ")


def _dice(making: Making, book: Compendium) -> dict[str, Any]:
    race, throws = book.races[making.race], making.throws
    due = throws is None or len(making.random_talents) < creation.random_talents_due(making, book)
    found: dict[str, Any] = {"dice_due": due, "throws_form": ThrowsForm(making, book)}
    if throws is None:
        return found
    profile = creation.starting_profile(race, throws, making.mercy)
    return found | {
        "thrown": [
            (key, SHORT[key], LABELS[key], race.profile[key], profile[key] - race.profile[key], profile[key])
            for key in MAIN
        ],
        "wounds": profile["wounds"],
        "fate": creation.fate_of(race, throws.fate),
        "mercies": [(key, LABELS[key], face) for key, face in creation.poor_rolls(making).items()],
        "random_talents": [
            Option(key, book.label("talent", key), talent_summary(book, book.talents[family(key)]))
            for key in making.random_talents
        ],
    }


def _load(character: Character, making: Making, book: Compendium) -> dict[str, Any]:
    equipped = as_he_would_start(character, making, book)
    kit = equipped.kit
    left = [each for place in kit.places for each in kit.inside(place)]
    return {
        "load": equipped.burden.load,
        "left": joined(map(kit.measures.counted, left)),
        "left_weight": kit.weight(left),
    }


def context(character: Character, making: Making) -> dict[str, Any]:
    book = compendium_of(character.campaign_id)
    if making.as_he_stands:
        return {"paper": PaperForm(book, initial=making.typed)}
    found = {
        "making": making,
        "races": [Option(key, label, _race_summary(book.races[key])) for key, label in offered(book, "races")],
        "to_do": creation.still_to_do(making, book),
    }
    if not making.race:
        return found
    goods, career = price_list_of(character.campaign_id).goods, book.careers.get(making.career)
    firsts = (key for key in book.careers if not creation.why_not_first(book, making.race, key))
    named = by_name((key, book.careers[key].label) for key in firsts)
    careers = [Option(key, label, scheme_label(book.careers[key].scheme)) for key, label in named]
    return {
        **found,
        **_dice(making, book),
        **({} if found["to_do"] else _load(character, making, book)),
        "race_groups": list(_groups(making, book, goods, "race")),
        "careers": careers,
        "shortlist": [each for each in careers if each.key in (making.career, *making.rolled_careers)],
        "note": career and career.note and Name("note", career.note),
        "career_groups": list(_groups(making, book, goods, "career")),
        "open_choices": any(each.answer(making) is None for each in creation.questions(making, book)),
    }
