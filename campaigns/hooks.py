"""How this app reaches the ones above it. Each of them registers in its `registrations` module."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.module_loading import autodiscover_modules

from campaigns.notifications.awaited import Awaited
from common.log_lines import Story
from common.phrases import Text
from common.reference_tables import Table

if TYPE_CHECKING:
    # This module is loaded before the models are.
    from campaigns.models import Campaign, Member, Wait

Frame = dict[str, str | dict[str, str]]


class EncounterLink(NamedTuple):
    """An encounter, as the journal knows it."""

    id: str
    name: str
    url: str


class Question(NamedTuple):
    """One kind of wait: what is wanted, and what a GM's skip says that it does, and does."""

    label: Text
    skipping: Text = ""
    skip: Callable[["Member", "Wait"], None] | None = None


class AccountDeletion(NamedTuple):
    """An account that is being deleted leaves one campaign."""

    campaign_id: str
    user_id: int
    # What he was called there.
    names: set[str]
    # The user id of the GM who takes his characters.
    heir_id: int | None


# Puts a log entry's data into words, by the entry's kind.
narrators: dict[str, Callable[[Any], Story]] = {}
# Live parts of a campaign's page, given the campaign's id and whether the reader is a GM.
campaign_pieces: list[Callable[[str, bool], Frame]] = []
# The encounters that a reader may open, given the same.
scenes: list[Callable[[str, bool], list[EncounterLink]]] = []
# The names of a user's own characters by id, given the campaign's id, the user's, and a scene whose cast comes first.
voices: list[Callable[[str, int, str], dict[str, str]]] = []
# Sections of the home page, given the user's id.
home_sections: list[Callable[[int], str]] = []
# Who is awaited in a campaign. Asked at the end of each of its writes, inside the transaction.
awaited: list[Callable[["Campaign"], Iterable[Awaited]]] = []
# By an `Awaited`'s kind.
questions: dict[str, Question] = {}
# The names of all a user's characters, by campaign id.
characters_of: list[Callable[[int], dict[str, list[str]]]] = []
# Each hands over what he held and takes out his name. The campaign is locked.
farewells: list[Callable[[AccountDeletion], None]] = []
# Each replaces its links that let somebody watch a campaign, given its id. The campaign is locked.
watch_link_replacers: list[Callable[[str], None]] = []
# The rules reference's tables by name, given the campaign's id, or none for the catalogues as they ship.
reference_tables: dict[str, Callable[[str], Table]] = {}


def discover() -> None:
    autodiscover_modules("registrations")
