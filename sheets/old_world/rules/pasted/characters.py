"""Old World characters in pasted text."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from common.errors import Refusal
from common.lexicon import Lexicon
from common.phrases import phrase
from economy.rules.goods import LOCATIONS, Location
from economy.rules.kit import Kit, Measures
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.copying import PaperSheet, copied
from sheets.old_world.rules.entries import CHARACTERISTICS, LABELS, MAIN, SHORT, Kind
from sheets.old_world.rules.notation import MAX_KNOWN, Reader
from sheets.old_world.rules.ordeals import with_body
from sheets.old_world.rules.pasted.belongings import ListedBelongings
from sheets.old_world.rules.pasted.figures import ADVENTURER, GRIDS, MAX_FIGURE, Figures
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.wounds import MAX_POINTS, Body
from sheets.rules.pasted.draft import MAX_CHARACTERS, MAX_TEXT, Draft, Figure
from sheets.rules.pasted.lines import DASH, Line, lines_in, struck_in
from sheets.rules.pasted.lists import Item, take_list
from sheets.rules.pasted.parts import Block, Part, Scanner

ONCE = ("name", "race", "who", "ws", "bs")
MAX_XP = 100_000
MAX_CAREERS = 20
POINTS = ("fate", "fortune", "insanity")

_ARROW = re.compile(r" ?(?:→|⇒|[-=–—]?>|»(?= )) ?")
_EARLIER = re.compile(r"([^()]+)\((?:ex|formerly|бывш\w+|экс)[- ]([^()]+)\)", re.IGNORECASE)
_EX = re.compile(r"^(?:ex|экс)[- ]", re.IGNORECASE)
_CHANCE = re.compile(rf"(?<![+\d])(?<!\+ )\(?(?:[{DASH}:] ?)?\d{{1,3}} ?%\)?$")
_MASTERY = re.compile(r" ?\(?\+ ?([12]0) ?%?\)?$")
_POINTS_AT = re.compile(rf"([^\d:{DASH}]{{1,20}}?)[ :{DASH}]{{0,3}}([0-9]{{1,2}})")
_LAST_BRACKETS = re.compile(r"(?:\(|, )([^(),]+)\)$")


@dataclass(frozen=True)
class WrittenArmour:
    """A line such as `Armour: Head 1, Arms 1`."""

    label: str
    line: Line
    points: dict[Location, int]


@dataclass(frozen=True)
class PastedAdventurer:
    """He has no `sheet` while his text has a fault."""

    draft: Draft
    sheet: Adventurer | None
    belongings: ListedBelongings
    kit: Kit
    unspent: int
    # His figures as they stand by the text, to hold against the sheet's own sums.
    current: dict[str, int]
    armour: list[WrittenArmour]


@dataclass
class _Reading:
    names: "AdventurerReader"
    draft: Draft
    belongings: ListedBelongings
    figures: Figures
    # The keys of the parts that his text has.
    labels: set[str]
    race: str = ""
    careers: list[str] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)
    who: str = ""
    dead: bool = False
    known: dict[Kind, dict[str, int]] = field(default_factory=lambda: {"skill": {}, "talent": {}})
    spells: list[tuple[Item, str]] = field(default_factory=list)
    points: dict[str, Figure] = field(default_factory=dict)
    armour: list[WrittenArmour] = field(default_factory=list)
    lessons_read: int = 0
    # Skills that were listed with a characteristic.
    tagged: set[str] = field(default_factory=set)

    def read(self, part: Part) -> None:
        key, draft = part.key, self.draft
        if part.grid:
            self.figures.read_grid(part.grid)
        elif key in ("skills", "talents"):
            self._lessons("skill" if key == "skills" else "talent", part)
        elif key in ("careers", "earlier"):
            self._careers(part)
        elif key == "who":
            self._who(part.value())
        elif key == "race":
            with draft.reading((line := part.value()).number, part.label):
                self.race = self.names.races.find(line.text)
        elif key == "spells":
            self.spells += [(item, part.label) for item in take_list(part, self.names.spells.begins)]
        elif key == "held":
            self.belongings.read_held(part)
        elif key == "load":
            self._load(part)
        elif key == "armour" and (points := self.names.by_location(part.lines[0].text)):
            self.armour.append(WrittenArmour(part.label, part.value(), points))
        elif key in ("things", "arms", "armour"):
            self.belongings.read(part)
        elif found := draft.figure(part, 0, MAX_XP if key == "xp" else MAX_POINTS if key in POINTS else MAX_FIGURE):
            self._figure(part, found)

    def _load(self, part: Part) -> None:
        """The sheet works out the figure."""
        line = part.value()
        if not re.fullmatch(r"[\d /]*", line.text):
            self.draft.keep(line.number, part.label, line.text)

    def _figure(self, part: Part, found: Figure) -> None:
        key, figures = part.key, self.figures
        if key in ("xp", *POINTS):
            self.points[key] = found
            if key == "xp" and found.out_of is not None:
                self.draft.fault(phrase("Write only what is left to spend, as one number."), found.line, part.label)
        elif key == "wounds" and (found.out_of is not None or figures.written(key) is not None):
            figures.wounds_left = found.value
            if found.out_of is not None:
                figures.row("current").setdefault(key, found.out_of)
        elif found.out_of is not None:
            figures.row("starting")[key], figures.row("current")[key] = found.value, found.out_of
        else:
            figures.row("current")[key] = found.value
        figures.lines.setdefault(key, found.line)

    def _who(self, line: Line) -> None:
        race, career, rest = self.names.who(line.text) or ("", "", [])
        self.race, self.who = self.race or race, career
        self.dead = any(map(self.names.death.get, rest))
        if any(not self.names.death.get(each) for each in rest):
            self.draft.kept.append(line)

    def _careers(self, part: Part) -> None:
        """The last is his present one, unless the others are marked as behind him."""
        for item in take_list(part, self.names.careers.begins)[: MAX_CAREERS + 1]:
            match = _EARLIER.fullmatch(item.text)
            past = [_EX.sub("", each.strip()) for each in match[2].split(",")] if match else []
            for name in [*past, *_ARROW.split(match[1] if match else item.text)][: MAX_CAREERS + 1]:
                behind = part.key == "earlier" or name in past or bool(_EX.match(name))
                with self.draft.reading(item.line, part.label, name):
                    (self.earlier if behind else self.careers).append(self.names.careers.find(_EX.sub("", name)))
        if len(self.earlier) + len(self.careers) > MAX_CAREERS:
            self.draft.fault(phrase("A list has at most {limit} lines.", limit=MAX_CAREERS), part.number, part.label)

    def _lessons(self, kind: Kind, part: Part) -> None:
        items, known = take_list(part, self.names.reader.names[kind].begins), self.known[kind]
        self.lessons_read += len(items)
        if self.lessons_read > 2 * MAX_KNOWN:
            self.draft.fault(phrase("A list has at most {limit} lines.", limit=MAX_KNOWN), part.number, part.label)
            return
        for item in items:
            with self.draft.reading(item.line, part.label, item.text):
                text, tagged = self.names.bare(item.text) if kind == "skill" else (item.text, False)
                for key, level in self.names.reader.known(kind, text).items():
                    # A skill that can be tested on two characteristics is listed once for each.
                    if key in known and kind == "skill" and not (tagged or key in self.tagged):
                        raise Refusal(phrase("“{text}” is listed twice. Write mastery as +10 or +20.", text=text[:60]))
                    known[key] = max(level, known.get(key, 1))
                    self.tagged |= {key} if tagged else set()

    def _body(self, wounds: int) -> Body:
        given = {key: self.points[key].value if key in self.points else self.figures.written(key) for key in POINTS}
        if given["fate"] is None:
            self.draft.assume(phrase("Fate"), 0)
        fate, insanity = (min(MAX_POINTS, given[key] or 0) for key in ("fate", "insanity"))
        left = wounds if self.figures.wounds_left is None else self.figures.wounds_left
        if left > wounds:
            self.draft.fault(phrase("Write what is left first, and then the most: 3/5."), self.figures.lines["wounds"])
        fortune = fate if given["fortune"] is None else given["fortune"]
        return Body(lost=max(0, wounds - left), fate=fate, fortune=fortune, insanity=insanity, dead=self.dead)

    def sheet(self) -> Adventurer | None:
        draft, book = self.draft, self.names.reader.book
        present = self.careers if self.who in ("", *self.careers[-1:]) else [*self.careers, self.who]
        careers, unsure = [*self.earlier, *present], draft.is_faulty
        caps: dict[str, int] = {
            key: max((book.careers[each].scheme.get(key, 0) for each in careers), default=0) for key in CHARACTERISTICS
        }
        movement = book.races[self.race].movement if self.race else 0
        starting, taken = self.figures.settled({"attacks": 1, "magic": 0, "movement": movement}, caps)
        if not self.race and not (unsure and "race" in self.labels):
            draft.fault(phrase("There is no race. Add a line such as “Race: Human”."))
        if not present and not (unsure and "careers" in self.labels):
            draft.fault(phrase("There is no career. Add a line such as “Career: Soldier”."))
        if draft.is_faulty:
            return None
        paper = PaperSheet(
            race=self.race,
            careers=tuple(careers),
            starting=starting,
            taken=taken,
            skills=self.known["skill"],
            talents=tuple(self.known["talent"]),
            body=self._body(starting["wounds"] + taken["wounds"]),
        )
        with draft.reading(min(self.figures.lines.values(), default=draft.line), ""):
            sheet = copied(paper, book, past_caps=self.names.past_caps)
            self._check_spells(Profile(sheet, book))
            if "fortune" not in self.points:
                sheet = Profile(sheet, book).refreshed()
            return with_body(Profile(sheet, book), sheet.body)
        return None

    def _check_spells(self, profile: Profile) -> None:
        for item, label in self.spells:
            if self.names.spells.about(re.sub(r" ?\(\d+\)$", "", item.text[:200])) not in profile.spells:
                self.draft.keep(item.line, label, item.text)


@dataclass(frozen=True)
class AdventurerReader:
    reader: Reader
    measures: Measures
    # A GM's advances may be past the careers' schemes.
    past_caps: bool = False

    def _lexicon(self, table: str) -> Lexicon[str]:
        return Lexicon(self.reader.tongue, ((it.label, key) for key, it in getattr(self.reader.book, table).items()))

    @cached_property
    def races(self) -> Lexicon[str]:
        return self._lexicon("races")

    @cached_property
    def careers(self) -> Lexicon[str]:
        return self._lexicon("careers")

    @cached_property
    def spells(self) -> Lexicon[str]:
        return self._lexicon("spells")

    @cached_property
    def death(self) -> Lexicon[bool]:
        return Lexicon(self.reader.tongue, [(phrase("dead"), True)])

    @cached_property
    def _stats(self) -> Lexicon[str]:
        return Lexicon(self.reader.tongue, ((names[key], key) for key in MAIN for names in (LABELS, SHORT)))

    @cached_property
    def _locations(self) -> Lexicon[Location]:
        return Lexicon(self.reader.tongue, ((label, key) for key, label in LOCATIONS.items()))

    def by_location(self, text: str) -> dict[Location, int]:
        """The points in `Head 1, Arms 1`, or nothing if the text says anything else."""
        points: dict[Location, int] = {}
        for each in re.split("[,;]", text.rstrip(". ")):
            match = _POINTS_AT.fullmatch(each.strip())
            if not match or not (location := self._locations.about(match[1])) or location in points:
                return {}
            points[location] = int(match[2])
        return points

    def who(self, text: str) -> tuple[str, str, list[str]] | None:
        """A line such as `Human · Soldier` or `Dwarf Troll Slayer`: the race, the career, and what else it says."""
        first, *rest = re.split(rf" ?[·,/|] ?| [{DASH}] ", text[:200])
        word, _space, others = first.replace("-", " ", 1).partition(" ")
        for race, career, more in ((first, "".join(rest[:1]), rest[1:]), (word, others, rest)):
            if (its_race := self.races.get(race)) and (its_career := self.careers.about(career)):
                return its_race, its_career, more
        return None

    def bare(self, text: str) -> tuple[str, bool]:
        """A skill without its chance and its characteristic, and whether it had the latter."""
        text, mastery = text[:200], ""
        text = _CHANCE.sub("", text).strip()
        if match := _MASTERY.search(text):
            text, mastery = text[: match.start()], f" +{match[1]}"
        tag = _LAST_BRACKETS.search(text)
        if tag and self._stats.get(tag[1]):
            return text[: tag.start()].strip() + (")" if tag[0].startswith(",") else "") + mastery, True
        return text + mastery, False

    def read(self, text: str) -> list[PastedAdventurer]:
        def unlabelled(line: Line) -> list[Part]:
            if self.who(line.text):
                return [Part("who", line.number, lines=[line])]
            name, *rest = re.split(rf", | [{DASH}] ", line.text[:200], maxsplit=1)
            named = zip(("name", "who"), (name, *rest), strict=True) if rest and self.who(rest[0]) else ()
            return [Part(key, line.number, lines=[Line(line.number, text)]) for key, text in named]

        scanner = Scanner(self.reader.tongue, ADVENTURER, ONCE, unlabelled, GRIDS)
        blocks, _unread = scanner.blocks(lines_in(text, MAX_TEXT), MAX_CHARACTERS, struck_in(text))
        if not blocks:
            raise Refusal(phrase("No figures were found. Paste headings such as WS BS S T over a row of figures."))
        return [self._veteran(block) for block in blocks]

    def _veteran(self, block: Block) -> PastedAdventurer:
        draft = Draft(self.reader.tongue, block.number)
        belongings = ListedBelongings(draft, self.measures, outfitter=self.reader.outfitter(self.measures.goods))
        labels = {part.key for part in block.parts}
        reading = _Reading(self, draft, belongings, Figures(draft), labels)
        # Grids first, since "Wounds: 9" beside one says how many are left.
        for part in sorted(block.parts, key=lambda each: not each.grid):
            if not draft.read_common(part, self.measures.coinage):
                reading.read(part)
        sheet, kit = reading.sheet(), reading.belongings.settle(Kit(self.measures))
        draft.finish(block)
        unspent = reading.points["xp"].value if "xp" in reading.points else 0
        return PastedAdventurer(
            draft, sheet, reading.belongings, kit, unspent, reading.figures.row("current"), reading.armour
        )
