"""Reads uploaded JSON strictly, and says what is wrong with a file in the reader's language."""

import errno
import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from common.errors import Refusal
from common.phrases import Text, joined, phrase

_AN_OBJECT, _A_LIST = phrase("Input should be an object"), phrase("Input should be a valid array")
_WHOLE = phrase("Input should be a valid integer")
_ONE_OF = phrase("Input should be {expected}")
_FAULTS = {
    "missing": phrase("Field required"),
    "int_type": _WHOLE,
    "int_from_float": _WHOLE,
    "float_type": phrase("Input should be a valid number"),
    "finite_number": phrase("Input should be a finite number"),
    "string_type": phrase("Input should be a valid string"),
    "bool_type": phrase("Input should be a valid boolean"),
    "list_type": _A_LIST,
    "tuple_type": _A_LIST,
    "frozen_set_type": _A_LIST,
    "dict_type": _AN_OBJECT,
    "model_type": _AN_OBJECT,
    "dataclass_type": _AN_OBJECT,
    "literal_error": _ONE_OF,
    "greater_than_equal": phrase("Input should be greater than or equal to {ge}"),
    "less_than_equal": phrase("Input should be less than or equal to {le}"),
    "string_too_long": phrase("String should have at most {max_length} characters"),
    "string_too_short": phrase("String should have at least {min_length} character"),
    "too_long": phrase("It should have at most {max_length} items, not {actual_length}"),
    "too_short": phrase("It should have at least {min_length} items, not {actual_length}"),
    "union_tag_not_found": phrase("Unable to extract tag using discriminator {discriminator}"),
    "union_tag_invalid": phrase(
        "Input tag '{tag}' found using {discriminator} does not match any of the expected tags: {expected_tags}"
    ),
}
_SYNTAX = {
    "Expecting value": phrase("Expecting value"),
    "Expecting ',' delimiter": phrase("Expecting ',' delimiter"),
    "Expecting ':' delimiter": phrase("Expecting ':' delimiter"),
    "Expecting property name enclosed in double quotes": phrase("Expecting property name enclosed in double quotes"),
    "Unterminated string starting at": phrase("Unterminated string starting at"),
    "Invalid control character at": phrase("Invalid control character at"),
    "Extra data": phrase("Extra data"),
}
_SYSTEM = {
    errno.ENOENT: phrase("No such file or directory"),
    errno.EACCES: phrase("Permission denied"),
    errno.EISDIR: phrase("Is a directory"),
    errno.ENOMEM: phrase("Cannot allocate memory"),
}


def of_fault(fault: ErrorDetails) -> Text:
    """A rare kind stays as pydantic has it."""
    facts = {name: str(value)[:500] for name, value in fault.get("ctx", {}).items()}
    if "expected" in facts:
        others, found, last = facts["expected"].rpartition(" or ")
        facts["expected"] = f"{others} {phrase('or')} {last}" if found else last
    known = _FAULTS.get(fault["type"])
    return known.of(**facts) if known else fault["msg"][:600]


def of_json(error: Exception) -> Text:
    if not isinstance(error, json.JSONDecodeError):
        return str(error)
    cause = _SYNTAX.get(error.msg, error.msg)
    return phrase("{cause}: line {line} column {column}", cause=cause, line=error.lineno, column=error.colno)


def of_system(error: OSError) -> Text:
    return _SYSTEM.get(error.errno or 0) or error.strerror or str(error)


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


_AS_NOUGHTS = bytes.maketrans(b"123456789", b"0" * 9)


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
    if len(found := dict(pairs)) < len(pairs):
        twin = next(key for key, count in Counter(key for key, _value in pairs).items() if count > 1)
        raise Refusal(phrase("The key “{key}” is given twice in one object.", key=shown(twin)))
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
    # Checking each number takes as long as all the rest.
    whole = _whole if b"0" * MAX_DIGITS in text.encode(errors="replace").translate(_AS_NOUGHTS) else None
    try:
        data = json.loads(
            text, object_pairs_hook=without_twins, parse_int=whole, parse_float=_finite, parse_constant=_finite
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


@dataclass(frozen=True)
class _AsJson:
    """Checks name a cause beforehand, and nearly all pass, so the value is written out only when it is shown."""

    value: object

    def __str__(self) -> str:
        return shown(json.dumps(self.value, ensure_ascii=False, default=str))


def unfit(value: object) -> Text:
    return phrase("it cannot be {value}", value=_AsJson(value))
