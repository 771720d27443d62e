"""A button's value is the list of commands that it gives."""

import json

from pydantic import ValidationError

from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.models import COMMANDS
from combat.rules.la_rochelle.commands import AnyCommand, ChangeRules, Join, Override

MAX_LENGTH = 2000
MAX_COMMANDS = 2


def as_value(*commands: AnyCommand) -> str:
    return json.dumps(COMMANDS.dump(commands)["value"], separators=(",", ":"))


def from_value(value: str) -> tuple[AnyCommand, ...]:
    unknown = Refusal(phrase("That is not a command that this page gives. Reload the page."))
    try:
        commands = COMMANDS.read(json.loads(value[:MAX_LENGTH]))
    except (ValidationError, ValueError, RecursionError):
        raise unknown from None
    # Those three have forms of their own, which look up the campaign's sheets and weapons.
    if not 1 <= len(commands) <= MAX_COMMANDS or any(
        isinstance(each, Join | Override | ChangeRules) for each in commands
    ):
        raise unknown
    return commands
