"""How inventories reach those who bear them."""

from collections.abc import Callable, Collection, Mapping

from campaigns.models import Member
from economy.models import Entry
from economy.old_world.rules.burden import Bearer

# Given the ids of inventories, the bearers of those that it knows, in a fixed number of queries.
bearers: list[Callable[[Collection[str]], Mapping[str, Bearer]]] = []
# HTML for the head of an inventory's page, with its <h1>, given the reader and the inventory's id; or nothing.
page_heads: list[Callable[[Member, str], str]] = []
# Run inside the transaction, with who changed inventories and their ids.
inventory_changed: list[Callable[[Member, Collection[str]], None]] = []
# Run before a reversed row of the ledger is let stand after all, with that row. They may refuse.
standing_again: list[Callable[[Entry], None]] = []
