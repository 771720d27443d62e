from collections.abc import Callable, Collection

from campaigns.models import Member
from economy.rules.old_world.burden import Burden
from sheets.rules.figures import Figures
from sheets.rules.la_rochelle.profile import Profile
from sheets.rules.old_world.profile import Profile as OldWorldProfile

# Run inside the transaction, with who changed sheets and the ids of their characters.
sheet_changed: list[Callable[[Member, Collection[str]], None]] = []

# A character's figures in a fight, such as the chance of a lunge, for telling what a purchase would change.
la_rochelle_figures: list[Callable[[Profile], Figures]] = []
old_world_figures: list[Callable[[OldWorldProfile, Burden], Figures]] = []
