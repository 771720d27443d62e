from collections.abc import Iterator, Mapping
from typing import Any

from campaigns.archive.problems import require, unknown, within
from campaigns.models import Campaign, Member
from common.phrases import Text, phrase
from economy.la_rochelle.weapons import save_weapon, weapon_list_of
from economy.models import WEAPON, CampaignWeapon
from sheets.character_files.format import Entry
from sheets.character_files.validation import CharacterFiles
from sheets.la_rochelle.blows import RECOVERY
from sheets.la_rochelle.rules.stats import STATS
from sheets.models import Character, PointsEntry


class LaRochelleFiles(CharacterFiles):
    codecs = {"weapons": WEAPON}
    recovery = RECOVERY

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.weapons = weapon_list_of(campaign.pk).weapons

    def exported_entries(self, character: Character, ledger: list[Any], goods: set[str]) -> Iterator[Entry]:
        for row in CampaignWeapon.objects.filter(campaign=self.campaign, key__in=character.profile.weapon_keys):
            yield Entry(table="weapons", key=row.key, offered=row.offered, value=row.stored["value"])

    def check_sheet(self, character: Character) -> None:
        for key in character.profile.weapon_keys | {character.profile.weapon}:
            require(key in self.weapons, unknown(key))

    def check_ledger_keys(self, row: PointsEntry) -> None:
        with within("stat"):
            require(row.stat in ("", *STATS), unknown(row.stat))

    def catalogue(self, table: str) -> Mapping[str, Any]:
        return self.weapons

    def save_entry(self, gm: Member, entry: Entry, value: Any, *, new: bool) -> None:
        save_weapon(gm, value, entry.key, offered=entry.offered)

    def summary(self, character: Character) -> tuple[Text, list[tuple[Text, object]]]:
        stats = ((stat.label, stat.bought(character.profile)) for stat in STATS.values())
        return "", [*stats, (phrase("Unspent points"), character.points)]
