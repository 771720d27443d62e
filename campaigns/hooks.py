"""How this app reaches the ones above it: each app's `extension` module holds one `Extension`, `EXTENSION`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from django.apps import AppConfig, apps
from django.utils.module_loading import module_has_submodule

from common.log_lines import Story
from common.phrases import Name, Text


@dataclass(frozen=True, kw_only=True)
class Awaited:
    """Somebody who must act. Unless it is `secret`, every member and the campaign's chat may read all of it."""

    kind: str
    # The fighter or character, or nothing if there are several.
    subject: str = ""
    # Tells it from the subject's other waits of this kind. When it changes, a new wait has begun.
    occasion: str = ""
    who: str
    about: tuple[Name, ...] = ()
    # The user id of the player who must answer. With none, the GMs must.
    player: int | None = None
    path: str
    # The encounter's id and name.
    encounter_id: str = ""
    place: str = ""
    secret: bool = False


if TYPE_CHECKING:
    # These modules import this one.
    from campaigns.archive.tables import RenderCheck, Table
    from campaigns.imports.importers import Exporter, Importer
    from campaigns.live.feeds import Reader
    from campaigns.models import Campaign, Member, Wait
    from common.reference_tables import ReferenceTable

T = TypeVar("T")
# The live parts of a page, as HTML by name.
Frame = dict[str, str | dict[str, str]]
# Puts a log entry's data into words.
Narrator = Callable[[Any], Story]
# Takes the campaign's id, or an empty one for the catalogues as they ship.
TableMaker = Callable[[str], "ReferenceTable"]


class EncounterLink(NamedTuple):
    """An encounter, as the journal knows it."""

    id: str
    name: str
    url: str


class Tab(NamedTuple):
    """A page in one of the sections that `campaigns/navigation.py` lists."""

    section: str
    # A section's tabs are sorted by this, and its own link leads to the first.
    position: int
    # The name of a URL that takes the campaign's id.
    page: str
    label: Text
    gm_only: bool = False


class Found(NamedTuple):
    """Something that the search can lead to."""

    name: Text
    kind: Text
    url: str


class Rollable(NamedTuple):
    """Something that the search can roll, by posting one field to `url`."""

    name: Text
    note: Text
    url: str
    field: str
    value: str


class Voice(NamedTuple):
    """Somebody in whose name a member may speak."""

    name: str
    portrait: str = ""


class Question(NamedTuple):
    """One kind of wait. `label` says what is wanted, `skip` is the GM's way past it, and `skipping` describes that."""

    label: Text
    skipping: Text = ""
    skip: Callable[[Member, Wait], None] | None = None


class AccountDeletion(NamedTuple):
    """The deletion of an account, as it affects one campaign."""

    campaign_id: str
    user_id: int
    # The user's names in that campaign.
    names: set[str]
    # The user id of the GM who takes over the characters.
    heir_id: int | None


