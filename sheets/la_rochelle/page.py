"""What La Rochelle shows on a sheet and on the party page."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Sum

from common.phrases import Text, figure, phrase
from economy.rules.kit import Kit
from sheets.feed import SheetFeed
from sheets.la_rochelle.fields import Sheet
from sheets.la_rochelle.gains import gain_of
from sheets.la_rochelle.rules.changes import LABELS
from sheets.la_rochelle.rules.profile import STATES, Profile, foot_speed, in_off_hand, riding_speed
from sheets.la_rochelle.rules.stats import RANKS, STATS, Stat
from sheets.la_rochelle.rules.wounds import LIMBS
from sheets.models import Character, PointsEntry


def _stat_row(stat: Stat, profile: Profile, points: int) -> dict[str, Any]:
    value, cost, ranks = stat.bought(profile), stat.next_cost(profile), RANKS.get(stat.key, ())
    return {
        "stat": stat,
        "value": value,
        "cost": cost,
        "affordable": cost is not None and cost <= points,
        "gain": gain_of(profile, stat),
        "raised": value > stat.start,
        "odds": stat.odds(profile),
        "meaning": ranks[value] if ranks else "",
        "ranks": ranks,
    }


def sheet_context(feed: SheetFeed, sheet: Sheet) -> dict[str, Any]:
    character, profile, weapons = sheet.character, sheet.profile, sheet.weapon_list.weapons
    ledger = list(character.ledger.order_by("-id"))
    points, horse = sum(row.amount for row in ledger), profile.standing_horse
    return feed.context(character, sheet) | {
        "profile": profile,
        "state": STATES[profile.state],
        "points": points,
        "ledger": [(row, LABELS.get(row.stat)) for row in ledger],
        "stats": [_stat_row(stat, profile, points) for stat in STATS.values()],
        "takes_back": feed.edits and (feed.gm or not character.fights),
        "weapon": weapons[profile.weapon],
        "spare": weapons.get(profile.spare or ""),
        "slung": profile.off_hand and not in_off_hand(profile, weapons),
        "speed": foot_speed(profile),
        "riding_speed": horse and riding_speed(profile, horse),
    }


def party_context(party: list[Character], kits: Mapping[str, Kit]) -> dict[str, Any]:
    points = dict(PointsEntry.objects.filter(character__in=party).values_list("character").annotate(Sum("amount")))
    glances = {}
    for character in party:
        profile, kit = character.profile, kits[character.inventory_id]
        figures: list[tuple[Text, object]] = [(LABELS["health"], f"{figure(profile.health)}/{profile.max_health}")]
        figures += [
            (phrase("Horse"), f"{figure(horse.health)}/{horse.max_health}") for horse in [profile.horse] if horse
        ]
        figures += [
            (phrase("Money"), kit.measures.coinage.coins(kit.coins)),
            (phrase("Points"), points.get(character.pk, 0)),
        ]
        hurts = [
            phrase("{what}: {count}", what=LABELS[limb], count=count)
            for limb in LIMBS.values()
            if (count := getattr(profile, limb))
        ]
        glances[character.pk] = {
            "figures": figures,
            "alarms": ([STATES[profile.state]] if profile.health < 1 else []) + hurts,
            "conditions": [each.label for each in profile.conditions],
        }
    return {"glances": glances, "living": [each for each in party if each.profile.health >= 0], "stats": STATS.values()}
