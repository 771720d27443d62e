"""La Rochelle characters in pasted text: lines such as `Здоровье: 5`."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from common.errors import Refusal
from common.lexicon import Languages, Lexicon
from common.phrases import Text, phrase
from economy.la_rochelle.rules.weapons import ARMOUR, BARDING, SHIELD, SHIELD_STRENGTH, Armoury
from economy.rules.kit import Kit, Measures
from sheets.la_rochelle.rules.profile import MAX_NUMBER, MAX_WOUNDS, MIN_HEALTH, STATES, Horse, Profile, check_kit
from sheets.la_rochelle.rules.stats import LABELS, STATS
from sheets.rules.pasted.belongings import Belongings
from sheets.rules.pasted.draft import MAX_CHARACTERS, MAX_TEXT, Draft
from sheets.rules.pasted.lines import ANYBODY, CAPTION, Line, lines_in, struck_in, words_of
from sheets.rules.pasted.lists import is_none, take_list
from sheets.rules.pasted.parts import Block, Part, Scanner

ONCE = ("name", "health", "melee", "shooting")
MAX_POINTS = 9999
WOUNDS = ("weapon_arm_wounds", "off_arm_wounds", "leg_wounds")

_LABELS = words_of(
    {
        "health": "HP|Current Health|Хиты|Текущее здоровье",
        "max_health": "Max Health",
        "melee": "Close Combat|ББ|Рукопашная",
        "shooting": "Дальний бой",
        "riding": "Ride|Верховая|Езда",
        "literacy": "Грамота",
        "piety": "Благочестие",
        "armour": "Armor|Доспех|Доспехи",
        "weapon": "Weapons|Вооружение",
        "off_hand": "Left Hand|Левая рука|Вторая рука",
        "spare": "Spare|Spare Weapon|Запасное оружие",
        "shield": "Shield|Щит",
        "weapon_arm_wounds": "Sword Arm Wounds",
        "off_arm_wounds": "Shield Arm Wounds",
        "leg_wounds": "Раны ног",
        "horse": "Mount|Конь|Скакун",
        "horse_health": "Horse Health|Здоровье коня",
        "barding": "Barding|Horse Armour|Броня лошади|Броня коня",
        "points": "Points|Unspent Points|Очки|Свободные очки|Осталось очков|Остаток очков",
        "speed": "Speed|Скорость",
        "riding_speed": "Riding Speed",
        CAPTION: "Characteristics|Skills|Stats|Характеристики|Навыки",
    },
    LABELS,
    {"points": phrase("Points to spend"), "speed": phrase("Speed on foot"), "riding_speed": phrase("Speed mounted")},
)
_ARMOURS = {
    0: "unarmoured|без брони|нет брони",
    1: "light|light armour|leather armour|лёгкая|лёгкая броня|кожаная|кожаный доспех",
    2: "reinforced|lamellar armour|усиленная|усиленная броня|ламеллярный доспех",
    3: "plate armour|латы|латный доспех",
}
_HORSES = {0: "yes|horse|да|есть|лошадь|конь"}
_RANK = re.compile(r"([0-9])(?![0-9])(.*)|(.*)\(([0-9])\)")
_AND = re.compile(r" (?:and|и|\+|&) ", re.IGNORECASE)


@dataclass(frozen=True)
class Soldier:
    draft: Draft
    profile: Profile
    belongings: Belongings
    kit: Kit
    unspent: int

    @property
    def raises(self) -> list[tuple[str, int, int]]:
        """Each stat's steps up from its start: the stat, the value bought, and its price."""
        return raises_of(self.profile)

    @property
    def spent(self) -> int:
        return sum(price for _stat, _value, price in self.raises)


def raises_of(profile: Profile) -> list[tuple[str, int, int]]:
    return [
        (stat.key, value, value - stat.start)
        for stat in STATS.values()
        for value in range(stat.start + 1, min(stat.bought(profile), stat.cap) + 1)
    ]


def _named(own: dict[int, Text], also: dict[int, str]) -> list[tuple[Text, int]]:
    return [
        *((word, rank) for rank, words in also.items() for word in words.split("|")),
        *((b, a) for a, b in own.items()),
    ]


