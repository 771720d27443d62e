"""Old World's rules, as the code that stores, logs and undoes a fight calls them."""

from functools import partial

from combat.engines import Engine
from combat.old_world.rules import commands, engine, fight, fight_file, narration, play, visibility
from combat.rules import narration as ordered
from common.codec import Codec

ENGINE = Engine[fight.Fight, commands.AnyCommand, play.Event](
    fight=fight.Fight,
    fights=Codec(fight.Fight),
    commands=Codec(tuple[commands.AnyCommand, ...]),
    events=Codec(list[play.Event]),
    apply=engine.apply,
    players_view=visibility.players_view,
    players_events=visibility.players_events,
    story=partial(ordered.story, tell=narration.story),
    written_down=fight_file.written_down,
    news="old-world-fight",
    undoing="old-world-undo",
    telling=play.TELLING,
    aftermath=play.AFTERMATH,
)
