from collections.abc import Callable, Collection

from campaigns.models import Member

# Run inside the transaction, with who changed sheets and the ids of their characters.
sheet_changed: list[Callable[[Member, Collection[str]], None]] = []
