"""The text of a ledger entry. It stores its own copy of each name, so later renames do not change it."""

from dataclasses import dataclass
from typing import Literal

from common.log_lines import Line, Story
from common.phrases import Name, Text, joined, phrase
from economy.rules.changes import Change
from economy.rules.goods import Craft, crafted
from economy.rules.kit import coins_in
from economy.rules.money import CROWNS, LIVRES, Coinage, Coins
from economy.rules.things import Measures, Thing

MAX_REASON = 200

Kind = Literal[
    "pay",
    "income",
    "give",
    "exchange",
    "split",
    "upkeep",
    "wages",
    "buy",
    "sell",
    "add",
    "discard",
    "repair",
    "kit",
    "fee",
]
KINDS: dict[Kind, Name] = {
    "pay": Name("dealing", "Payment"),
    "income": Name("dealing", "Money received"),
    "give": Name("dealing", "Handed over"),
    "exchange": Name("dealing", "Coins changed"),
    "split": Name("dealing", "Loot split"),
    "upkeep": Name("dealing", "Upkeep"),
    "wages": Name("dealing", "Wages"),
    "buy": Name("dealing", "Purchase"),
    "sell": Name("dealing", "Sale"),
    "add": Name("dealing", "Things added"),
    "discard": Name("dealing", "Used up or thrown away"),
    "repair": Name("dealing", "Repair"),
    "kit": Name("dealing", "Starting kit"),
    "fee": Name("dealing", "Fee"),
}
# What comes from nowhere is marked in the log as the GM's own changes are.
UNEARNED = ("income", "add", "wages")
PARTY = phrase("The party")
NO_COINS = Coins()


@dataclass(frozen=True)
class Article:
    name: Name | str
    craft: Craft = "common"
    count: int = 1

    @classmethod
    def of(cls, thing: Thing, measures: Measures) -> "Article":
        return cls(thing.name or measures.kind_name(thing), thing.craft, thing.count)

    def __str__(self) -> str:
        return str(joined([crafted(self.name, self.craft), f"×{self.count}" if self.count > 1 else ""], " "))


@dataclass(frozen=True)
class Part:
    """One owner's side of a dealing. The party has no name."""

    name: str
    coins_in: Coins = NO_COINS
    coins_out: Coins = NO_COINS
    gained: tuple[Article, ...] = ()
    lost: tuple[Article, ...] = ()

    @classmethod
    def of(cls, name: str, change: Change, measures: Measures) -> "Part":
        gained, lost = (
            tuple(Article.of(thing, measures) for thing in things if not thing.coin)
            for things in (change.gained, change.lost)
        )
        return cls(name, coins_in(change.gained), coins_in(change.lost), gained, lost)

    @property
    def who(self) -> Text:
        return self.name or PARTY

    def money(self, coinage: Coinage) -> Text:
        net = (self.coins_in - self.coins_out).pennies
        if not net and self.coins_in:
            return joined([coinage.coins(self.coins_out), coinage.coins(self.coins_in)], " → ")
        return coinage.signed(net) if net else ""

    @property
    def things(self) -> Text:
        # A repair leaves him the same things.
        if self.gained == self.lost:
            return joined(self.gained)
        gained, lost = (
            phrase("gained: {things}", things=joined(self.gained)),
            phrase("parted with: {things}", things=joined(self.lost)),
        )
        return joined([gained if self.gained else "", lost if self.lost else ""], "; ")


@dataclass(frozen=True, kw_only=True)
class Dealing:
    kind: Kind
    parts: tuple[Part, ...] = ()
    reason: Name | str = ""
    shop: str = ""
    services: tuple[Article, ...] = ()
    reversal: bool = False
    livres: bool = False

    @property
    def heading(self) -> Text:
        kind = phrase("Reversed: {dealing}", dealing=KINDS[self.kind]) if self.reversal else KINDS[self.kind]
        return joined([kind, self.shop, joined(self.services), self.reason], " · ")

    @property
    def sides(self) -> list[tuple[Text, Text, Text]]:
        """Returns each owner's name, change of money and change of things."""
        return [(part.who, part.money(LIVRES if self.livres else CROWNS), part.things) for part in self.parts]

    @property
    def story(self) -> Story:
        sides = (joined([who, joined([money, things], "; ")], ": ") for who, money, things in self.sides)
        heading = Line(self.heading, "gm" if self.reversal or self.kind in UNEARNED else "plain")
        return Story((heading, *map(Line, sides)))
