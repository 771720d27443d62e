"""`muster replay`: plays fight files through the engine, with no database and no Django."""

import gettext
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from combat.la_rochelle.rules.fight_file import FightFile, outcome, replay
from combat.la_rochelle.rules.narration import narrate
from combat.old_world.rules import fight_file as old_world_file
from combat.old_world.rules import narration as old_world_narration
from combat.rules.reading import AnyFile, read_fight_file
from combat.rules.replaying import Replaying
from common.errors import Refusal
from common.log_lines import Line
from common.phrases import phrase, translate_with
from config.folders import LOCALE

REFUSED = 1
MALFORMED = 2


def run(paths: list[Path], *, as_json: bool, language: str) -> int:
    translate_with(gettext.translation("django", LOCALE, [language], fallback=True).gettext)
    status = 0
    for path in paths:
        try:
            result, ending, log = _played(read_fight_file(path))
        except Refusal as refusal:
            print(printable(f"{path}: {refusal.reason}"), file=sys.stderr)
            if as_json:
                print(json.dumps({"error": str(refusal.reason)}))
            status = MALFORMED
            continue
        if as_json:
            print(json.dumps(ending))
        else:
            heading = [f"== {path} =="] if len(paths) > 1 else []
            print(*map(printable, heading + log), sep="\n")
        status = max(status, REFUSED if result.refusal else 0)
    return status


def _played(file: AnyFile) -> tuple[Replaying[Any, Any], dict[str, Any], list[str]]:
    if isinstance(file, FightFile):
        duel = replay(file)
        return duel, outcome(duel), _readable(duel, narrate)
    result = old_world_file.replay(file)
    return result, old_world_file.outcome(result), _readable(result, old_world_narration.narrate)


def _readable(result: Replaying[Any, Any], tell: Callable[[Any], list[Line]]) -> list[str]:
    lines = []
    for prose, events in result.told:
        lines += [f"  > {line}" for line in prose.splitlines()]
        for line in (line for event in events for line in tell(event)):
            typed = f" [{phrase('typed')}]" if line.typed else ""
            lines.append(f"{'' if line.tone == 'turn' else '  '}{line}{typed}")
    if result.refusal:
        refused = phrase("Command {number} is refused: {reason}", number=result.refused, reason=result.refusal.reason)
        lines.append(str(refused))
    return lines


def printable(text: str) -> str:
    """Names and prose come from the file, and must not drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
