"""What a pasted Old World character owns and holds, matched with the price list."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from common.errors import Refusal
from common.lexicon import Unknown
from common.phrases import phrase
from common.tables.preview import Problem
from economy.rules.goods import MAX_NAME
from economy.rules.item_placement import at_rest, hands_for, move, put
from economy.rules.kit import HANDS, MAX_COUNT, MAX_DEPTH, MAX_NOTE, Kit, Thing
from economy.rules.money import CROWN, Coins
from sheets.old_world.rules.trappings import ANY_WEAPON, USUAL_WEAPON, Piece, TrappingReader
from sheets.rules.pasted.belongings import Amount, Belongings, counted
from sheets.rules.pasted.draft import Doubt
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


@dataclass(kw_only=True)
class ListedBelongings(Belongings):
    outfitter: TrappingReader
    held: list[Item] = field(default_factory=list)

    def begins(self, text: str) -> bool:
        return self.outfitter.names.begins(counted(text.strip())[0])

    def _listed(self, text: str) -> list[Piece]:
        """Returns nothing unless the price list has every piece, and no dice are left to roll."""
        with suppress(Refusal):
            pieces = self.outfitter.pieces(text)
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

    def _goods(self, item: Item, label: str, at: str, depth: int) -> Iterator[Thing]:
        text = item.text
        if pieces := self._rope_in(text) or self._listed(text):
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

    def _note_unlisted(self, name: str, item: Item, label: str) -> None:
        near = Unknown(name[:MAX_NAME], self.outfitter.names.near(name))
        reason = phrase("“{text}” is not in the price list, so it comes in with no weight or price.", text=near.text)
        self.draft.doubts.append(Doubt(Problem(reason, item.line, label, blocks=False), near.text, near.suggestion))

    def packed(self, kit: Kit) -> Kit:
        kit = super().packed(kit)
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

    def _add_implied(self) -> None:
        """Adds what he holds, unless it is listed among his belongings too."""
        owned = {
            thing.name or thing.key or (thing.own and thing.own.name) for bundle in self.bundles for thing in bundle
        }
        for item in self.held:
            if not owned & {item.text, *(piece.key for piece in self._listed(item.text))}:
                self.add(item, "")


def _thing(piece: Piece) -> Thing:
    key = USUAL_WEAPON if piece.key == ANY_WEAPON else piece.key
    value = piece.worth.count * CROWN if piece.worth else None
    return Thing(key=key, count=piece.amount.count, craft=piece.craft, value=value)
