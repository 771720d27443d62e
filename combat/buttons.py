"""A button's value is the list of commands that it gives."""

import json

from pydantic import ValidationError

from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.models import COMMANDS
from combat.rules.la_rochelle.commands import (
    AddCondition,
    AddLabel,
    AnyCommand,
    ChangeRules,
    FormUnit,
    Join,
    Override,
    Plain,
    Resize,
    SomethingElse,
    SplitUnit,
    Step,
    Strike,
)

MAX_LENGTH = 2000
# Their forms check the GM's words, make the ids, and look up the campaign's sheets and weapons.
WITH_OWN_FORMS = (AddCondition, AddLabel, ChangeRules, FormUnit, Join, Override, Resize, SomethingElse, SplitUnit)


def as_value(*commands: AnyCommand) -> str:
    return json.dumps(COMMANDS.dump(commands)["value"], separators=(",", ":"))


def from_value(value: str) -> tuple[AnyCommand, ...]:
    unknown = Refusal(phrase("That is not a command that this page gives. Reload the page."))
    try:
        commands = COMMANDS.read(json.loads(value[:MAX_LENGTH]))
    except (ValidationError, ValueError, RecursionError):
        raise unknown from None
    match commands:
        case (Step(), Strike() | Plain(do="unit_lunge")):
            return commands
        case (command,) if not isinstance(command, WITH_OWN_FORMS):
            return commands
    raise unknown
