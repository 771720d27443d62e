"""The words that head a figure or a list: the app's own in each language, and others that people write."""

from collections.abc import Iterable, Mapping

from common.lexicon import Languages
from common.phrases import Text, phrase

# A heading over other labels, which names nothing itself.
CAPTION = "caption"
STORIES = ("biography", "notes")

Words = Mapping[str, Iterable[Text]]


def words_of(table: Mapping[str, str], *own: Mapping[str, Text]) -> Words:
    """Joins the words that people write for each key, split at `|`, with the app's own labels for it."""
    return {key: [*words.split("|"), *(each[key] for each in own if key in each)] for key, words in table.items()}


def label_key(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold().replace("ё", "е")))


def spelt(tongue: Languages, *tables: Words) -> dict[str, str]:
    """Maps every spelling of every label to its key. A later table wins."""
    named = ((key, name) for table in tables for key, names in table.items() for name in names)
    return {
        label_key(spelling): key
        for key, name in named
        for spelling in ((name,) if isinstance(name, str) else tongue.spellings(name))
    }


ANYBODY = words_of(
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
