"""Reading one cell as people fill it in: a figure, a yes or no, a list."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from common.errors import Refusal
from common.phrases import Text, figure, joined, phrase

MAX_ITEMS = 150
QUOTED = 60
# It clears a value, where an empty cell would keep it.
DASH = "—"

Cell = Text | int

_NOTHING = re.compile(r"[-–—−_ ]*|none|n/?a|nil|null|нет", re.IGNORECASE)
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,15}(?:\.[0-9]{0,20})?(?:[eE][+-]?0?[0-9])?|\.[0-9]{1,20}) ?%?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([ ,.'])[0-9]{3}(?:\1[0-9]{3})*((?!\1)[.,][0-9]+)?")
# The start of “Any two of: A, B, C”, whose commas belong to one item. Its group is the words for how many.
SOME_OF = re.compile(
    r"(any \w+|люб\w+(?: \w+)?|\w+ люб\w+|(?:one|two|three)(?= [\w ]{2,17}:)) (?:of|from|из)"
    r"(?: the following| these| следующих| перечисленных)?(?:: ?| )",
    re.IGNORECASE,
)
_THOUSANDS_COMMA = re.compile(r"(?<=[0-9]),[0-9]{3}(?![0-9])")
_YES = {"yes", "y", "true", "t", "1", "on", "x", "+", "✓", "✔", "да", "д", "истина", "есть", "х"}
_NO = {"no", "n", "false", "f", "0", "off", "н", "ложь"}


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def quoted(text: str) -> str:
    return text if len(text) <= QUOTED else text[: QUOTED - 1] + "…"


def decimal(text: str, most: int = 999) -> Decimal:
    """Reads a number. A comma is the decimal point, unless it could mark thousands within `most`."""
    plain = re.sub("[−–—]", "-", text)
    if most > 999 and (grouped := _THOUSANDS.fullmatch(plain)):
        if grouped[1] == "." and not grouped[2] and plain.count(".") == 1:
            either = {"one": plain.replace(".", ""), "other": plain.rstrip("0").rstrip(".")}
            raise Refusal(phrase("Is that {one} or {other}? Write one of them.", **either))
        plain = plain.replace(grouped[1], "")
    if is_nothing(plain):
        return Decimal(0)
    if not (match := _NUMBER.fullmatch(plain.replace(",", "."))):
        raise Refusal(phrase("“{text}” is not a number.", text=quoted(text)))
    return Decimal(match[1] + match[2])


def whole(text: str, least: int, most: int, *, percent: bool = False) -> int:
    """Reads a whole number. It allows for a spreadsheet's 0.05 for 5%, and for its rounding errors."""
    number = decimal(text, most)
    if percent and 0 < number < 1 and "%" not in text:
        number *= 100
    if abs(number - round(number)) > Decimal("1e-6") or not least <= round(number) <= most:
        bounds = {"least": figure(least), "most": most}
        raise Refusal(phrase("“{text}” must be a whole number from {least} to {most}.", text=quoted(text), **bounds))
    return round(number)


def yes_or_no(text: str) -> bool:
    word = re.sub(r"[.,]0+$", "", text.casefold())
    if word not in _YES | _NO and not is_nothing(word):
        raise Refusal(phrase("“{text}” must be yes or no.", text=quoted(text)))
    return word in _YES


def ticked(flag: bool) -> Text:
    return phrase("yes") if flag else phrase("no")


def _keeps_comma(text: str, start: int, at: int) -> bool:
    """Says whether the item that begins at `start` goes on past this comma, as `1,000 gc` does."""
    return bool(_THOUSANDS_COMMA.match(text, at) or SOME_OF.match(text[start : start + QUOTED].lstrip("•·*- ")))


def _cut(text: str, marks: str) -> list[str]:
    found, start, depth = [], 0, 0
    for mark in re.finditer(f"[(){marks}]", text):
        if mark[0] in "()":
            depth = max(0, depth + (1 if mark[0] == "(" else -1))
        elif not (depth or (mark[0] == "," and _keeps_comma(text, start, mark.start()))):
            found.append(text[start : mark.start()])
            start = mark.end()
    return [" ".join(each.split()) for each in [*found, text[start:]]]


def items(text: str, known: Callable[[str], object] = lambda _text: False) -> list[str]:
    """Splits a list at commas, semicolons, bars and line breaks, but never inside brackets or a `known` name."""
    found: list[str] = []
    for line in _cut(text, ";|\n"):
        found += [line] if known(line) else [each.lstrip("•·*- ").rstrip(". ") for each in _cut(line, ",")]
    listed: list[str] = []
    for each in (each for each in found if not is_nothing(each)):
        # A comma may stand before the last word of “A, or B” and of “A, B, and C”.
        if listed and re.match("(?i)(?:or|или) ", each):
            listed[-1] += f" {each}"
        else:
            listed.append(re.sub("(?i)^(?:and|и) ", "", each))
    if len(listed) > MAX_ITEMS:
        raise Refusal(phrase("A list has at most {limit} lines.", limit=MAX_ITEMS))
    return listed


def listed(texts: Iterable[object]) -> Text:
    return joined(texts, "; ")