@dataclass
class _Reading:
    draft: Draft
    armoury: Armoury
    past_caps: bool
    values: dict[str, Any] = field(default_factory=dict)
    horse: dict[str, int] | None = None
    unspent: int | None = None

    def __post_init__(self) -> None:
        tongue = self.draft.tongue
        arms = [*((each.label, key) for key, each in self.armoury.items()), (phrase("Shield"), SHIELD)]
        self.weapons = Lexicon[str](tongue, arms)
        self.armours = Lexicon(tongue, _named({**ARMOUR}, _ARMOURS))
        self.bardings = Lexicon(tongue, [*_named({**BARDING}, _HORSES), (phrase("Unbarded"), 0)])
        self.states = Lexicon(tongue, ((label, key) for key, label in STATES.items()))

    def stat(self, part: Part) -> None:
        key = part.key if part.marks else "max_health"
        stat = STATS["health" if key == "max_health" else key]
        most = MAX_NUMBER if self.past_caps and not stat.is_skill else stat.cap
        least = MIN_HEALTH if key == "health" and "/" in part.lines[0].text else int(key == "max_health")
        if found := self.draft.figure(part, least, most, self.states.get):
            self.values[key] = found.value
            if key == "health" and found.out_of is not None:
                self.values["max_health"] = found.out_of
                if found.value > found.out_of or not found.out_of:
                    self.draft.fault(
                        phrase("Write what is left first, and then the most: 3/5."), found.line, part.label
                    )
            elif found.out_of is not None:
                self.draft.keep(found.line, part.label, f"{found.value}/{found.out_of}")

    def rank(self, part: Part, names: Lexicon[int], most: int) -> int | None:
        """`2`, `Lamellar`, or both."""
        line = part.value()
        self.draft.take_last(part, line, line.text.casefold())
        with self.draft.reading(line.number, part.label):
            if not (match := _RANK.fullmatch(line.text)):
                return self._rank_named(part, line, names, most)
            rank, words = int(match[1] or match[4]), (match[2] or match[3] or "").strip(" ()-–—,.")
            if rank > most:
                reason = phrase("“{text}” is not a whole number from {least} to {most}.", text=rank, least=0, most=most)
                raise Refusal(reason)
            if words and names.about(words) != rank:
                self.draft.keep(line.number, part.label, line.text)
            return rank
        return None

    def _rank_named(self, part: Part, line: Line, names: Lexicon[int], most: int) -> int | None:
        if is_none(line.text) or names.about(line.text) is not None:
            return names.about(line.text)
        if part.key != "horse":
            raise Refusal(
                phrase("“{text}”: write its armour as a number, from 0 to {most}.", text=line.text[:60], most=most)
            )
        # Anything else that is said of a horse is its name or its looks.
        self.draft.keep(line.number, part.label, line.text)
        return 0

    def arms(self, part: Part) -> None:
        """Under “Weapon” they fill his hands in the order written, and a shield goes to the off hand."""
        for item in take_list(part, self.weapons.begins):
            for name in [item.text] if self.weapons.about(item.text) else _AND.split(item.text)[:9]:
                with self.draft.reading(item.line, part.label, name):
                    self._arm(part, item.line, name)

    def _arm(self, part: Part, line: int, name: str) -> None:
        bare = re.sub(r" ?\([^()]*\)$", "", name[:200])
        key = self.weapons.about(name) or self.weapons.find(bare)
        places = ["off_hand"] if key == SHIELD else ["weapon", "spare"] if part.key == "weapon" else [part.key]
        if key != SHIELD and part.key == "weapon" and self.armoury[key].blocks_off_hand:
            places.append("off_hand")
        place = next((each for each in places if each not in self.values), None)
        if place is None:
            raise Refusal(phrase("“{text}”: a sheet has a weapon, an off hand and a second weapon.", text=name[:60]))
        self.values[place] = key
        if not self.weapons.about(name) and bare != name:
            self.draft.keep(line, part.label, name)

    def shield(self, part: Part) -> None:
        line = part.value()
        if line.text[:1].isdigit():
            self.draft.take_last(part, line, line.text)
        number = re.fullmatch(r"([0-9]{1,2}(?:[.,]5)?)(?: ?/ ?10)?", line.text)
        if number and (left := float(number[1].replace(",", "."))) <= SHIELD_STRENGTH:
            self.values["shield"] = left
        elif is_none(line.text):
            return
        elif self.bardings.get(line.text) != 0:
            reason = phrase("Write “yes”, “no”, or the strength that it has left, up to {most}.", most=SHIELD_STRENGTH)
            self.draft.fault(reason, line.number, part.label)
        if self.values.setdefault("off_hand", SHIELD) != SHIELD:
            self.draft.keep(line.number, part.label, line.text)

    def read(self, part: Part) -> None:
        key, draft = part.key, self.draft
        if key in (*STATS, "max_health"):
            self.stat(part)
        elif key in ("weapon", "off_hand", "spare"):
            self.arms(part)
        elif key == "shield":
            self.shield(part)
        elif key == "armour":
            self.values[key] = self.rank(part, self.armours, max(ARMOUR)) or 0
        elif key in ("horse", "barding"):
            if (rank := self.rank(part, self.bardings, max(BARDING))) is not None:
                self.horse = (self.horse or {}) | {"armour": rank}
        elif key == "horse_health" and (found := draft.figure(part, MIN_HEALTH, MAX_NUMBER)):
            self.horse = (self.horse or {}) | {"health": found.value}
        elif key in WOUNDS and (found := draft.figure(part, 0, MAX_WOUNDS)):
            self.values[key] = found.value
        elif key == "points" and (found := draft.figure(part, 0, MAX_POINTS)):
            self.unspent = found.value
            if found.out_of is not None:
                draft.fault(phrase("Write only what is left to spend, as one number."), found.line, part.label)
        elif key in ("speed", "riding_speed"):
            draft.figure(part, 0, MAX_NUMBER)

    def profile(self) -> Profile:
        values, draft = self.values, self.draft
        most = values.get("max_health")
        if most is not None and values.setdefault("health", most) > most and not draft.is_faulty:
            draft.fault(phrase("Write what is left first, and then the most: 3/5."))
        missing = [stat for stat in STATS.values() if stat.key not in values]
        if len(missing) == len(STATS) and not draft.is_faulty:
            draft.fault(phrase("No figures were found. Write lines such as “Health: 5”."))
        for stat in missing if not draft.is_faulty else ():
            draft.assume(stat.label, stat.start)
        profile = Profile(**values)
        profile = replace(profile, horse=None if self.horse is None else Horse(**self.horse))
        with draft.reading(draft.line, ""):
            check_kit(profile, self.armoury)
        return profile


