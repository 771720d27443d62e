"""An Old World character's profile in pasted text, and the words that head its figures and lists."""

import re
from dataclasses import dataclass, field

from common.phrases import Name, joined, phrase
from sheets.old_world.rules.entries import CHARACTERISTICS, LABELS, MAIN, SHORT, Characteristic, step_of
from sheets.rules.pasted.draft import Draft
from sheets.rules.pasted.grids import NOTHING, Grid, GridLayout, Row
from sheets.rules.pasted.lines import ANYBODY, CAPTION, words_of

MAX_FIGURE = 100
# What rows are, by how many there are, when they do not say.
_UNNAMED = {1: ["current"], 2: ["starting", "current"], 3: ["starting", "scheme", "current"]}
_UNNAMED[4] = ["starting", "scheme", "taken", "current"]
_CELL = re.compile(r"\+?([0-9]{1,3})%?(?:/([0-9]{1,3}))?")


@dataclass
class Figures:
    draft: Draft
    rows: dict[str, dict[str, int]] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    wounds_left: int | None = None

    def row(self, role: str) -> dict[str, int]:
        return self.rows.setdefault(role, {})

    def written(self, key: str) -> int | None:
        return self.row("current").get(key, self.row("starting").get(key))

    def read_grid(self, grid: Grid) -> None:
        for problem in grid.problems:
            self.draft.fault(problem.cause, problem.row)
        roles = _UNNAMED.get(len(grid.rows), [""] * len(grid.rows))
        if len(grid.rows) == 2 and any(cell.startswith("+") for cell in grid.rows[1].cells.values()):
            roles = ["starting", "scheme"]
        used = set()
        for row, usual in zip(grid.rows, roles, strict=True):
            role = row.role or usual
            if not role or role in used:
                reason = phrase("Say what this row is: begin it with Starting, Scheme, Taken or Current.")
                self.draft.fault(reason, row.line)
            used.add(role)
            self._read_row(row, role)

    def _read_row(self, row: Row, role: str) -> None:
        for key, text in row.cells.items():
            match = _CELL.fullmatch("0" if text == NOTHING else text)
            if not match or max(int(match[1]), int(match[2] or 0)) > MAX_FIGURE or (match[2] and key != "wounds"):
                reason = phrase(
                    "“{text}” is not a whole number from {least} to {most}.", text=text, least=0, most=MAX_FIGURE
                )
                self.draft.fault(reason, row.line, str(SHORT.get(key, key.upper())))
                continue
            self.row(role)[key], self.lines[key] = int(match[2] or match[1]), row.line
            if match[2]:
                self.wounds_left = int(match[1])

    def settled(
        self, usual: dict[str, int], caps: dict[str, int]
    ) -> tuple[dict[Characteristic, int], dict[Characteristic, int]]:
        """His starting profile and his advances, which add up to what was written."""
        starting: dict[Characteristic, int] = {}
        taken: dict[Characteristic, int] = {}
        missing, unsaid = [], []
        for key in CHARACTERISTICS:
            first, bought, now = (self.row(role).get(key) for role in ("starting", "taken", "current"))
            if now is None and first is None:
                starting[key], taken[key] = usual.get(key, 0), 0
                if key not in usual:
                    missing.append(SHORT[key])
                elif not self.draft.is_faulty:
                    self.draft.assume(LABELS[key], usual[key])
                continue
            if first is not None and (bought is not None or now is None):
                starting[key], taken[key] = first, bought or 0
            elif first is None and bought is None and key in usual:
                taken[key] = max(0, min((now or 0) - usual[key], caps[key]))
                starting[key] = (now or 0) - taken[key]
                continue
            else:
                starting[key], taken[key] = self._from_current(key, first, bought, now or 0, caps[key])
            if caps[key] and bought is None and None in (first, now):
                unsaid.append(SHORT[key])
        if missing and not self.draft.is_faulty:
            self.draft.fault(phrase("These figures are missing: {names}.", names=joined(missing)))
        if unsaid and not self.draft.is_faulty:
            reason = phrase(
                "No advances are written for {names}, so they can all still be bought. If some were taken, "
                "put the figures in rows that begin with “Starting” and “Current”.",
                names=joined(unsaid),
            )
            self.draft.remark(reason, min(self.lines.values(), default=None))
        return starting, taken

    def _from_current(
        self, key: Characteristic, first: int | None, bought: int | None, now: int, cap: int
    ) -> tuple[int, int]:
        if bought is None:
            gained = 0 if first is None else now - first
            bought = max(0, min(gained - gained % step_of(key), cap))
        if bought > now:
            self.draft.fault(
                phrase("{name}: the advances are more than the figure.", name=LABELS[key]), self.lines[key]
            )
        elif first is not None and first != now - bought:
            reason = phrase(
                "{name}: no advances in these careers lead from {first} to {now}, so it starts at {start}.",
                name=LABELS[key],
                first=first,
                now=now,
                start=now - bought,
            )
            self.draft.remark(reason, self.lines[key])
        return now - bought, bought


SECOND = ("attacks", "wounds", "sb", "tb", "movement", "magic", "insanity", "fate")
# Some rows leave these columns empty, since nothing is bought in them.
DERIVED = ("sb", "tb", "insanity", "fate")

