"""Text that the rules can produce without knowing the reader's language."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from common.frozen import quick

_translate: Callable[[str], str] = str


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


@quick
@dataclass(frozen=True)
class Phrase:
    """Text that is translated into the reader's language each time it is turned into a string."""

    template: str
    values: tuple[tuple[str, object], ...] = ()

    def of(self, **values: object) -> "Phrase":
        """Returns the phrase with its placeholders filled in."""
        return Phrase(self.template, tuple(values.items()))

    def __str__(self) -> str:
        text = _translate(self.template)
        return text.format(**{key: str(value) for key, value in self.values}) if self.values else text


@quick
@dataclass(frozen=True)
class Name:
    """A name from a catalogue. `table` keeps the skill Search apart from the button; a GM's own name stays as it is."""

    table: str
    text: str

    def __str__(self) -> str:
        # How gettext joins a context to its message.
        context = f"{self.table}\x04"
        return _translate(context + self.text).removeprefix(context)


@quick
@dataclass(frozen=True)
class Joined:
    parts: tuple[object, ...]
    separator: str

    def __str__(self) -> str:
        return self.separator.join(map(str, self.parts))

    def __bool__(self) -> bool:
        return bool(self.parts)


@quick
@dataclass(frozen=True)
class Cited:
    """Text that a page links to a rule of the reference. Anywhere else it reads as it is."""

    text: object
    rule: str

    def __str__(self) -> str:
        return str(self.text)


Text = Phrase | Name | Joined | Cited | str


def phrase(template: str, /, **values: object) -> Phrase:
    return Phrase(template, tuple(values.items()))


def joined(parts: Iterable[object], separator: str = ", ") -> Joined:
    """Joins the parts, leaving out empty text but keeping a zero."""
    return Joined(tuple(part for part in parts if part or not isinstance(part, str | Joined)), separator)


def cited(text: Text, rule: str) -> Text:
    """Links text to a rule of the reference. Empty text stays empty."""
    return Cited(text, rule) if text and rule else text


def figure(number: float) -> str:
    return f"{number:g}".replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
