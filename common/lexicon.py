"""Finding what a name means, in any of the app's languages, as loosely as is safe."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

import snowballstemmer

from common.errors import Refusal
from common.phrases import Text, phrase

T = TypeVar("T")

# Longer text is no name, nor near one.
LONGEST = 120
SHOWN = 60
# Each takes milliseconds to find, and nobody reads more.
MAX_SUGGESTIONS = 200
# How alike a slip of the pen leaves two words. “Shovel” and “Shield” come to 0.67, and “Boat” and “Bolt” to 0.75.
NEAR = 0.8

_WORD = re.compile(r"[^\W_]+")
_ARTICLES = frozenset({"the", "a", "an"})


@dataclass(frozen=True)
class Languages:
    """Gives a name's spellings in each language, and the way to compare them."""

    spellings: Callable[[Text], tuple[str, ...]]
    folded: Callable[[str], str]
    # Accepted suggestions: what was written, folded, and the name that it stands for.
    accepted: Mapping[str, str] = field(default_factory=dict, compare=False)

    def accepting(self, pairs: Iterable[tuple[str, str]]) -> "Languages":
        return replace(self, accepted={self.folded(written): name for written, name in pairs})


class Unknown(Refusal):
    """A name that was not found. `suggestion` is the nearest name, if any is near."""

    def __init__(self, text: str, suggestion: str = "") -> None:
        self.text, self.suggestion = text, suggestion
        super().__init__(
            phrase("“{text}” is unknown. Did you mean “{name}”?", text=text, name=suggestion)
            if suggestion
            else phrase("“{text}” is unknown. Add it first, or check its spelling.", text=text)
        )


def words_of(text: str) -> list[str]:
    words = _WORD.findall(text.casefold().replace("ё", "е"))
    return [word for word in words if word not in _ARTICLES] or words


def squeezed(text: str) -> str:
    """Keeps only letters and digits, so that no hyphen, apostrophe or broken line matters."""
    return "".join(words_of(text))


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    if word.isascii():
        return re.sub(r"(?<=ch|sh|ss)es$|(?<!s)s$", "", word.replace("knives", "knife").replace("our", "or"))
    stem: str = snowballstemmer.stemmer("russian").stemWord(word)
    return stem


def _stemmed(text: str) -> str:
    """Removes plural and Russian case endings."""
    return " ".join(map(_stem, words_of(text)))


def _is_near_miss(text: str, name: str) -> bool:
    """Compares only the words that differ, so that a throwing net is not near a throwing axe."""
    written, known = [word for word in words_of(text) if not word.isdigit()], words_of(name)
    one, other = "".join(it for it in written if it not in known), "".join(it for it in known if it not in written)
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() >= NEAR


class Lexicon(Generic[T]):
    def __init__(self, tongue: Languages, names: Iterable[tuple[Text, T]]) -> None:
        self._folded, self._accepted = tongue.folded, tongue.accepted
        self._nearest: dict[str, str] = {}
        self._meanings = {
            tongue.folded(spelling): (spelling, meaning)
            for name, meaning in names
            for spelling in tongue.spellings(name)
        }

    def _index(self, loosened: Callable[[str], str]) -> dict[str, T | None]:
        """Indexes the names by a looser form. A form that two names share finds neither."""
        index: dict[str, T | None] = {}
        for spelling, meaning in self._meanings.values():
            key = loosened(spelling)
            index[key] = meaning if key and index.get(key, meaning) == meaning else None
        return index

    @cached_property
    def _by_letters(self) -> dict[str, T | None]:
        return self._index(squeezed)

    @cached_property
    def _by_stems(self) -> dict[str, T | None]:
        return self._index(_stemmed)

    @cached_property
    def _beginnings(self) -> set[str]:
        names = (words_of(spelling) for spelling, _meaning in self._meanings.values())
        return {"".join(words[:count]) for words in names for count in range(1, len(words) + 1)}

    def get(self, text: str) -> T | None:
        found = self._meanings.get(self._folded(text))
        return found[1] if found else None

    def about(self, text: str) -> T | None:
        """Finds a name whatever its punctuation, articles and endings, or by an accepted suggestion."""
        if len(text) > LONGEST:
            return None
        if (meaning := self.get(text)) is None:
            meaning = self._by_letters.get(squeezed(text))
        if meaning is None:
            meaning = self._by_stems.get(_stemmed(text))
        if meaning is None and (name := self._accepted.get(self._folded(text.strip()[:SHOWN]))):
            meaning = self.get(name)
        return meaning

    def begins(self, text: str) -> bool:
        """Whether it is a name, or the first words of one."""
        return len(text) <= LONGEST and (squeezed(text) in self._beginnings or self.about(text) is not None)

    def near(self, text: str) -> str:
        folded = self._folded(text.strip()[:SHOWN])
        if folded not in self._nearest and len(self._nearest) < MAX_SUGGESTIONS:
            close = [each for each in get_close_matches(folded, self._meanings) if _is_near_miss(folded, each)]
            self._nearest[folded] = self._meanings[close[0]][0] if close else ""
        return self._nearest.get(folded, "")

    def find(self, text: str) -> T:
        if (meaning := self.about(text)) is not None:
            return meaning
        raise Unknown(text.strip()[:SHOWN], self.near(text))
