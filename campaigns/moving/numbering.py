"""In an archive ids are numbered, and each import makes new ones.

So a copy can stand beside its original, and no id in a file names anything that a server has already. Both ways keep
the ids' order, which is why the export of an import equals the file that it came from.
"""

import re
from collections.abc import Iterable

from campaigns import ids

_NUMBERED = r"id-\d{8}"
_GOING = re.compile(rf"{_NUMBERED}|\b[a-z0-9]{{{ids.LENGTH}}}\b")
_COMING = re.compile(_NUMBERED)


def numbered(number: int) -> str:
    return f"id-{number:08}"


class Outward:
    def __init__(self, known: Iterable[str]) -> None:
        self.names = {old: numbered(number) for number, old in enumerate(sorted(set(known)))}

    def __call__(self, json_text: str) -> str:
        """Somebody's own text that looks like a numbered id is written with an escape, and so comes back as it was."""
        return _GOING.sub(lambda found: self.names.get(found[0]) or found[0].replace("-", r"\u002d"), json_text)


class Inward:
    def __init__(self, count: int) -> None:
        self.fresh = {numbered(number): new for number, new in enumerate(sorted(ids.new_ids(count)))}
        self.names = {new: name for name, new in self.fresh.items()}

    def __call__(self, json_text: str) -> str:
        return _COMING.sub(lambda found: self.fresh.get(found[0], found[0]), json_text)
