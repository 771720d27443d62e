"""What pydantic, the JSON decoder and the system say in English, as text that takes the reader's language."""

import errno
import json

from pydantic_core import ErrorDetails

from common.phrases import Text, phrase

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
