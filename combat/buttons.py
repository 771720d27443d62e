"""Reads the commands out of a button's value."""

import json
from typing import Any

from pydantic import ValidationError

from combat.protocols import C
from combat.rules.games import Engine
from common.errors import Refusal
from common.phrases import phrase

MAX_LENGTH = 2000
UNKNOWN = phrase("That is not a command that this page gives. Reload the page.")


def commands_in(value: str, engine: Engine[Any, C, Any]) -> tuple[C, ...]:
    try:
        return engine.commands.read(json.loads(value[:MAX_LENGTH]))
    except (ValidationError, ValueError, RecursionError):
        raise Refusal(UNKNOWN) from None
