"""The registry of games. Each app has a folder for each of them, whose `game` module holds one object, `GAME`."""

from functools import cache
from importlib import import_module
from typing import Any

# By the key that is stored with a campaign.
FOLDERS = {
    "la-rochelle": "{app}.la_rochelle",
    "old-world": "{app}.old_world",
}


@cache
def game_object(app: str, game: str, module: str = "game") -> Any:
    """Loaded on first use, so that shared code never imports a game."""
    return import_module(f"{FOLDERS[game].format(app=app)}.{module}").GAME
