"""What a pasted character owns, and the kit that it makes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

from common.errors import Refusal
from common.lexicon import Lexicon, Unknown
from common.phrases import phrase
from common.tables.preview import Problem
from economy.rules.amounts import check_amount, read_amount
from economy.rules.goods import MAX_NAME, Goods
from economy.rules.item_placement import at_rest, hands_for, move, put, why_not
from economy.rules.kit import MAX_DEPTH, MAX_THINGS, Kit
from economy.rules.money import CROWN, WORTH, Coins
from economy.rules.packing import outfitted, received
from economy.rules.things import HANDS, LOOSE, MAX_COUNT, MAX_NOTE, Measures, Thing
from sheets.old_world.rules.trapping_words import Outfitter, counted
from sheets.old_world.rules.trappings import ANY_WEAPON, USUAL_WEAPON, Amount, Piece
from sheets.rules.pasted.draft import Doubt, Draft
from sheets.rules.pasted.lines import DASH, DASHES
from sheets.rules.pasted.lists import Item, split, take_list
from sheets.rules.pasted.parts import Part

_HAND_WEAPONS = ("sword", "axe", "mace", "hammer", "club", "меч", "топор", "булава", "молот", "дубина")
ROPE = "rope"
_LENGTH = re.compile(
    rf"(?<![\d.,])([0-9]{{1,4}})[ {DASH}]?"
    r"(?:(м|m|метр\w*|met(?:re|er)s?|ярд\w*|yards?|yds?)|фут\w*|feet|foot|ft)\b\.?(?: of)?",
    re.IGNORECASE,
)
_WITH_CONTENTS = re.compile(r"([^()]+(?:\([^()]+\)[^()]*)??) ?\((.+)\)")


@dataclass
class Belongings:
    """Each bundle is a thing, and then all that is in it."""

    draft: Draft
    measures: Measures
    # A game with no price list has none.
    outfitter: Outfitter | None = None
    bundles: list[list[Thing]] = field(default_factory=list)
    # Coins that were listed among the things.
    coins: Coins = field(default_factory=Coins)
    held: list[Item] = field(default_factory=list)

    def __post_init__(self) -> None:
        tongue, self._ids = self.draft.tongue, count()
        self._coin_names = Lexicon(tongue, ((self.measures.coinage.name(coin), coin) for coin in WORTH))

    def begins(self, text: str) -> bool:
        return bool(self.outfitter and self.outfitter.names.begins(counted(text.strip())[0]))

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

    def _listed(self, text: str) -> list[Piece]:
        """Nothing, unless the price list has it all and no dice are left to roll."""
        with suppress(Refusal):
            pieces = self.outfitter.pieces(text) if self.outfitter else []
            if not any(each.amount.rolled or (each.worth and each.worth.rolled) for each in pieces):
                return pieces
        return []

    def _rope_in(self, text: str) -> list[Piece]:
        """Rope is sold by the yard, which Russian books call a metre: `верёвка (10 м)`, `30 ft of rope`."""
        if not (length := _LENGTH.search(text)):
            return []
        pieces = self._listed(text.replace(length[0], "", 1).replace("()", "").strip(f" :{DASHES}"))
        if [each.key for each in pieces] != [ROPE]:
            return []
        yards = pieces[0].amount.count * (int(length[1]) if length[2] else round(int(length[1]) / 3))
        return [replace(pieces[0], amount=Amount(yards))] if 0 < yards <= MAX_COUNT else []

    def _money_in(self, text: str) -> Coins | None:
        name, amount = counted(text)
        if (coin := self._coin_names.get(name)) and not amount.rolled:
            return Coins.of(coin, amount.count)
        with suppress(Refusal):
            return read_amount(text, self.measures.coinage)
        return None

    def _things(self, item: Item, label: str, at: str, depth: int) -> Iterator[Thing]:
        text = item.text
        if (coins := self._money_in(text)) is not None:
            self.coins += coins
        elif pieces := self._rope_in(text) or self._listed(text):
            yield from (self._new(_thing(piece), at) for piece in pieces if piece.key != "gc")
            self.coins += Coins(gold=sum(piece.amount.count for piece in pieces if piece.key == "gc"))
        elif USUAL_WEAPON in self.measures.goods and text.casefold() in _HAND_WEAPONS:
            yield self._new(Thing(key=USUAL_WEAPON, name=text), at)
        elif (match := _WITH_CONTENTS.fullmatch(text)) and len(outer := self._listed(match[1])) == 1:
            thing = _thing(outer[0])
            goods = self.measures.goods.get(thing.key)
            if goods and goods.takes_things and thing.count == 1 and depth < MAX_DEPTH - 1:
                yield (thing := self._new(thing, at))
                for _place, inside in split(match[2]):
                    yield from self._things(Item(item.line, inside), label, thing.id, depth + 1)
            elif goods and len(match[2]) <= MAX_NOTE:
                yield self._new(replace(thing, note=match[2]), at)
            else:
                yield self._new(self._own(item, label), at)
        else:
            yield self._new(self._own(item, label), at)

    def _own(self, item: Item, label: str) -> Thing:
        """A thing that is in no price list."""
        name, amount = counted(item.text)
        if amount.rolled or not name or not 0 < amount.count <= MAX_COUNT:
            name, amount = item.text, replace(amount, count=1)
        if len(name) > MAX_NOTE:
            self.draft.keep(item.line, label, item.text)
        if self.outfitter:
            near = Unknown(name[:MAX_NAME], self.outfitter.names.near(name))
            reason = phrase(
                "“{text}” is not in the price list, so it comes in with no weight or price.", text=near.text
            )
            self.draft.doubts.append(Doubt(Problem(reason, item.line, label, blocks=False), near.text, near.suggestion))
        note = name[:MAX_NOTE] if len(name) > MAX_NAME else ""
        return Thing(own=Goods(name=name[:MAX_NAME].strip()), count=amount.count, note=note)

    def packed(self, kit: Kit) -> Kit:
        """With all this in it: each thing in the container that was named for it, and the rest as a new kit is."""
        # A sheet that gives its money in all has counted the coins in its purse.
        coins = check_amount(self.draft.coins or self.coins, self.measures.coinage)
        kit = received(kit, [bundle for bundle in self.bundles if len(bundle) > 1])
        for thing in [each for each in kit.things if each.at in kit.by_id and why_not(kit, each, each.at)]:
            kit = kit.changed(replace(thing, at=LOOSE))
        single = [bundle[0] for bundle in self.bundles if len(bundle) == 1]
        kit = outfitted(kit, [*single, *(Thing(key=coin, count=number) for coin, number in coins if number)])
        return self._in_hand(kit) if self.held else kit

    def _in_hand(self, kit: Kit) -> Kit:
        for thing in kit.at(*HANDS):
            kit = put(kit, kit.by_id[thing.id], at_rest(kit, thing))
        wanted = [piece for item in self.held for piece in self._listed(item.text)[:1]]
        things: list[Thing] = []
        for piece in wanted:
            like = [each for each in kit.things if (each.key, each.craft) == (piece.key, piece.craft)]
            things += [each for each in like if each.count > things.count(each)][:1]
        for thing, hand in hands_for(kit, things) if things else ():
            kit = move(kit, kit.by_id[thing.id], hand, 1)
        return kit

    def read_held(self, part: Part) -> None:
        self.held += take_list(part, self.begins)

    def settle(self, empty: Kit) -> Kit:
        """What he holds is his, whether or not it is listed again."""
        owned = {
            thing.name or thing.key or (thing.own and thing.own.name) for bundle in self.bundles for thing in bundle
        }
        with self.draft.reading(self.draft.line, ""):
            for item in self.held:
                if not owned & {item.text, *(piece.key for piece in self._listed(item.text))}:
                    self.add(item, "")
            if self.coins and self.draft.coins and not self.draft.coins.includes(self.coins):
                reason = phrase(
                    "The coins among the things, {coins}, are taken to be part of the money.",
                    coins=self.measures.coinage.coins(self.coins),
                )
                self.draft.remark(reason)
            return self.packed(empty)
        return empty


def _thing(piece: Piece) -> Thing:
    key = USUAL_WEAPON if piece.key == ANY_WEAPON else piece.key
    value = piece.worth.count * CROWN if piece.worth else None
    return Thing(key=key, count=piece.amount.count, craft=piece.craft, value=value)
