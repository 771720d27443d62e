"""The entries that a character brings, set against his new campaign's. What the campaign has already always stands."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.archive.problems import Problems, require
from campaigns.archive_tables import require_slug
from campaigns.models import Member
from common.codec import Codec
from common.json_files import unfit
from common.phrases import Text, joined, phrase
from common.web.languages import is_same_name
from economy.archive_tables import check_goods
from economy.la_rochelle.weapons import save_weapon
from economy.models import GOODS, WEAPON
from economy.old_world.services.goods import save_goods
from sheets.character_files.format import CharacterFile, Entry
from sheets.character_files.validation import CampaignCatalogues, EntryCheck, check_entry
from sheets.old_world.rules.compendium import CODECS
from sheets.old_world.services import compendium

CODEC: dict[str, Codec[Any]] = {"goods": GOODS, "weapons": WEAPON, **{str(key): each for key, each in CODECS.items()}}


@dataclass
class Merger:
    file: CharacterFile
    added: list[Text] = field(default_factory=list)
    # The campaign has these in another version.
    differing: list[Text] = field(default_factory=list)


def _shelf(lore: CampaignCatalogues, entry: Entry) -> Mapping[str, Any]:
    if entry.table == "goods" or entry.table == "weapons":
        return lore.goods if entry.table == "goods" else lore.weapons
    return lore.book.table(entry.table)


def _read(entry: Entry, *, old_world: bool) -> Any:
    require((entry.table != "weapons") == old_world, unfit(entry.table))
    value = CODEC[entry.table].read(entry.value)
    require_slug("key", entry.key)
    if entry.table not in ("goods", "weapons"):
        check_entry(entry.key, value)
    return value


def _key_here(key: str, value: Any, shelf: Mapping[str, Any]) -> str:
    """Two campaigns that typed in the same career gave it two keys."""
    namesakes = (its for its, each in shelf.items() if is_same_name(each.label, value.label))
    return key if key in shelf else next(namesakes, key)


def _with_keys(file: CharacterFile, keys: dict[str, str]) -> CharacterFile:
    if not (keys := {old: new for old, new in keys.items() if old != new}):
        return file
    data, named = file.model_dump(mode="json"), re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, keys))})(?![\w-])")
    keyed = json.dumps({part: data[part] for part in ("sheet", "kit", "ledger", "entries")})
    return CharacterFile.model_validate_json(json.dumps(data | json.loads(named.sub(lambda old: keys[old[0]], keyed))))


def _in_our_keys(file: CharacterFile, lore: CampaignCatalogues, findings: Problems) -> CharacterFile:
    keys, seen = {}, set()
    for number, entry in enumerate(file.entries, 1):
        with findings.at(column=f"entries #{number}"):
            require((entry.table, entry.key) not in seen, phrase("it repeats an earlier row"))
            seen.add((entry.table, entry.key))
            value, shelf = _read(entry, old_world=lore.old_world), _shelf(lore, entry)
            keys[entry.key] = _key_here(entry.key, value, shelf)
            ours = getattr(shelf.get(keys[entry.key]), "specialities", {})
            keys |= {key: _key_here(key, each, ours) for key, each in getattr(value, "specialities", {}).items()}
    findings.stop_if_any()
    return _with_keys(file, keys)


def _save(gm: Member, entry: Entry, value: Any, *, new: bool) -> None:
    if entry.table == "goods":
        check_goods(entry.key, value)
        save_goods(gm, value, entry.key, offered=entry.offered)
    elif entry.table == "weapons":
        save_weapon(gm, value, entry.key, offered=entry.offered)
    else:
        compendium.save(gm, entry.table, value, entry.key)
        if new and not entry.offered:
            compendium.set_offered(gm, entry.table, entry.key, offered=False)


def merge(member: Member, file: CharacterFile, findings: Problems) -> Merger:
    """For use inside `writing`. Adds what the campaign lacks, which only a GM may do."""
    lore = CampaignCatalogues(member.campaign)
    merger, wanted = Merger(_in_our_keys(file, lore, findings)), []
    his = merger.file.model_dump_json(include={"sheet", "ledger", "entries"})
    for entry in merger.file.entries:
        value, ours = CODEC[entry.table].read(entry.value), _shelf(lore, entry).get(entry.key)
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
        if (replace(value, exits=ours.exits, beyond=ours.beyond) if entry.table == "careers" else value) != ours:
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
            _save(member, entry, value, new=new)
        findings.stop_if_any()
    lore = CampaignCatalogues(member.campaign)
    for entry, value, _new in wanted:
        with findings.at(column=f"entries › {value.label}"):
            if entry.table != "goods" and entry.table != "weapons":
                EntryCheck(lore, entry.table, entry.key)()
    findings.stop_if_any()
    return merger
