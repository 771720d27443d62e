"""The starter bestiary, read from the TOML file beside this one."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from combat.old_world.rules.arms import UNARMED
from combat.old_world.rules.fighter import Profile
from common.codec import Codec
from common.phrases import Name


@dataclass(frozen=True)
class StarterFoe:
    name: str
    profile: Profile

    @property
    def label(self) -> Name:
        return Name("foes", self.name)


def _read() -> dict[str, StarterFoe]:
    """Reads the file, in which a foe's figures stand beside his name."""
    rows = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    for row in rows.values():
        # TOML has no null.
        row |= {"weapon": None} if row.get("weapon") == UNARMED else {}
    shaped = {key: {"name": row.pop("name"), "profile": row} for key, row in rows.items()}
    return Codec[dict[str, StarterFoe]](dict[str, StarterFoe]).read(shaped)


STARTER_FOES = _read()
