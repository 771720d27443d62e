"""The starter bestiary, read from the TOML file beside this one."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from common.codec import Codec
from sheets.la_rochelle.rules.profile import Profile


@dataclass(frozen=True)
class StarterFoe:
    name: str
    profile: Profile


STARTER_FOES = Codec[dict[str, StarterFoe]](dict[str, StarterFoe]).read(
    tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
)
