"""Reads uploaded JSON strictly, and says what is wrong in a player's words."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from common.error_wording import of_fault, of_json
from common.errors import Refusal
from common.phrases import Text, joined, phrase

MAX_DIGITS = 15
MAX_NESTING = 40
TOO_DEEP = phrase("Lists and objects can be nested at most {limit} deep.", limit=MAX_NESTING)
MISSING, UNKNOWN = phrase("it is missing"), phrase("unknown key")
# PostgreSQL stores neither NUL nor half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_SUSPECT = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_BOUNDS = {
    "greater_than_equal": phrase("it must be at least {limit}"),
    "less_than_equal": phrase("it must be at most {limit}"),
    "too_long": phrase("its length must be at most {limit}"),
    "string_too_long": phrase("its length must be at most {limit}"),
}


def text_of(raw: bytes) -> str:
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        raise Refusal(phrase("The file is not UTF-8 or UTF-16 text. Save it as UTF-8.")) from None
    if not text.strip():
        raise Refusal(phrase("The file is empty."))
    return text


def without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Builds an object and refuses a repeated key, of which a parser would silently keep the last."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(phrase("The key “{key}” is given twice in one object.", key=shown(key)))
        found[key] = value
    return found


def shown(value: object) -> str:
    """Shortens a value from a file for use in a message."""
    return _UNSTORABLE.sub("\ufffd", str(value)[:60])


def _whole(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise Refusal(phrase("A number can have at most {limit} digits.", limit=MAX_DIGITS))
    return int(digits)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(shown(text))
    return number


def _check_nesting(data: object) -> None:
    level: list[Any] = [[data]]
    for _depth in range(MAX_NESTING + 1):
        inside = (each for outer in level for each in (outer.values() if type(outer) is dict else outer))
        if not (level := [each for each in inside if type(each) in (dict, list)]):
            return
    raise Refusal(TOO_DEEP)


def _is_unstorable(data: object) -> bool:
    """Looks for NUL or half a surrogate pair. Written out anew, a whole pair is one character and NUL is an escape."""
    text = json.dumps(data, ensure_ascii=False).replace("\\\\", "")
    return "\\u0000" in text or bool(_UNSTORABLE.search(text))


def object_in(text: str) -> dict[str, Any]:
    try:
        data = json.loads(
            text, object_pairs_hook=without_twins, parse_int=_whole, parse_float=_finite, parse_constant=_finite
        )
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except ValueError as error:
        raise Refusal(phrase("The file is not valid JSON: {cause}.", cause=of_json(error))) from None
    if not isinstance(data, dict):
        raise Refusal(phrase("This should be a JSON object, in curly brackets."))
    _check_nesting(data)
    if _SUSPECT.search(text) and _is_unstorable(data):
        raise Refusal(phrase("A text holds a character that cannot be stored, such as NUL."))
    return data


def check_format(data: dict[str, Any], newest: int) -> None:
    if type(number := data.get("format")) is int and number > newest:
        reason = phrase(
            "This file is in format {format}, and this Muster Roll reads up to {newest}. Ask the host to upgrade it.",
            format=number,
            newest=newest,
        )
        raise Refusal(reason)


def faults_in(error: ValidationError) -> Iterator[tuple[str, Text]]:
    """Yields each fault's place, such as `things #2 › count`, and its cause."""
    faults = error.errors(include_url=False)
    # A list whose only item is faulty is also reported as too short, which would mislead.
    for fault in [each for each in faults if each["type"] != "too_short"] or faults:
        place = "".join(f" #{part + 1}" if isinstance(part, int) else f" › {shown(part)}" for part in fault["loc"])
        kind, facts = fault["type"], fault.get("ctx", {})
        if kind in _BOUNDS:
            cause: Text = _BOUNDS[kind].of(limit=facts.get("max_length", facts.get("ge", facts.get("le"))))
        elif kind in ("extra_forbidden", "unexpected_keyword_argument"):
            cause = UNKNOWN
        else:
            cause = MISSING if kind == "missing" else joined([unfit(fault["input"]), f"({of_fault(fault)})"], " ")
        yield place.removeprefix(" › "), cause


def unfit(value: object) -> Text:
    return phrase("it cannot be {value}", value=shown(json.dumps(value, ensure_ascii=False, default=str)))
