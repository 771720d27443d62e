"""A button's value is the list of commands that it gives."""

import json
from typing import Any

from pydantic import ValidationError

from combat.engines import LA_ROCHELLE, Engine
from combat.la_rochelle.rules.commands import (
    AddCondition,
    AnyCommand,
    ChangeRules,
    FormUnit,
    Join,
    Override,
    Plain,
    SomethingElse,
    SplitUnit,
    Step,
    Strike,
)
from combat.protocols import C
from combat.rules.commands import AddLabel, Resize
from common.errors import Refusal
from common.phrases import phrase

MAX_LENGTH = 2000
UNKNOWN = phrase("That is not a command that this page gives. Reload the page.")
# Their forms check the GM's words, make the ids, and look up the campaign's sheets and weapons.
WITH_OWN_FORMS = (AddCondition, AddLabel, ChangeRules, FormUnit, Join, Override, Resize, SomethingElse, SplitUnit)


def commands_in(value: str, rulebook: Engine[Any, C, Any]) -> tuple[C, ...]:
    try:
        return rulebook.commands.read(json.loads(value[:MAX_LENGTH]))
    except (ValidationError, ValueError, RecursionError):
        raise Refusal(UNKNOWN) from None


def as_value(*commands: AnyCommand) -> str:
    return LA_ROCHELLE.as_value(*commands)


def from_value(value: str) -> tuple[AnyCommand, ...]:
    """Only what La Rochelle's buttons give."""
    commands = commands_in(value, LA_ROCHELLE)
    match commands:
        case (Step(), Strike() | Plain(do="unit_lunge")):
            return commands
        case (command,) if not isinstance(command, WITH_OWN_FORMS):
            return commands
    raise Refusal(UNKNOWN)
