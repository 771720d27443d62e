"""Brings a character in from a file, with the entries that he needs. The preview is the import, rolled back."""

import json
import re
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import transaction

from campaigns import games as campaign_games
from campaigns.access import require_gm, require_player
from campaigns.archive.format import InvalidFile, Problems, require, within
from campaigns.archive.loading import plain_value
from campaigns.archive_tables import require_slug
from campaigns.hosting.disk import within_cap
from campaigns.models import Game, Member, Role
from campaigns.portraits.services import set_portrait
from campaigns.services.locks import write_lock
from campaigns.services.log import record
from campaigns.services.writing import writing
from common.codec import FORMAT, Codec
from common.errors import Refusal
from common.json_files import UNKNOWN, unfit
from common.log_lines import Line, Story
from common.phrases import Text, joined, phrase
from common.web import pictures
from common.web.languages import is_same_name
from economy.models import CONTENTS
from economy.pages.inventory import InventoryFeed
from economy.pages.ledger import Audience
from economy.rules.item_placement import check_contents
from economy.rules.kit import Kit
from economy.rules.ledger import Dealing
from economy.services.money import reassign
from economy.services.transaction import inventory_transaction
from sheets import services
from sheets.character_files import format
from sheets.character_files.format import CharacterFile, CharacterFiles, Entry, Row
from sheets.downtime import pages
from sheets.downtime.pages import PartyFeed
from sheets.games import game_of
from sheets.models import Character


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
            usable = {key: it for key, it in catalogue.items() if key == entry.key or files.can_stand_for(it, value)}
            keys[entry.key] = _key_here(entry.key, value, usable)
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


IMPORTED = "imported"
NAMES = Codec[str](str)


@dataclass(frozen=True)
class ImportedCharacter:
    character: Character
    who: Text
    figures: list[tuple[Text, object]]
    things: Text
    merger: Merger
    has_a_namesake: bool


def narrate(data: object) -> Story:
    return Story((Line(phrase("{who} joins the party, from a file.", who=NAMES.load(data)), "gm"),))


def _ledger_row(member: Member, character: Character, row: Row, files: CharacterFiles) -> None:
    model = game_of(member.campaign).ledger
    made: Any = model(character=character, author=member.user, created=row.created)
    for name, value in row.model_dump(exclude_defaults=True, exclude={"created"}).items():
        with within(name):
            require(hasattr(model, name), UNKNOWN)
            setattr(made, name, plain_value(model._meta.get_field(name), value))
    files.check_ledger_row(made)
    made.save_base(raw=True, force_insert=True)


def _agrees(stated: int | None, found: int, source: str) -> None:
    reason = phrase("it says {stated}, but “{source}” adds up to {found}", stated=stated, source=source, found=found)
    require(stated in (None, found), reason)


def _outfit(member: Member, character: Character, file: CharacterFile) -> Kit:
    """Gives him the file's kit in an inventory transaction, so that the ledger opens with all that he brings."""
    with inventory_transaction(member) as kits:
        with within("kit"):
            check_contents(contents := CONTENTS.read(file.kit), kits.measures)
        kit = replace(kits[character.inventory_id], things=contents.things, serial=contents.serial)
        with within("pennies"):
            _agrees(file.pennies, kit.coins.pennies, "kit")
        kits[character.inventory_id] = kit
        if kit.things:
            kits.enter(Dealing(kind="kit"), quietly=True)
    return kit


def _fill_in(
    member: Member, character: Character, file: CharacterFile, files: CharacterFiles, findings: Problems
) -> Kit:
    character.biography, character.notes, character.fights = file.biography, file.notes, file.fights
    character.stored = {"format": FORMAT, "value": file.sheet}
    character.recovery = {} if file.recovery is None else {"format": FORMAT, "value": file.recovery}
    game_of(member.campaign).ledger.objects.filter(character=character).delete()
    with findings.at():
        files.check_character(character, "sheet")
    for number, row in enumerate(file.ledger, 1):
        with findings.at(column=f"ledger #{number}"):
            _ledger_row(member, character, row, files)
    with findings.at(column="unspent"):
        _agrees(file.unspent, sum(row.amount for row in file.ledger), "ledger")
    with findings.at():
        kit = _outfit(member, character, file)
    findings.stop_if_any()
    files.upgrade(character)
    character.save()
    return kit


def _try_pages(member: Member, character: Character) -> None:
    for _name, draw in game_of(member.campaign).sheet_render_checks(member, character):
        draw()
    InventoryFeed(Audience.of(member), character.inventory_id).frame()
    pages.cards(member, [character.pk])
    PartyFeed.of(member).frame()


def _give_to(gm: Member, character: Character, member_id: str) -> None:
    player = (
        require_gm(gm).campaign.members.filter(pk=member_id[:20].replace("\0", "")).exclude(role=Role.SPECTATOR).first()
    )
    if player is None:
        raise Refusal(phrase("Only a player or a GM of this campaign can take a character."))
    character.owner_id = player.user_id
    character.save()
    reassign(gm, character.inventory_id, controller_id=player.user_id, active=True)


def _picture_in(text: str) -> bytes:
    try:
        return pictures.portrait_from_file(b64decode(text, validate=True))
    except ValueError:
        raise Refusal(unfit(text)) from None


def _bring_in(member: Member, raw: bytes, player_id: str) -> ImportedCharacter:
    findings, campaign = Problems(), member.campaign
    with findings.at():
        file = format.read(raw)
        with within("game"):
            require(file.game in Game.values, unfit(file.game))
        reason = phrase(
            "This character is for {theirs}, and the campaign plays {ours}.",
            theirs=campaign_games.game_of(file.game).name,
            ours=campaign_games.game_of(campaign.game).name,
        )
        require(file.game == campaign.game, reason)
    findings.stop_if_any()
    with findings.at(column="portrait"):
        portrait = _picture_in(file.portrait) if file.portrait else None
    findings.stop_if_any()
    with writing(member), within_cap(member.campaign):
        namesake = campaign.characters.filter(name=file.name, status=Character.Status.ACTIVE).exists()
        merger, character = merge(member, file, findings), services.create(member, " ".join(file.name.split()))
        files = game_of(campaign).character_files(campaign)
        kit = _fill_in(member, character, merger.file, files, findings)
        if portrait:
            set_portrait(member, character, portrait)
        with findings.at(column="sheet"):
            _try_pages(member, character)
            if merger.added:
                files.render_catalogues()
        findings.stop_if_any()
        if player_id not in ("", member.pk):
            _give_to(member, character, player_id)
        record(member, IMPORTED, NAMES.dump(character.name))
        who, figures = files.summary(character)
        figures.append((phrase("Money"), kit.measures.coinage.amount(kit.coins.pennies)))
        things = joined(kit.measures.counted(each) for each in kit.things if not (each.coin or each.is_place))
        return ImportedCharacter(character, who, figures, things, merger, namesake)


def bring_in(member: Member, raw: bytes, player_id: str = "") -> ImportedCharacter:
    """Imports a character, or raises `InvalidFile`. A GM may name the member who is to play him."""
    try:
        return _bring_in(require_player(member), raw, player_id)
    except InvalidFile as invalid:
        # A file has its values bare, without the envelope in which they are stored and checked.
        bare = re.compile(r"^(sheet|recovery|kit) › value\b")
        raise InvalidFile([replace(each, column=bare.sub(r"\1", each.column)) for each in invalid.problems]) from None


def preview(member: Member, raw: bytes) -> ImportedCharacter:
    with write_lock():
        newcomer = bring_in(member, raw)
        transaction.set_rollback(True)
    return newcomer
