"""Frozen dataclasses to and from JSON that carries a format number."""

import json
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, create_model

FORMAT = 1
STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
# For the large models of whole files, which most runs never build.
STRICT_WHEN_NEEDED: ConfigDict = {**STRICT, "defer_build": True}

T = TypeVar("T")


class Codec(Generic[T]):
    """Values that equal their default are left out, so a default is part of the format and must not change."""

    def __init__(self, kind: Any) -> None:
        self._kind = kind

    @cached_property
    def _model(self) -> type[BaseModel]:
        """Built when first needed, since all of them take a second and tens of megabytes."""
        return create_model("Stored", __config__=STRICT, format=(Literal[1], ...), value=(self._kind, ...))

    def dump(self, value: T) -> dict[str, Any]:
        stored = self._model.model_construct(None, format=FORMAT, value=value)
        return stored.model_dump(mode="json", exclude_defaults=True)

    def load(self, data: object) -> T:
        return self.parse(json.dumps(data))

    def parse(self, text: str) -> T:
        value: T = vars(self._model.model_validate_json(text))["value"]
        return value

    def read(self, bare: object) -> T:
        """A value that came with no envelope, from a catalogue or a form."""
        return self.load({"format": FORMAT, "value": bare})
