"""Adds the catalogue entries that a character brings to his new campaign. The campaign's own are never replaced."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.archive.problems import Problems, require
from campaigns.archive_tables import require_slug
from campaigns.models import Member
from common.json_files import unfit
from common.phrases import Text, joined, phrase
from common.web.languages import is_same_name
from sheets.character_files.format import CharacterFile, Entry
from sheets.character_files.validation import CharacterFiles
from sheets.games import game_of


@dataclass
class Merger:
    file: CharacterFile
    added: list[Text] = field(default_factory=list)
    # The campaign has these in another version.
    differing: list[Text] = field(default_factory=list)


def _read(files: CharacterFiles, entry: Entry) -> Any:
    require(entry.table in files.codecs, unfit(entry.table))
    value = files.codecs[entry.table].read(entry.value)
    require_slug("key", entry.key)
    files.check_entry(entry, value)
    return value


def _key_here(key: str, value: Any, catalogue: Mapping[str, Any]) -> str:
    """Finds this campaign's key for an entry, by name if need be, since each campaign makes its own keys."""
    namesakes = (its for its, each in catalogue.items() if is_same_name(each.label, value.label))
    return key if key in catalogue else next(namesakes, key)


def _with_keys(file: CharacterFile, keys: dict[str, str]) -> CharacterFile:
    if not (keys := {old: new for old, new in keys.items() if old != new}):
        return file
    data, named = file.model_dump(mode="json"), re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, keys))})(?![\w-])")
    keyed = json.dumps({part: data[part] for part in ("sheet", "kit", "ledger", "entries")})
    return CharacterFile.model_validate_json(json.dumps(data | json.loads(named.sub(lambda old: keys[old[0]], keyed))))


def _in_our_keys(file: CharacterFile, files: CharacterFiles, findings: Problems) -> CharacterFile:
    keys, seen = {}, set()
    for number, entry in enumerate(file.entries, 1):
        with findings.at(column=f"entries #{number}"):
            require((entry.table, entry.key) not in seen, phrase("it repeats an earlier row"))
            seen.add((entry.table, entry.key))
            value, catalogue = _read(files, entry), files.catalogue(entry.table)
            keys[entry.key] = _key_here(entry.key, value, catalogue)
            ours = getattr(catalogue.get(keys[entry.key]), "specialities", {})
            keys |= {key: _key_here(key, each, ours) for key, each in getattr(value, "specialities", {}).items()}
    findings.stop_if_any()
    return _with_keys(file, keys)


def merge(member: Member, file: CharacterFile, findings: Problems) -> Merger:
    """Adds what the campaign lacks, which only a GM may do. Call it inside `writing`."""
    files = game_of(member.campaign).character_files(member.campaign)
    merger, wanted = Merger(_in_our_keys(file, files, findings)), []
    his = merger.file.model_dump_json(include={"sheet", "ledger", "entries"})
    for entry in merger.file.entries:
        value, ours = files.codecs[entry.table].read(entry.value), files.catalogue(entry.table).get(entry.key)
        if ours is None:
            wanted.append((entry, value, True))
            merger.added.append(value.label)
            continue
        if specialities := getattr(ours, "specialities", None):
            lacking = {key: each for key, each in value.specialities.items() if key not in specialities}
            if lacking := {key: each for key, each in lacking.items() if f"{entry.key}:{key}" in his}:
                wanted.append((entry, replace(ours, specialities=specialities | lacking), False))
                merger.added += [joined([ours.label, each.label], ": ") for each in lacking.values()]
            value = replace(value, specialities=specialities)
        if files.differs(value, ours):
            merger.differing.append(ours.label)
    with findings.at():
        reason = phrase(
            "This character needs what the campaign lacks: {names}. Only a GM can add that, so send yours the file.",
            names=joined(merger.added),
        )
        require(member.is_gm or not wanted, reason)
    findings.stop_if_any()
    for entry, value, new in wanted:
        with findings.at(column=f"entries › {value.label}"):
            files.save_entry(member, entry, value, new=new)
        findings.stop_if_any()
    files = game_of(member.campaign).character_files(member.campaign)
    for entry, value, _new in wanted:
        with findings.at(column=f"entries › {value.label}"):
            files.check_saved(entry.table, entry.key)
    findings.stop_if_any()
    return merger
