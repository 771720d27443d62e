from typing import Any

from campaigns.models import Campaign
from common.phrases import Text, phrase
from economy.holdings import kits_of
from economy.la_rochelle.rules.weapons import ARMOUR, BARDING, SHIELD, SHIELD_STRENGTH
from economy.rules.money import LIVRES
from sheets import hooks
from sheets.fields import printed_fields
from sheets.la_rochelle.fields import FIELDS, WEAPONS, Sheet
from sheets.la_rochelle.rules.changes import LABELS
from sheets.la_rochelle.rules.profile import HORSE_HEALTH, STATES, Profile, foot_speed, riding_speed
from sheets.la_rochelle.rules.rolls import RULES
from sheets.la_rochelle.rules.stats import RANKS, STATS
from sheets.models import Character
from sheets.print_parts import Tally, belongings, blank_tally, tally

KIT_LINES = 9


def _aims(profile: Profile) -> dict[str, Any]:
    rows = {label: odds for hook in hooks.la_rochelle_aims for label, odds in hook(profile).items()}
    zones = list(next(iter(rows.values())))
    return {
        "zones": [RULES[zone] for zone in zones],
        "aims": [
            (label, [(odds[zone].value - odds[zone].target, odds[zone].chance) for zone in zones])
            for label, odds in rows.items()
        ],
    }


def blank() -> dict[str, Any]:
    return (
        _aims(Profile())
        | belongings(LIVRES, None, KIT_LINES)
        | {
            "stats": [{"stat": stat} for stat in STATS.values()],
            "vitals": [
                blank_tally(phrase("Health"), STATS["health"].cap),
                blank_tally(phrase("Shield"), SHIELD_STRENGTH),
                blank_tally(LABELS["horse_health"], HORSE_HEALTH),
            ],
            "hurts": [Tally(*each) for each in printed_fields(FIELDS, None)],
            "figures": [
                Tally(phrase("Speed on foot")),
                Tally(phrase("Speed mounted")),
                Tally(phrase("Points to spend")),
            ],
            "hands": [(LABELS[name], "", "") for name in WEAPONS],
            "armours": [(LABELS["armour"], ARMOUR, None), (LABELS["horse"], BARDING, None)],
        }
    )


def _held(sheet: Sheet) -> list[tuple[Text, Text, Text]]:
    named = {key: (weapon.label, weapon.traits) for key, weapon in sheet.weapon_list.weapons.items()}
    named[SHIELD] = phrase("Shield"), ""
    return [(LABELS[name], *named.get(getattr(sheet.profile, name), ("", ""))) for name in WEAPONS]


def filled(campaign: Campaign, character: Character) -> dict[str, Any]:
    profile, kit = character.profile, kits_of(campaign, [character.inventory_id])[character.inventory_id]
    sheet, horse, mount = Sheet.of(character), profile.horse, profile.standing_horse
    _health, no_shield, no_horse = blank()["vitals"]
    return (
        _aims(profile)
        | belongings(LIVRES, kit, KIT_LINES)
        | {
            "alarms": [STATES[profile.state]] if profile.health < 1 else [],
            "effects": [each.label for each in profile.conditions],
            "stats": [
                {
                    "stat": stat,
                    "value": stat.bought(profile),
                    "odds": stat.odds(profile),
                    "cost": stat.next_cost(profile),
                    "meaning": RANKS[key][stat.bought(profile)] if key in RANKS else "",
                }
                for key, stat in STATS.items()
            ],
            "vitals": [
                tally(phrase("Health"), profile.health, profile.max_health),
                tally(phrase("Shield"), profile.shield, SHIELD_STRENGTH) if profile.off_hand == SHIELD else no_shield,
                tally(LABELS["horse_health"], horse.health, horse.max_health) if horse else no_horse,
            ],
            "hurts": [Tally(*each) for each in printed_fields(FIELDS, sheet)],
            "figures": [
                Tally(phrase("Speed on foot"), foot_speed(profile)),
                Tally(phrase("Speed mounted"), riding_speed(profile, mount) if mount else ""),
                Tally(phrase("Points to spend"), character.points),
            ],
            "hands": _held(sheet),
            "armours": [(LABELS["armour"], ARMOUR, profile.armour), (LABELS["horse"], BARDING, horse and horse.armour)],
        }
    )
