from functools import partial

from pydantic import BaseModel

from combat.rules import narration
from combat.rules.games import Engine
from combat.rules.replaying import Replaying, check_common_fields
from combat.rules.tactics import BareOrders, Tactic, play_out
from common.codec import Codec
from tests.third_game.combat.rules.engine import Event, Fight, Join, Punch, SetStage, apply, punch_by, story


class FightFile(BaseModel):
    fight: Fight
    commands: tuple[Join | SetStage | Punch, ...]


def replay(file):
    replaying = Replaying(file.fight, [])
    replaying.do_all(file.commands, apply)
    return replaying


def play(trial, dice):
    return play_out(TACTIC, trial.fight, dice)


TACTIC = Tactic(
    usual_orders=BareOrders(),
    apply=apply,
    asked=lambda fight: {},
    answer=lambda *question, now: None,
    up=lambda fight: fight.up,
    act=lambda fight, fighter, orders: punch_by(fight, fighter),
)
GAME = ENGINE = Engine(
    fight=Fight,
    fights=Codec(Fight),
    commands=Codec(tuple[Join | SetStage | Punch, ...]),
    events=Codec(list[Event]),
    apply=apply,
    players_view=lambda fight: fight,
    players_events=lambda before, after, events, secret_roll: list(events),
    story=partial(narration.story, tell=story),
    written_down=lambda name, fight, commands: FightFile(fight=fight, commands=tuple(commands)),
    news="brawl",
    undoing="brawl-undo",
    telling=(),
    aftermath=(),
    file=FightFile,
    replay=replay,
    outcome=lambda replaying: replaying.tally,
    narrate=lambda event: list(story([event]).lines),
    check_fight=check_common_fields,
    play=play,
)
