"""What search looks in, and what it looks for. SQLite folds the case of ASCII only, so both are folded here."""

import re
import unicodedata
from collections.abc import Iterator

import snowballstemmer
from django.conf import settings
from django.utils import translation

from campaigns import hooks
from campaigns.models import LogEntry
from common.web.languages import MAX_QUERY, folded

# 2d10 is two words, so that d10 finds it.
WORD = re.compile(r"[^\W\d_]+\d*|\d+")
# Letters that a stem has in some of its forms only: stori(es) and story, колодец and колодца, замок and замка.
UNSTEADY = re.compile(r"(?<=\w{4})[iy]$|(?<=\w{3})(?:ец|ок|(?<![аеиоуыэюя])[цк])$")
SHORTEST_STEM = 3


def _split(text: str) -> list[str]:
    return list(dict.fromkeys(WORD.findall(folded(unicodedata.normalize("NFKC", text)))))


def words_in(*texts: str) -> str:
    """Returns each word of the texts once, with a space on both sides."""
    return f" {' '.join(_split(' '.join(texts)))} "


def _told(entry: LogEntry) -> Iterator[str]:
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            story = hooks.narrators()[entry.kind](entry.data)
            text = " ".join(map(str, [story.summary, *story.lines]))
        yield text


def words_of(entry: LogEntry) -> str:
    """Returns an entry's search words, which include its rolls and events in every language."""
    told = _told(entry) if entry.data and entry.kind in hooks.narrators() else ()
    return words_in(entry.author_name, entry.speaker, entry.prose, *told)


def _sought(word: str) -> str:
    if len(word) < SHORTEST_STEM or not word.isalpha():
        return f" {word} "
    stem = UNSTEADY.sub("", snowballstemmer.stemmer("english" if word.isascii() else "russian").stemWord(word))
    return f" {stem if len(stem) >= SHORTEST_STEM and word.startswith(stem) else _root(word, stem)}"


def _root(word: str, stem: str) -> str:
    """Returns the start of a word whose stem is unusable: the stemmer may cut too deep, or make "hope" of "hoping"."""
    return word[: max(SHORTEST_STEM, len(stem) - 1)]


def sought_in(query: str) -> list[str]:
    """Returns what a text's `words_in` must all contain to match: stems of words, and short words or numbers whole."""
    return [_sought(word) for word in _split(query[:MAX_QUERY])]
