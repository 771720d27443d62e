"""Lists as a GM writes them: `Drive or Ride`, `Common Knowledge (any two)`, `Bow + Arrow ×10`, in either language."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Generic, TypeVar

from campaigns.rules.phrases import Name, Text, joined, phrase, signed
from campaigns.rules.refusal import Refusal
from economy.rules.goods import CRAFTS, Catalogue, Craft
from sheets.rules.old_world.characteristics import LABELS, MAIN, SHORT
from sheets.rules.old_world.compendium import HOW_MANY, TABLE_OF, Compendium, counted
from sheets.rules.old_world.entries import ANY, Bonus, Choice, Kind, Spell, Talent, family
from sheets.rules.old_world.trappings import CROWN_KEY, SPECIAL, Amount, Piece, side_label, trapping_label

MAX_LINES = 40
MAX_KNOWN = 150
MAX_SIDES = 12
MAX_ANY = 5
MAX_COUNT = 1000
MAX_DICE = 20
MAX_WHEN = 60

T = TypeVar("T")

_OR = re.compile(r" (?:or|или) ", re.IGNORECASE)
_BRACKETS = re.compile(r"(.+?) ?\(([^()]+)\)")
_COUNT = r"([0-9]{1,6})( ?[dкд] ?10)?"
_MASTERY = re.compile(r" ?\+ ?([12])0 ?%?$")
_BONUS = re.compile(r"([+\-−–]?) ?([0-9]{1,3}) ([^:]+)(?::(.*))?")
# What would make a name unreadable in a list.
RESERVED = re.compile(r"[;():]| / | (?:or|или) ", re.IGNORECASE)


@dataclass(frozen=True)
class Tongue:
    """How the reader of a list knows a name: its spellings in each language, and how they are compared."""

    spellings: Callable[[Text], tuple[str, ...]]
    folded: Callable[[str], str]


class Lexicon(Generic[T]):
    def __init__(self, tongue: Tongue, names: Iterable[tuple[Text, T]]) -> None:
        self._folded = tongue.folded
        self._meanings = {
            tongue.folded(spelling): (spelling, meaning)
            for name, meaning in names
            for spelling in tongue.spellings(name)
        }

    def get(self, text: str) -> T | None:
        found = self._meanings.get(self._folded(text))
        return found[1] if found else None

    def find(self, text: str) -> T:
        if (meaning := self.get(text)) is not None:
            return meaning
        text = text.strip()[:60]
        for near in get_close_matches(self._folded(text), self._meanings, 1):
            raise Refusal(
                phrase("“{text}” is unknown. Did you mean “{name}”?", text=text, name=self._meanings[near][0])
            )
        raise Refusal(phrase("“{text}” is unknown. Add it first, or check its spelling.", text=text))


def lines_of(text: str, limit: int = MAX_LINES) -> list[str]:
    lines = [line for each in re.split(r"[;\n]", text) if (line := " ".join(each.split()))]
    if len(lines) > limit:
        raise Refusal(phrase("A list has at most {limit} lines.", limit=limit))
    return lines


def _sides(line: str) -> list[str]:
    sides = _OR.split(line)
    if len(sides) > MAX_SIDES:
        raise Refusal(phrase("An “or” has at most {limit} sides.", limit=MAX_SIDES))
    return sides


def takes_speciality(book: Compendium, kind: Kind, key: str) -> bool:
    entry = book.entry(kind, key)
    return bool(entry.specialities) or (isinstance(entry, Talent) and entry.one_spell_each)


class Reader:
    def __init__(self, book: Compendium, tongue: Tongue) -> None:
        self.book, self.tongue = book, tongue
        self.names = {
            kind: Lexicon(tongue, ((entry.label, key) for key, entry in book.table(table).items()))
            for kind, table in TABLE_OF.items()
        }
        numbers = ((phrase("any {count}", count=count), count) for count in range(1, MAX_ANY + 1))
        self.how_many = Lexicon(tongue, [*numbers, *((text, count) for count, text in HOW_MANY.items())])

    def _side(self, kind: Kind, text: str) -> tuple[list[str], int]:
        """Its options, and how many of them it asks for. A bare name that needs a speciality means any one."""
        match = _BRACKETS.fullmatch(text.strip())
        key = self.names[kind].find(match[1] if match else text)
        entry = self.book.entry(kind, key)
        if not takes_speciality(self.book, kind, key):
            if match:
                raise Refusal(phrase("“{name}” takes no speciality.", name=entry.label))
            return [key], 1
        spells = {each: spell for each, spell in self.book.spells.items() if spell.talent == key}
        details = Lexicon(self.tongue, ((it.label, each) for each, it in (entry.specialities or spells).items()))
        options, most = [], 1
        for detail in re.split(r" / ", match[2]) if match else [str(HOW_MANY[1])]:
            count = self.how_many.get(detail)
            options.append(f"{key}:{ANY if count else details.find(detail)}")
            most = max(most, count or 1)
        return options, most

    def choices(self, kind: Kind, text: str) -> tuple[Choice, ...]:
        found: list[Choice] = []
        for line in lines_of(text):
            # An "or" inside brackets is between specialities.
            slashed = re.sub(r"\([^()]*\)", lambda inside: _OR.sub(" / ", inside[0]), line)
            sides = [self._side(kind, side) for side in _sides(slashed)]
            choice = tuple(dict.fromkeys(option for options, _count in sides for option in options))
            found += [choice] * max(count for _options, count in sides)
        return tuple(found)

    def known(self, kind: Kind, text: str) -> dict[str, int]:
        """From a paper sheet, each with its level: `Dodge Blow +10, Speak Language (Breton, Classical)`."""
        slashed = re.sub(r"\([^()]*\)", lambda inside: re.sub(r", ?", " / ", inside[0]), text)
        found: dict[str, int] = {}
        for line in lines_of(slashed.replace(",", ";"), MAX_KNOWN):
            mastery = _MASTERY.search(line) if kind == "skill" else None
            for key in self._side(kind, line[: mastery.start()] if mastery else line)[0]:
                if key.endswith(ANY):
                    raise Refusal(phrase("“{text}” needs its speciality, in brackets.", text=line[:60]))
                if key in found:
                    raise Refusal(phrase("“{text}” is listed twice. Write mastery as +10 or +20.", text=line[:60]))
                found[key] = 1 + int(mastery[1]) if mastery else 1
        return found

    def bonuses(self, text: str) -> tuple[Bonus, ...]:
        """Lines such as `+10 Charm or Gossip: among nobles`."""
        whens = (bonus.when for talent in self.book.talents.values() for bonus in talent.bonuses if bonus.when)
        known = Lexicon(self.tongue, ((Name("when", when), when) for when in whens))
        stats = Lexicon[str](self.tongue, ((names[key], key) for key in MAIN for names in (LABELS, SHORT)))
        found = []
        for line in lines_of(text):
            match = _BONUS.fullmatch(line)
            when = ((match and match[4]) or "").strip()
            if not match or not 0 < int(match[2]) <= 100 or len(when) > MAX_WHEN:
                reason = phrase(
                    "“{text}” is not a bonus. Write up to ±100, the tests, and perhaps a few words on when: "
                    "+10 Charm or Gossip: among nobles.",
                    text=line[:60],
                )
                raise Refusal(reason)
            sides = [each for side in _sides(match[3]) for each in side.split(", ")]
            tests = [
                key
                for side in sides
                for key in ([stats.get(side)] if stats.get(side) else self._side("skill", side)[0])
            ]
            amount = int(match[2]) * (1 if match[1] in ("", "+") else -1)
            found.append(Bonus(amount=amount, tests=tuple(filter(None, tests)), when=known.get(when) or when))
        return tuple(found)

    def talent_table(self, text: str) -> tuple[tuple[str, int], ...]:
        """Lines such as `Acute Hearing 4`, each with the highest d100 that gives it."""
        table: list[tuple[str, int]] = []
        for line in lines_of(text, 100):
            name, _, top = line.rpartition(" ")
            if not re.fullmatch(r"[0-9]{1,3}", top) or not (table[-1][1] if table else 0) < int(top) <= 100:
                raise Refusal(phrase("“{text}” must end in a number above the last line’s, up to 100.", text=line[:60]))
            options, _count = self._side("talent", name)
            if len(options) > 1 or options[0].endswith(ANY):
                raise Refusal(phrase("“{text}” must name one talent, with its speciality.", text=line[:60]))
            table.append((options[0], int(top)))
        if table and table[-1][1] != 100:
            raise Refusal(phrase("The last line must end in 100."))
        return tuple(table)

    def trappings(self, text: str, goods: Catalogue) -> tuple[Choice, ...]:
        used = {side for career in self.book.careers.values() for choice in career.trappings for side in choice}
        things = {key: each.label for key, each in goods.items() if not each.is_service} | SPECIAL
        names = Lexicon(self.tongue, ((label, key) for key, label in things.items()))
        whole = Lexicon(self.tongue, ((side_label(side, goods), side) for side in used))
        crafts = Lexicon(self.tongue, ((label, craft) for craft, label in CRAFTS.items()))

        def side(text: str) -> str:
            return whole.get(text) or " + ".join(str(_piece(each, names, crafts)) for each in text.split(" + "))

        return tuple(tuple(map(side, [line] if names.get(line) else _sides(line))) for line in lines_of(text))


def _piece(text: str, names: Lexicon[str], crafts: Lexicon[Craft]) -> Piece:
    text, amount, craft = text.strip(), Amount(), None
    if not names.get(text) and (match := re.search(rf" ?[×xх*] ?{_COUNT}$", text) or re.match(rf"{_COUNT} ", text)):
        text, amount = text[: match.start()] + text[match.end() :], Amount(int(match[1]), bool(match[2]))
    if not 1 <= amount.count <= (MAX_DICE if amount.rolled else MAX_COUNT):
        raise Refusal(phrase("A trapping counts from 1 to {most}, or up to {dice}d10.", most=MAX_COUNT, dice=MAX_DICE))
    if (brackets := _BRACKETS.fullmatch(text)) and (craft := crafts.get(brackets[2])):
        text = brackets[1]
    key = names.find(text)
    return Piece(key, amount, craft if craft and key != CROWN_KEY else "common")


def choice_labels(book: Compendium, kind: Kind, choices: Iterable[Choice]) -> list[Text]:
    return [book.choice_label(kind, choice, count) for choice, count in counted(choices).items()]


def trapping_labels(choices: Iterable[Choice], goods: Catalogue) -> list[Text]:
    return [trapping_label(choice, goods) for choice in choices]


def bonus_label(book: Compendium, bonus: Bonus) -> Text:
    def test(key: str) -> Text:
        if key in LABELS:
            return LABELS[key]
        return book.skills[family(key)].label if key.endswith(ANY) else book.label("skill", key)

    tests = joined([signed(bonus.amount), joined(map(test, bonus.tests))], " ")
    return joined([tests, Name("when", bonus.when) if bonus.when else ""], ": ")


def scheme_label(amounts: Mapping[Any, int]) -> Text:
    return joined(
        joined([SHORT[key], signed(amount)], "\N{NO-BREAK SPACE}") for key, amount in amounts.items() if amount
    )


def talent_summary(book: Compendium, talent: Talent) -> Text:
    """All that it does, from its figures and its own words."""
    parts = [
        scheme_label(talent.profile),
        phrase("Fortune +{amount} a day", amount=talent.fortune) if talent.fortune else "",
        phrase("Bears {amount} more Insanity Points before a test", amount=talent.sanity) if talent.sanity else "",
        *(bonus_label(book, bonus) for bonus in talent.bonuses),
        Name("effect", talent.effect) if talent.effect else "",
    ]
    return joined(parts, "; ")


def spell_summary(spell: Spell) -> Text:
    times = {1: phrase("a half action"), 2: phrase("a full action")}
    parts = [
        phrase("casting number {number}", number=spell.casting_number),
        times.get(spell.halves) or phrase("half actions: {halves}", halves=spell.halves),
        Name("range", spell.range) if spell.range else "",
        "" if spell.damage is None else phrase("Damage {damage}", damage=spell.damage),
        Name("effect", spell.effect) if spell.effect else "",
    ]
    return joined(parts, " · ")
