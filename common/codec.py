"""Frozen dataclasses to and from JSON that carries a format number."""

import json
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar

from annotated_types import Interval
from pydantic import BaseModel, ConfigDict, create_model
from pydantic_core import PydanticSerializationError, from_json, to_json

from common.errors import Refusal
from common.phrases import phrase

# The format of a codec that has no upgrades.
FORMAT = 1
STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
# For the large models of whole files, which most runs never build.
STRICT_WHEN_NEEDED: ConfigDict = {**STRICT, "defer_build": True}
TOO_NEW = phrase(
    "This was stored in format {format}, and this Muster Roll reads up to {newest}. Ask the host to upgrade it."
)

T = TypeVar("T")
# Takes a value as one format stores it, in plain JSON, and returns it as the next format stores it.
Upgrade = Callable[[Any], Any]


def as_json(data: object) -> bytes | str:
    try:
        return to_json(data)
    except PydanticSerializationError:
        # Half a surrogate pair, which validation will refuse in words.
        return json.dumps(data)


class Codec(Generic[T]):
    """Stores values of one type, leaving out those that equal their default.

    So a default is part of the format. To change one, or to rename or drop a key, append an upgrade: the first leads
    from format 1 to 2, and so on. Older values are upgraded as they are read, and the newest format is written.
    """

    def __init__(self, kind: Any, upgrades: Sequence[Upgrade] = ()) -> None:
        self._kind = kind
        self._upgrades = upgrades
        self.format = FORMAT + len(upgrades)

    @cached_property
    def _model(self) -> type[BaseModel]:
        """Built when first needed, since all of them take a second and tens of megabytes."""
        number = Annotated[int, Interval(ge=FORMAT)]
        return create_model("Stored", __config__=STRICT, format=(number, ...), value=(self._kind, ...))

    def dump(self, value: T) -> dict[str, Any]:
        stored = self._model.model_construct(None, format=self.format, value=value)
        return stored.model_dump(mode="json", exclude_defaults=True)

    def load(self, data: object) -> T:
        value: T = vars(self._model.model_validate_json(as_json(self._upgraded(data))))["value"]
        return value

    def parse(self, text: str | bytes) -> T:
        return self.load(from_json(text))

    def read(self, bare: object) -> T:
        """Loads a value that has no format number, such as one from a catalogue or a form, as the newest format."""
        return self.load({"format": self.format, "value": bare})

    def _upgraded(self, data: object) -> object:
        """Brings stored data to the newest format. Malformed data is returned as it is, for validation to report."""
        if not isinstance(data, dict) or type(number := data.get("format")) is not int:
            return data
        if number > self.format:
            raise Refusal(TOO_NEW.of(format=number, newest=self.format))
        if not (FORMAT <= number < self.format and "value" in data):
            return data
        # An upgrade may change what it is given, so it gets a copy.
        value = deepcopy(data["value"])
        for upgrade in self._upgrades[number - FORMAT :]:
            value = upgrade(value)
        return data | {"format": self.format, "value": value}
