"""What a pasted character owns, how many of each thing, and the kit that it makes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

from common.dice import Dice
from common.errors import Refusal
from common.lexicon import Lexicon
from common.phrases import Text, phrase
from economy.rules.goods import MAX_NAME, Goods
from economy.rules.item_placement import why_not
from economy.rules.kit import LOOSE, MAX_COUNT, MAX_NOTE, MAX_THINGS, Kit, Measures, Thing
from economy.rules.money import WORTH, Coins, check_amount, read_amount
from economy.rules.packing import outfitted, received
from sheets.rules.pasted.draft import Draft
from sheets.rules.pasted.lists import Item, take_list
from sheets.rules.pasted.parts import Part

_NUMBERS = {
    "one|один|одна|одно|one set of|a set of|set of": 1,
    "two|два|две|пара|a pair of|pair of": 2,
    "three|три": 3,
    "four|четыре": 4,
    "five|пять": 5,
    "six|шесть": 6,
    "ten|десять": 10,
}
_COUNT_OF = {word: count for words, count in _NUMBERS.items() for word in words.split("|")}
COUNT = r"([0-9]{1,6})( ?[dкд] ?10)?"
_COUNTS = (
    re.compile(rf" ?[×xх*] ?{COUNT}$", re.IGNORECASE),
    re.compile(rf" ?\([×xх]? ?{COUNT}(?: ?шт\.?)?\)$", re.IGNORECASE),
    re.compile(rf"^{COUNT}(?: ?[×xх] | |(?=gc$|зк$))", re.IGNORECASE),
)
_WORDED = re.compile(rf"({'|'.join(sorted(_COUNT_OF, key=len, reverse=True))}) ", re.IGNORECASE)


@dataclass(frozen=True)
class Amount:
    """A number, or that many d10."""

    count: int = 1
    rolled: bool = False

    def __str__(self) -> str:
        return f"{self.count}d10" if self.rolled else str(self.count)

    @property
    def label(self) -> Text:
        return phrase("{count}d{sides}", count=self.count, sides=10) if self.rolled else str(self.count)

    def settled(self, dice: Dice, purpose: Text) -> "Amount":
        return Amount(sum(dice.roll(10, purpose) for _ in range(self.count))) if self.rolled else self


def counted(text: str) -> tuple[str, Amount]:
    """Splits text into a thing's name and its count: `Arrow ×10`, `10 arrows`, `two torches`."""
    text = re.sub(r"^([0-9]{1,3})[ ,](?=[0-9]{3}(?![0-9]))", r"\1", text)
    for pattern in _COUNTS:
        if match := pattern.search(text):
            return (text[: match.start()] + text[match.end() :]).strip(), Amount(int(match[1]), bool(match[2]))
    if match := _WORDED.match(text):
        return text[match.end() :], Amount(_COUNT_OF.get(match[1].casefold(), 1))
    return text, Amount()


@dataclass
class Belongings:
    """Reads things and coins for a game with no price list. Each bundle is a thing, and then all that is in it."""

    draft: Draft
    measures: Measures
    bundles: list[list[Thing]] = field(default_factory=list)
    # Coins that were listed among the things.
    coins: Coins = field(default_factory=Coins)

    def __post_init__(self) -> None:
        tongue, self._ids = self.draft.tongue, count()
        self._coin_names = Lexicon(tongue, ((self.measures.coinage.name(coin), coin) for coin in WORTH))

    def begins(self, text: str) -> bool:
        """Says whether the text could be the start of a thing's name."""
        return False

    def read(self, part: Part) -> None:
        items = take_list(part, self.begins)
        with self.draft.reading(part.number, part.label):
            for item in items:
                self.add(item, part.label)

    def add(self, item: Item, label: str) -> None:
        for thing in self._things(item, label, LOOSE, 1):
            if thing.at == LOOSE:
                self.bundles.append([])
            self.bundles[-1].append(thing)

    def _new(self, thing: Thing, at: str) -> Thing:
        if (number := next(self._ids)) >= MAX_THINGS:
            who = self.draft.name[:MAX_NAME]
            raise Refusal(phrase("{who}: an inventory has at most {limit} entries.", who=who, limit=MAX_THINGS))
        return replace(thing, id=f"p{number}", at=at)

    def _money_in(self, text: str) -> Coins | None:
        name, amount = counted(text)
        if (coin := self._coin_names.get(name)) and not amount.rolled:
            return Coins.of(coin, amount.count)
        with suppress(Refusal):
            return read_amount(text, self.measures.coinage)
        return None

    def _things(self, item: Item, label: str, at: str, depth: int) -> Iterator[Thing]:
        if (coins := self._money_in(item.text)) is not None:
            self.coins += coins
        else:
            yield from self._goods(item, label, at, depth)

    def _goods(self, item: Item, label: str, at: str, depth: int) -> Iterator[Thing]:
        yield self._new(self._own(item, label), at)

    def _note_unlisted(self, name: str, item: Item, label: str) -> None:
        """Tells the user that a thing is in no price list, if the game has one."""

    def _own(self, item: Item, label: str) -> Thing:
        """Makes a thing that is in no price list."""
        name, amount = counted(item.text)
        if amount.rolled or not name or not 0 < amount.count <= MAX_COUNT:
            name, amount = item.text, replace(amount, count=1)
        if len(name) > MAX_NOTE:
            self.draft.keep(item.line, label, item.text)
        self._note_unlisted(name, item, label)
        note = name[:MAX_NOTE] if len(name) > MAX_NAME else ""
        return Thing(own=Goods(name=name[:MAX_NAME].strip()), count=amount.count, note=note)

    def packed(self, kit: Kit) -> Kit:
        """Adds it all to the kit: each thing in the container that was named for it, and the rest as in a new kit."""
        # A sheet that gives its money in all has counted the coins in its purse.
        coins = check_amount(self.draft.coins or self.coins, self.measures.coinage)
        kit = received(kit, [bundle for bundle in self.bundles if len(bundle) > 1])
        for thing in [each for each in kit.things if each.at in kit.by_id and why_not(kit, each, each.at)]:
            kit = kit.changed(replace(thing, at=LOOSE))
        single = [bundle[0] for bundle in self.bundles if len(bundle) == 1]
        return outfitted(kit, [*single, *(Thing(key=coin, count=number) for coin, number in coins if number)])

    def _add_implied(self) -> None:
        """Adds things that the text mentions outside its list of belongings."""

    def settle(self, empty: Kit) -> Kit:
        """Returns the finished kit, or the empty one if the text has a fault."""
        with self.draft.reading(self.draft.line, ""):
            self._add_implied()
            if self.coins and self.draft.coins and not self.draft.coins.includes(self.coins):
                reason = phrase(
                    "The coins among the things, {coins}, are taken to be part of the money.",
                    coins=self.measures.coinage.coins(self.coins),
                )
                self.draft.remark(reason)
            return self.packed(empty)
        return empty
