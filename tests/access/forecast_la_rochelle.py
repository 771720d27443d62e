"""Forecasts and reviews, in La Rochelle."""

from campaigns.models import Game
from tests.access import forecast, orders_la_rochelle

GAME = Game.LA_ROCHELLE
TABLE = forecast.TABLE
MORE = {}
ONLY = {}
furnish = orders_la_rochelle.furnish
