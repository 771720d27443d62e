"""La Rochelle's foes."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext

from combat.bestiary import Entry, own_foes
from combat.games import Bestiary
from combat.la_rochelle.forms.fighters import FoeForm, values_of
from combat.la_rochelle.rules.foe_schema import LaRochelleFoes
from combat.la_rochelle.rules.foes import STARTER_FOES
from combat.models import Foe
from common.phrases import joined, phrase
from common.tables.schemas import Listed
from common.web.languages import LANGUAGES
from economy.la_rochelle.rules.weapons import ARMOUR
from economy.la_rochelle.weapons import WeaponList, weapon_list_of
from sheets.la_rochelle.rules.changes import LABELS
from sheets.la_rochelle.rules.profile import Profile, check_kit, kit_summary
from sheets.models import PROFILE


def _entry(key: str, name: str, profile: Profile, weapon_list: WeaponList, own: Foe | None = None) -> Entry:
    armour = ARMOUR[profile.armour] if profile.armour else ""
    kit = joined([kit_summary(profile, weapon_list.weapons), armour, phrase("Horse") if profile.horse else ""])
    figures = (joined([LABELS[stat], getattr(profile, stat)], " ") for stat in ("health", "melee", "shooting"))
    return Entry(key, name, profile, kit, own, joined(figures, " · "))


class LaRochelleBestiary(Bestiary):
    profiles = PROFILE

    def entries(self, campaign_id: str) -> dict[str, Entry]:
        weapon_list = weapon_list_of(campaign_id)
        found = [_entry(foe.pk, foe.name, PROFILE.load(foe.stored), weapon_list, foe) for foe in own_foes(campaign_id)]
        found += [_entry(key, gettext(foe.name), foe.profile, weapon_list) for key, foe in STARTER_FOES.items()]
        return {entry.key: entry for entry in found}

    def foe_form(self, campaign_id: str, entry: Entry | None, data: QueryDict | None = None) -> FoeForm:
        initial = values_of(entry.profile) | {"name": entry.name} if entry else {}
        return FoeForm(data, weapon_list=weapon_list_of(campaign_id), initial=initial)

    def to_stored(self, campaign_id: str, profile: Profile) -> dict[str, Any]:
        check_kit(profile, weapon_list_of(campaign_id).weapons)
        return PROFILE.dump(profile)

    def schema(self, campaign_id: str, own: dict[str, Listed[Any]]) -> LaRochelleFoes:
        return LaRochelleFoes(LANGUAGES, weapon_list_of(campaign_id).weapons, own)
