"""What a purchase changes, told by setting a character's figures before it beside those after."""

from collections.abc import Mapping
from typing import NamedTuple

from common.exact_odds import as_percent
from common.phrases import Text, figure, joined, phrase

MOST_TOLD = 5


class Percent(NamedTuple):
    chance: float

    def __str__(self) -> str:
        return str(as_percent(self.chance / 100))


# By label, the most telling first.
Figures = Mapping[Text, Percent | int | Text]


class Strike(NamedTuple):
    """One way of using one weapon."""

    label: Text
    chance: int
    damage: Text
    traits: Text


def _change(label: Text, before: object, after: Percent | int | Text) -> Text:
    """A figure that he did not have was nought."""
    old, new = (figure(each) if isinstance(each, int) else str(each) for each in (before or 0, after))
    return joined(
        [label, f"{old.removesuffix('%')}→{new}" if isinstance(after, Percent | int) else f"{old} → {new}"], " "
    )


def changes(before: Figures, after: Figures) -> Text:
    """Such as `weapon arm 80→90%, body 50→60%`. It is in the language of the moment."""
    found = [_change(label, before.get(label), now) for label, now in after.items() if now != before.get(label)]
    more = phrase("and {count} more", count=len(found) - MOST_TOLD) if found[MOST_TOLD + 1 :] else ""
    return joined([*(found[:MOST_TOLD] if more else found), more])
