"""Forecasts and reviews, in Old World."""

from campaigns.models import Game
from tests.doors import orders
from tests.doors.kinds import GMS, MEMBERS, Door, posted

GAME = Game.OLD_WORLD
TABLE = {
    "forecast": Door(GMS),
    "forecast_progress": Door(GMS),
    "start_forecast": posted(GMS, runs="100"),
    "cancel_forecast": posted(GMS, job="gone"),
    "review": Door(MEMBERS),
    "review_step": Door(MEMBERS),
}
MORE = {"start_forecast": {"more": "goblin", "how_many": "2"}, "review": {"step": "1"}, "review_step": {"step": "1"}}
ONLY = {}
furnish = orders.furnish
