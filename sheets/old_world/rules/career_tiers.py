"""Whether an imported career is basic or advanced."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial

from common.errors import Refusal
from common.lexicon import Languages
from common.phrases import Name, phrase
from common.tables import cells
from common.tables.rows import Row
from common.tables.schemas import vocabulary
from sheets.old_world.rules.characteristics import MAIN, Characteristic

# No basic career of the rules gives as much in one characteristic, or in all of the main profile.
ADVANCED_FROM, ADVANCED_TOTAL = 20, 65

TIERS = {"basic": Name("tier", "basic"), "advanced": Name("tier", "advanced")}
_TIERS_ALSO = {
    "basic": "basic career|b|базовая|базовая карьера|начальная|основная",
    "advanced": "advanced career|adv|a|продвинутая|продвинутая карьера",
}
_TIER_WORDS = re.compile(r"\b(?:(basic\b|базов|начальн)|(advanced\b|продвинут))", re.IGNORECASE)


@lru_cache(maxsize=2000)
def _tier_in(caption: str) -> str:
    """“Basic and advanced careers” names neither."""
    named = {"advanced" if each[2] else "basic" for each in _TIER_WORDS.finditer(caption)}
    return named.pop() if len(named) == 1 else ""


class TierReader:
    def __init__(self, tongue: Languages) -> None:
        self.tiers = vocabulary(tongue, TIERS, _TIERS_ALSO)

    def _tier(self, heading: str, text: str) -> bool:
        # Under "Level", a 1 could be the first level as well as a yes.
        if _tier_in(heading) or not any(map(str.isdigit, text)):
            with suppress(Refusal):
                return cells.yes_or_no(text)
        if tier := self.tiers.about(text):
            return tier == "advanced"
        raise Refusal(phrase("“{text}” must be basic or advanced.", text=cells.quoted(text)))

    def is_advanced(self, row: Row, scheme: Mapping[Characteristic, int]) -> bool:
        captioned = filter(None, map(_tier_in, reversed(row.captions)))
        if not row.record.cells.get("advanced") and (tier := next(captioned, None)):
            return tier == "advanced"
        if row.text("advanced"):
            return row.get("advanced", partial(self._tier, row.headings.get("advanced", "")), False)
        main = [scheme.get(each, 0) for each in MAIN]
        if is_large := max(main) >= ADVANCED_FROM or sum(main) >= ADVANCED_TOTAL:
            row.remark(
                "", phrase("No tier is given, and its advances are large, so it is taken for an advanced career.")
            )
        return is_large
