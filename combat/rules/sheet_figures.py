"""The games' sheet figures, as the sheets app's hooks take them."""

from combat.la_rochelle.rules import sheet_figures as la_rochelle
from combat.old_world.rules import sheet_figures as old_world

la_rochelle_figures, la_rochelle_aims = la_rochelle.figures, la_rochelle.aims
old_world_figures, old_world_strikes = old_world.figures, old_world.strikes
