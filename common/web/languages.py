"""Finding a name by what somebody typed, in any of the app's languages."""

from functools import lru_cache

from django.conf import settings
from django.utils import translation

from common.lexicon import Languages
from common.phrases import Text

MAX_QUERY = 100


def folded(text: str) -> str:
    return " ".join(text.casefold().replace("ё", "е").replace("’", "'").split())


@lru_cache(maxsize=10_000)
def spellings(name: Text) -> tuple[str, ...]:
    """The name in each language."""

    def spelt(language: str) -> str:
        with translation.override(language):
            return str(name)

    return tuple(dict.fromkeys(spelt(language) for language, _label in settings.LANGUAGES))


LANGUAGES = Languages(spellings, folded)


def is_same_name(one: Text, other: Text) -> bool:
    """Says whether two names are spelt alike in any language."""
    return not {*map(folded, spellings(one))}.isdisjoint(map(folded, spellings(other)))


def matches(query: str, *names: Text) -> bool:
    """Says whether every word of the query is part of one of the names."""
    text = folded(" ".join(spelling for name in names for spelling in spellings(name)))
    return all(word in text for word in folded(query[:MAX_QUERY]).split())
