"""The words that head Old World's figures and lists: the app's own in each language, and others that people write."""

from common.phrases import Name, phrase
from sheets.old_world.rules.characteristics import LABELS, MAIN, SHORT
from sheets.rules.pasted.grids import GridLayout
from sheets.rules.pasted.labels import ANYBODY, CAPTION, words_of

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
