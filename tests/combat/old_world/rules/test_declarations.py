import subprocess
import sys
from typing import get_args, get_type_hints

import pytest

from combat.old_world.rules.actions import ActionType
from combat.old_world.rules.commands import Plain
from combat.old_world.rules.engine import ACTIONS, HANDLERS
from common.phrases import Name


def test_a_key_cannot_be_declared_twice():
    with pytest.raises(ValueError, match="'aim' is declared twice"):
        ActionType("aim", Name("action", "Aim"))(lambda play, command: None)


def test_each_handler_takes_a_command_that_can_carry_its_key():
    for key, action in ACTIONS.items():
        command = get_type_hints(HANDLERS[key])["command"]
        assert command is Plain or key in get_args(get_type_hints(command)["do"]), key
        assert command is Plain or not action.offer or action.offer.commands, key


def test_commands_can_be_read_before_the_engine_is_imported():
    code = """
from combat.old_world.rules.commands import AnyCommand
from common.codec import Codec
print(Codec(AnyCommand).read({"do": "drink", "by": "anne"}).do)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "drink\n"