class Extension:
    """What an app adds to a campaign. An app overrides only the methods that it needs."""

    # Sections of the home page are sorted by this.
    home_position = 0
    tabs: tuple[Tab, ...] = ()

    def narrators(self) -> Mapping[str, Narrator]:
        """Returns a narrator for each kind of log entry that the app writes."""
        return {}

    def questions(self) -> Mapping[str, Question]:
        """Returns a question for each kind of `Awaited` that the app reports."""
        return {}

    def awaited(self, campaign: Campaign) -> Iterable[Awaited]:
        """Lists who must act. It is called at the end of every write, inside the transaction."""
        return ()

    def on_started(self, gm: Member) -> None:
        """Runs in the write in which somebody starts an empty campaign from the home page."""

    def home_section(self, user_id: int) -> str:
        """Renders the app's section of a user's home page."""
        return ""

    def campaign_fragments(self, campaign_id: str, *, gm: bool) -> Frame:
        """Renders the app's live parts of the campaign's page."""
        return {}

    def own_fragments(self, campaign_id: str, reader: Reader) -> Frame:
        """Renders the parts of the campaign's page that only this reader sees."""
        return {}

    def encounters(self, campaign_id: str, *, gm: bool) -> Iterable[EncounterLink]:
        """Lists the encounters that a GM, or a player, may open."""
        return ()

    def findable(self, member: Member) -> Iterable[Found]:
        """Lists the app's things that this member may open, for the search."""
        return ()

    def rollable(self, member: Member, fits: Callable[[Text], bool]) -> Iterable[Rollable]:
        """Lists the app's things that this member may roll, and whose names fit the search."""
        return ()

    def holding_words(self, member: Member, words: list[str]) -> Iterable[Found]:
        """Lists the app's things in whose text this member can read all the words, as `sought_in` gives them."""
        return ()

    def beside_the_journal(self, campaign: Campaign, *, gm: bool) -> str:
        """Renders the app's cards on the journal's page."""
        return ""

    def above_the_journal(self, member: Member) -> str:
        """Renders what this member should read before the journal's entries."""
        return ""

    def voices(self, member: Member, encounter_id: str) -> Mapping[str, Voice]:
        """Returns those whom the member may speak as, by id."""
        return {}

    def on_spoken(self, member: Member, voice: str) -> None:
        """Runs in the write in which everybody is about to hear one of the `voices`."""

    def portraits(self, member: Member) -> Iterable[str]:
        """Lists the ids of the app's portraits that a player or spectator may fetch and export. A GM may have all."""
        return ()

    def prompts(self, member: Member, page: str) -> Iterable[str]:
        """Renders what the member must see or answer now, on any page. `page` is the path of the one that is open."""
        return ()

    def character_names(self, user_id: int) -> Mapping[str, list[str]]:
        """Returns the names of all a user's characters, by campaign id."""
        return {}

    def reference_tables(self) -> Mapping[str, TableMaker]:
        """Returns the tables that the rules reference can show, by name."""
        return {}

    def importers(self, game: str) -> Mapping[str, Importer]:
        """Returns the game's catalogues that can be imported and downloaded, by kind."""
        return {}

    def exporters(self, game: str) -> Mapping[str, Exporter]:
        """Returns the game's spreadsheets that can only be downloaded, by kind."""
        return {}

    def archive_tables(self) -> Sequence[Table]:
        """Lists the app's tables in an archive. A table comes after those that its foreign keys lead to."""
        return ()

    def render_checks(self, gm: Member) -> Iterable[RenderCheck]:
        """Lists the pages that must render before an imported campaign is accepted."""
        return ()

    def on_imported(self, gm: Member) -> None:
        """Works out what needs every table of an archive. Nobody can open the campaign yet, and it is not locked."""

    def on_account_deleted(self, deletion: AccountDeletion) -> None:
        """Hands over what the user held in one campaign, and removes their name. The campaign is locked."""

    def replace_watch_links(self, campaign_id: str) -> None:
        """Replaces the links that let somebody watch the campaign. The campaign is locked."""


def apps_with_extensions() -> list[AppConfig]:
    """Returns the apps that have an `extension` module, in the order of INSTALLED_APPS. Each also has `urls`."""
    return [app for app in apps.get_app_configs() if module_has_submodule(app.module, "extension")]


@cache
def extensions() -> tuple[Extension, ...]:
    return tuple(import_module(f"{app.name}.extension").EXTENSION for app in apps_with_extensions())


def implementing(hooks: type[T]) -> list[T]:
    """Returns the extensions that also inherit a class of hooks, which an app above this one defines."""
    return [each for each in extensions() if isinstance(each, hooks)]


def merged(ask: Callable[[Extension], Mapping[str, T]]) -> dict[str, T]:
    """Asks every extension for a mapping, and joins the answers."""
    return {key: value for each in extensions() for key, value in ask(each).items()}


def narrators() -> dict[str, Narrator]:
    return merged(lambda each: each.narrators())


def questions() -> dict[str, Question]:
    return merged(lambda each: each.questions())


def awaited(campaign: Campaign) -> list[Awaited]:
    return [wait for each in extensions() for wait in each.awaited(campaign)]


def campaign_fragments(campaign_id: str, *, gm: bool) -> Frame:
    return merged(lambda each: each.campaign_fragments(campaign_id, gm=gm))


def encounters(campaign_id: str, *, gm: bool) -> tuple[EncounterLink, ...]:
    return tuple(link for each in extensions() for link in each.encounters(campaign_id, gm=gm))


def portraits(member: Member) -> Iterable[str]:
    return (portrait for each in extensions() for portrait in each.portraits(member))


def reference_tables() -> dict[str, TableMaker]:
    return merged(lambda each: each.reference_tables())


def importers(game: str) -> dict[str, Importer]:
    return merged(lambda each: each.importers(game))


def archive_tables() -> list[Table]:
    return [table for each in extensions() for table in each.archive_tables()]
