"""The words that head a figure or a list: the app's own in each language, and others that people write."""

from collections.abc import Iterable, Mapping

from common.lexicon import Languages
from common.phrases import Name, Text, phrase
from sheets.la_rochelle.rules.changes import LABELS as PROFILE_LABELS
from sheets.old_world.rules.characteristics import LABELS, SHORT

# A heading over other labels, which names nothing itself.
CAPTION = "caption"
STORIES = ("biography", "notes")

Words = Mapping[str, Iterable[Text]]


def _words(table: Mapping[str, str], *own: Mapping[str, Text]) -> Words:
    return {key: [*words.split("|"), *(each[key] for each in own if key in each)] for key, words in table.items()}


def label_key(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold().replace("ё", "е")))


def spelt(tongue: Languages, *tables: Words) -> dict[str, str]:
    """Each label's key, by its letters. A later table wins."""
    named = ((key, name) for table in tables for key, names in table.items() for name in names)
    return {
        label_key(spelling): key
        for key, name in named
        for spelling in ((name,) if isinstance(name, str) else tongue.spellings(name))
    }


# Latin headings are often typed with the Cyrillic letters that look the same.
COLUMNS = _words(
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
ROWS = _words(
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
_CAPTIONS = _words(
    {
        CAPTION: "Main Profile|Secondary Profile|Main|Secondary|Primary|Profile|Characteristics|Stats|Advance Scheme"
        "|Основной профиль|Вторичный профиль|Дополнительный профиль|Профиль|Характеристики|Основные|Вторичные"
        "|Основные характеристики|Вторичные характеристики|Дополнительные характеристики|Схема развития"
    }
)
_LESSONS = _words(
    {"skills": "Skill|Умения|Скиллы|Скилы", "talents": "Talent|Талант"},
    {"skills": phrase("Skills"), "talents": phrase("Talents")},
)
_CAREER = _words(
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
_ANYBODY = _words(
    {
        "name": "Character|Character Name|Персонаж|Имя персонажа",
        "things": "Trappings|Equipment|Inventory|Gear|Kit|Possessions|Снаряжение|Имущество|Инвентарь|Экипировка|Вещи",
        "money": "Cash|Coins|Wealth|Монеты",
        "biography": "Bio|Background|Backstory|History|Story|Квента|История|Предыстория|Био",
        "notes": "Notes|Заметки|Примечания",
    },
    {"name": phrase("Name"), "things": phrase("Belongings"), "money": phrase("Money")},
    {"biography": phrase("Biography"), "notes": phrase("Private notes")},
)
_ADVENTURER = _words(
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
_SOLDIER = _words(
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
    PROFILE_LABELS,
    {"points": phrase("Points to spend"), "speed": phrase("Speed on foot"), "riding_speed": phrase("Speed mounted")},
)

CAREER = (COLUMNS, _CAPTIONS, _LESSONS, _CAREER)
ADVENTURER = (COLUMNS, _CAPTIONS, _LESSONS, _ANYBODY, _ADVENTURER)
SOLDIER = (_ANYBODY, _SOLDIER)
