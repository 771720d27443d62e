"""What a game supplies so that its characters can be pasted in as text."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from campaigns.models import Campaign, Member
from common.lexicon import Languages
from common.phrases import Text, joined, phrase
from economy.rules.kit import Kit
from sheets.models import Character
from sheets.rules.pasted.belongings import Belongings
from sheets.rules.pasted.draft import Draft

Facts = list[tuple[Text, Text]]


class PastedCharacter(Protocol):
    @property
    def draft(self) -> Draft: ...

    @property
    def belongings(self) -> Belongings: ...

    @property
    def kit(self) -> Kit: ...


@dataclass(frozen=True)
class Card:
    """The preview of one pasted character."""

    draft: Draft
    who: Text = ""
    # Each heading, its figure, and what the figure is made of.
    figures: list[tuple[Text, str, str]] = field(default_factory=list)
    facts: Facts = field(default_factory=list)


def common_facts(kit: Kit, draft: Draft) -> Facts:
    things = (kit.measures.counted(each) for each in kit.things if not each.coin)
    return [
        (phrase("Belongings"), joined(things)),
        (phrase("Money"), kit.measures.coinage.coins(kit.coins) if kit.coins else ""),
        (phrase("Biography"), draft.stories.get("biography", "")),
        (phrase("Private notes"), draft.notes),
    ]


P = TypeVar("P", bound=PastedCharacter)


class Pasting(ABC, Generic[P]):
    # A character in a form that `read` understands.
    example: Text

    @abstractmethod
    def read(self, member: Member, tongue: Languages, text: str) -> list[P]:
        """Reads every character in the text, with the campaign's own rules and lists."""

    @abstractmethod
    def card(self, campaign: Campaign, pasted: P) -> Card:
        """Previews a character whose text has no fault."""

    @abstractmethod
    def fill_in(self, member: Member, character: Character, pasted: P) -> object:
        """Gives a new character the pasted sheet and its ledger, and returns what to tell the table."""
