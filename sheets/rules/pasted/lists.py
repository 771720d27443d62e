"""A list that wraps anywhere: where it ends, and what its items were before they were broken."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import takewhile

from common.errors import Refusal
from common.phrases import phrase
from common.tables.rows import SOME_OF
from sheets.rules.pasted.lines import DASH, Line
from sheets.rules.pasted.parts import TIER, Part, is_unfinished

# Whether some text is a name, or the first words of one.
Begins = Callable[[str], bool]

MAX_LIST = 10_000
# In words. More than that is a sentence.
LONGEST_ITEM = 7
_NONE = re.compile(rf"none|nothing|n/a|no|нет|ничего|отсутству[ею]т|[{DASH}]*", re.IGNORECASE)
_GOES_ON = re.compile(r"[(),;/+×&]|(?:or|and|with|of|или|либо|и|с|со)\b", re.IGNORECASE)
_JOINT = re.compile(r"[,;(/+]|(?<!\S)(?:or|and|with|или|и|с)(?!\S)", re.IGNORECASE)
_OR = re.compile(r"(?:or|или|либо) ", re.IGNORECASE)
_AND = re.compile(r"(?:and|и) ", re.IGNORECASE)
# A page's number beside a book's title, in a list that holds no numbers of its own.
_RUNNING_HEAD = re.compile(r"\d{1,3}(?: [^\d,;()+\s]+){2,8}|(?:[^\d,;()+\s]+ ){3,8}\d{1,3}")
_UNCOUNTED = ("skills", "talents", "entries", "exits")
_OTHER_LABEL = re.compile(r"[^\W\d][\w ’']{0,30}:")


@dataclass(frozen=True)
class Item:
    line: int
    text: str


def is_none(text: str) -> bool:
    return bool(_NONE.fullmatch(text.strip(" .")))


def split(text: str) -> list[tuple[int, str]]:
    """At commas and semicolons outside brackets. Each item comes with its place in the text."""
    items, depth, start = [], 0, 0
    for mark in re.finditer(r"[()\n;]|,(?!\d{3}(?!\d))", text):
        depth = 0 if mark[0] == "\n" else max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        among_options = mark[0] == "," and SOME_OF.match(text[start : start + 60].lstrip())
        if mark[0] not in "()" and not depth and not among_options:
            items.append((start, text[start : mark.start()]))
            start = mark.end()
    items.append((start, text[start:]))
    return [(at + len(item) - len(item.lstrip()), item.strip()) for at, item in items if item.strip()]


def _is_sentence(text: str) -> bool:
    if any(len(item.split()) > LONGEST_ITEM for item in _JOINT.split(text)):
        return True
    if text[-1] in "!?" and " " in text and not re.search("[,;]| (?:or|или) ", text):
        return True
    return text[-1] in '.…”"' and not re.search("[,;()]", text) and len(text.split()) > 3


class _Unwrapper:
    def __init__(self, lines: list[Line], begins: Begins) -> None:
        self.begins, self.text = begins, ""
        self.has_commas = any(len(split(line.text)) > 1 or line.text.endswith(",") for line in lines[:6])
        self.depth = 0

    def joint(self, line: Line, below: list[Line], *, after_page: bool) -> str | None:
        """What stands for the break before this line. `None` ends the list."""
        text, tail = line.text, self.text[-200:]
        rest = next((each.text for each in below if each.role != "page" and not each.text.isdigit()), "")
        if text.endswith("-") and rest:
            text = text[:-1] + rest.split()[0]
        if (
            line.role in ("title", "caption")
            or TIER.fullmatch(text)
            or (_OTHER_LABEL.match(text) and not SOME_OF.search(f"{tail[-20:]} {text}"))
        ):
            return None
        if line.role == "bullet":
            return None if _is_sentence(text) else "\n"
        if not tail or is_unfinished(tail):
            return None if line.apart and not after_page and _is_sentence(text) else " "
        last, first = _JOINT.split(tail.rpartition("\n")[2])[-1], _JOINT.split(text)[0].rstrip(").")
        if self.begins(f"{last} {first}") and any(map(str.isalpha, first)) and any(map(str.isalpha, last)):
            return " "
        run_on = " ".join([text, *(each.text for each in takewhile(lambda each: each.text[:1].islower(), below))])
        if text[0].isupper() and not self.depth and not self.begins(first) and _is_sentence(run_on):
            return None
        if (line.apart and not after_page) or tail.endswith(".") or _is_sentence(text):
            listed = not tail.endswith(".") and not _is_sentence(text) and self.begins(first)
            return " " if self.depth and ")" in text else "\n" if listed else None
        if self.depth or _GOES_ON.match(text) or re.fullmatch(r"[\d dкд]+", last):
            return " "
        if text[0].islower() and not last.strip()[:1].islower():
            return " "
        complete = tail.endswith((")", "%")) or (self.begins(last) and self.begins(first))
        return "\n" if complete or not self.has_commas else " "

    def add(self, joint: str, text: str) -> None:
        if joint == " " and re.search(r"\w-$", self.text[-2:]):
            # Before a capital it is the name's own hyphen, as in Barber-Surgeon.
            self.text, joint = self.text if text[0].isupper() and self.text[-2].islower() else self.text[:-1], ""
        self.depth = max(0, (joint != "\n") * self.depth + text.count("(") - text.count(")"))
        self.text += joint + text


def take_list(part: Part, begins: Begins = lambda _text: False) -> list[Item]:
    """Takes the list out of the part. Page numbers, and whatever follows the list, are left there."""
    unwrapper, starts, left = _Unwrapper(part.lines, begins), [], []
    for at, line in enumerate(part.lines):
        counts = not line.apart and re.search(r"(?:\b(?:with|and|с|и)|[×+])$", unwrapper.text[-5:])
        head = part.key in _UNCOUNTED and _RUNNING_HEAD.fullmatch(line.text) and not begins(line.text.split()[0])
        if line.role == "page" or (at and (head or (line.text.isdigit() and not counts))):
            left.append(replace(line, role="page"))
        elif line.text:
            after_page = bool(left) and left[-1].number == part.lines[at - 1].number
            joint = unwrapper.joint(line, part.lines[at + 1 : at + 5], after_page=after_page) if at else " "
            if joint is None:
                left += part.lines[at:]
                break
            unwrapper.add(joint, line.text)
            if len(unwrapper.text) > MAX_LIST:
                reason = phrase(
                    "Line {number}: a list has at most {limit} characters.", number=part.number, limit=MAX_LIST
                )
                raise Refusal(reason)
            starts.append((len(unwrapper.text) - len(line.text), line.number))
    part.lines = left
    return _items(unwrapper.text, starts)


def _items(text: str, starts: list[tuple[int, int]]) -> list[Item]:
    items: list[Item] = []
    on = 0
    for at, written in split(text):
        while on + 1 < len(starts) and starts[on + 1][0] <= at:
            on += 1
        item = re.sub(r"(?<=\() | (?=\))", "", written).rstrip(". ")
        if items and (_OR.match(item) or item.startswith("(")):
            items[-1] = Item(items[-1].line, f"{items[-1].text} {item}")
        elif not is_none(item):
            items.append(Item(starts[on][1], item[last.end() :] if (last := _AND.match(item)) else item))
    return items
