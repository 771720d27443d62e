"""Forecasts and reviews, in Old World."""

from campaigns.models import Game
from tests.access import orders
from tests.access.kinds import GMS, MEMBERS, Access, posted

GAME = Game.OLD_WORLD
TABLE = {
    "forecast": Access(GMS),
    "forecast_progress": Access(GMS),
    "start_forecast": posted(GMS, runs="100"),
    "cancel_forecast": posted(GMS, job="gone"),
    "review": Access(MEMBERS),
    "review_step": Access(MEMBERS),
}
MORE = {"start_forecast": {"more": "goblin", "how_many": "2"}, "review": {"step": "1"}, "review_step": {"step": "1"}}
ONLY = {}
furnish = orders.furnish