@dataclass(frozen=True)
class SoldierReader:
    tongue: Languages
    armoury: Armoury
    measures: Measures
    starting_points: int
    # A GM's figures may be past the caps.
    past_caps: bool = False

    def read(self, text: str) -> list[Soldier]:
        scanner = Scanner(self.tongue, (ANYBODY, _LABELS), ONCE)
        blocks, _unread = scanner.blocks(lines_in(text, MAX_TEXT), MAX_CHARACTERS, struck_in(text))
        if not blocks:
            raise Refusal(phrase("No figures were found. Write lines such as “Health: 5”."))
        return [self._soldier(block) for block in blocks]

    def _soldier(self, block: Block) -> Soldier:
        draft = Draft(self.tongue, block.number)
        reading, belongings = _Reading(draft, self.armoury, self.past_caps), Belongings(draft, self.measures)
        for part in block.parts:
            if part.key == "things":
                belongings.read(part)
            elif not draft.read_common(part, self.measures.coinage):
                reading.read(part)
        profile, unspent = reading.profile(), reading.unspent
        if unspent is None:
            unspent = max(0, self.starting_points - sum(price for _stat, _value, price in raises_of(profile)))
            if unspent and not draft.is_faulty:
                draft.remark(phrase("Of the starting points, these are left to spend: {points}.", points=unspent))
        kit = belongings.settle(Kit(self.measures))
        draft.finish(block)
        return Soldier(draft, profile, belongings, kit, unspent)
