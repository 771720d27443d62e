from collections.abc import Callable

from campaigns.models import Member
from sheets.models import Character

# Run inside the transaction, with who changed the sheet and the names of the fields that changed.
sheet_changed: list[Callable[[Member, Character, set[str]], None]] = []
