"""`muster replay`: plays fight files through the engine, with no database and no Django."""

import gettext
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from combat.rules.games import engine_of
from combat.rules.reading import read_fight_file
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
            file = read_fight_file(path)
            engine = engine_of(file.rules)
            result = engine.replay(file)
        except Refusal as refusal:
            print(printable(f"{path}: {refusal.reason}"), file=sys.stderr)
            if as_json:
                print(json.dumps({"error": str(refusal.reason)}))
            status = MALFORMED
            continue
        if as_json:
            print(json.dumps(engine.outcome(result)))
        else:
            heading = [f"== {path} =="] if len(paths) > 1 else []
            print(*map(printable, heading + _readable(result, engine.narrate)), sep="\n")
        status = max(status, REFUSED if result.refusal else 0)
    return status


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
    """Blanks control characters, so that a file's names and prose cannot drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