# Latin headings are often typed with the Cyrillic letters that look the same.
COLUMNS = words_of(
    {
        "ws": "РБ|НР|Рукопашная",
        "bs": "ДБ|НС|Дальний бой",
        "s": "Str|Сил",
        "t": "Tgh|Т|В|Стойкость",
        "ag": "Agi|Л|Лв|Ловк",
        "int": "И|Ин",
        "wp": "Will|Воля",
        "fel": "Хар|Харизма",
        "attacks": "Att|Ат|Атк",
        "wounds": "Wnd|Ран|Ранения",
        "sb": "Strength Bonus|Бонус силы",
        "tb": "Toughness Bonus|ТВ|Бонус выносливости",
        "movement": "Move|Mov|Mv|М|Дв|Ск|Скорость",
        "magic": "Mg",
        "insanity": "Insanity|Insanity Points|Безумие|Очки безумия",
        "fate": "Fate Points|Очки судьбы",
    },
    LABELS,
    SHORT,
    {key: Name("characteristic", key.upper()) for key in ("sb", "tb")},
    {"insanity": Name("characteristic", "IP"), "fate": Name("characteristic", "FP")},
    {"insanity": phrase("Insanity Points"), "fate": phrase("Fate")},
)
ROWS = words_of(
    {
        "starting": "Start|Starting Profile|Initial|Base|Начальные|Начальный|Стартовые|Стартовый|Старт|База|Базовые",
        "scheme": "Advance|Advance Scheme|Career|Схема|Схема развития|Развитие|Карьера",
        "taken": "Advances|Advances Taken|Bought|Взято|Куплено|Повышения",
        "current": "Current Profile|Total|Now|Текущие|Текущий|Итого|Итог|Сейчас",
    },
    {
        "starting": phrase("Starting"),
        "scheme": phrase("Scheme"),
        "taken": phrase("Taken"),
        "current": phrase("Current"),
    },
)
_CAPTIONS = words_of(
    {
        CAPTION: "Main Profile|Secondary Profile|Main|Secondary|Primary|Profile|Characteristics|Stats|Advance Scheme"
        "|Основной профиль|Вторичный профиль|Дополнительный профиль|Профиль|Характеристики|Основные|Вторичные"
        "|Основные характеристики|Вторичные характеристики|Дополнительные характеристики|Схема развития"
    }
)
_LESSONS = words_of(
    {"skills": "Skill|Умения|Скиллы|Скилы", "talents": "Talent|Талант"},
    {"skills": phrase("Skills"), "talents": phrase("Talents")},
)
_CAREER = words_of(
    {
        "name": "Name|Career|Career Name|Название|Карьера|Профессия",
        "tier": "Type|Tier|Career Type|Тип|Уровень",
        "trappings": "Trappings|Equipment|Gear|Снаряжение|Имущество|Экипировка|Вещи|Предметы",
        "entries": "Career Entries|Career Entry|Entries|Entered from|Входы|Вход|Входы в карьеру|Карьерные входы"
        "|Предыдущие карьеры|Предыдущие профессии",
        "exits": "Career Exits|Career Exit|Exits|Выходы|Выход|Выходы из карьеры|Карьерные выходы|Следующие карьеры"
        "|Следующие профессии|Дальнейшие карьеры",
        "note": "Note|Notes|Special|Special Rules|Примечание|Примечания|Особое",
        "condition": "Condition|Requirement|Requirements|Условие|Требования",
    },
    {"trappings": phrase("Trappings"), "exits": phrase("Exits"), "entries": phrase("Entered from")},
)
_ADVENTURER = words_of(
    {
        "race": "Species|Народ",
        "careers": "Career|Current Career|Present Career|Career Path|Карьера|Текущая карьера|Профессия",
        "earlier": "Previous Careers|Previous Career|Earlier Careers|Past Careers|Прошлые карьеры|Прежние карьеры"
        "|Предыдущие карьеры|Предыдущая карьера|Прошлые профессии",
        "fortune": "Fortune Points|Очки удачи",
        "xp": "Experience|Exp|Unspent XP|Current XP|Experience Points|Опыт|Экспа|Очки опыта|Свободный опыт|ХР",
        "spells": "Заклинания",
        "arms": "Weapons|Weapon|Оружие",
        "armour": "Armor|Доспех|Доспехи",
        "held": "Wielding",
        "load": "Encumbrance|Enc|Нагрузка",
    },
    {"race": phrase("Race"), "careers": phrase("Careers"), "fortune": phrase("Fortune"), "xp": phrase("XP")},
    {"spells": phrase("Spells"), "armour": phrase("Armour"), "held": phrase("In hand"), "load": phrase("Load")},
)
CAREER = (COLUMNS, _CAPTIONS, _LESSONS, _CAREER)
ADVENTURER = (COLUMNS, _CAPTIONS, _LESSONS, ANYBODY, _ADVENTURER)
GRIDS = GridLayout(COLUMNS, ROWS, (MAIN, SECOND, (*MAIN, *SECOND)), DERIVED)
