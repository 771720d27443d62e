"""What La Rochelle shows of a character: on his sheet, on the party page, in print and on a forum."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.db.models import Sum

from campaigns.models import Campaign, Game
from common.forum_posts import Block, Table
from common.phrases import Name, Text, figure, joined, phrase
from economy.access import kits_of
from economy.la_rochelle.rules.weapons import ARMOUR, BARDING, SHIELD, SHIELD_STRENGTH
from economy.rules.kit import Kit
from economy.rules.money import LIVRES
from sheets import hooks
from sheets.copies import Tally, blank_tally, facts, posted_belongings, printed_belongings, tally
from sheets.feed import SheetFeed
from sheets.fields import posted_fields, printed_fields
from sheets.grid import Grid, Heading, grid_of
from sheets.hooks import hint
from sheets.la_rochelle.fields import FIELDS, WEAPONS, Sheet
from sheets.la_rochelle.rules.profile import (
    HORSE_HEALTH,
    LIMBS,
    STATES,
    Horse,
    Profile,
    foot_speed,
    in_off_hand,
    protection,
    riding_speed,
    wielded,
)
from sheets.la_rochelle.rules.rolls import RULES
from sheets.la_rochelle.rules.stats import LABELS, RANKS, STATS, Stat, raised
from sheets.models import Character, PointsEntry
from sheets.rules.figures import Figures, Percent, changes


def _figures(profile: Profile, stat: Stat) -> Figures:
    found = hooks.fighting_figures(Game.LA_ROCHELLE, profile)
    own: Figures = {
        Name("gain", "test"): Percent(stat.odds(profile).chance),
        Name("gain", "speed on horseback"): riding_speed(profile, profile.horse or Horse()),
    }
    return {**found, **own}


@hint
def gain_of(profile: Profile, stat: Stat) -> Text:
    """Such as `Melee 5→6: weapon arm 80→90%`. It is told of him unhurt, since wounds heal and a raise stays."""
    if (cost := stat.next_cost(profile)) is None or profile.state == "dead":
        return ""
    unhurt: dict[str, Any] = dict.fromkeys(LIMBS.values(), 0) | {"health": profile.max_health}
    before = replace(profile, **unhurt)
    after, _paid = raised(before, stat, cost)
    step = joined([stat.label, f"{stat.bought(before)}→{stat.bought(after)}"], " ")
    return joined([step, changes(_figures(before, stat), _figures(after, stat))], ": ")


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
    spare = weapons.get(profile.spare or "")
    return feed.context(character, sheet) | {
        "profile": profile,
        "state": STATES[profile.state],
        "points": points,
        "ledger": [(row, LABELS.get(row.stat)) for row in ledger],
        "stats": [_stat_row(stat, profile, points) for stat in STATS.values()],
        "takes_back": feed.edits and (feed.gm or not character.fights),
        "weapon": wielded(profile, weapons[profile.weapon]),
        "spare": spare and wielded(profile, spare),
        "slung": profile.off_hand and not in_off_hand(profile, weapons),
        "speed": foot_speed(profile),
        "riding_speed": horse and riding_speed(profile, horse),
    }


HEADINGS = [Heading(stat.key, stat.label, stat.label) for stat in STATS.values()]


def tests_context(party: list[Character]) -> dict[str, Any]:
    return {"living": [each for each in party if each.sheet.health >= 0], "stats": STATS.values()}


def _grid(living: list[Character], *, leads: bool) -> Grid | None:
    rows = (
        (each, [*(f"{stat.odds(each.sheet).chance}%" for stat in STATS.values()), figure(protection(each.sheet))])
        for each in living
    )
    armour = Heading("", phrase("Armour"), phrase("Armour"))
    return grid_of("roll_for_all", "stat", [*HEADINGS, armour], rows, leads=leads)


def party_context(party: list[Character], kits: Mapping[str, Kit], *, leads: bool) -> dict[str, Any]:
    points = dict(PointsEntry.objects.filter(character__in=party).values_list("character").annotate(Sum("amount")))
    glances = {}
    for character in party:
        profile, kit = character.sheet, kits[character.inventory_id]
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
            "conditions": [each.label for each in profile.effects],
        }
    tests = tests_context(party)
    return tests | {"glances": glances, "grid": _grid(tests["living"], leads=leads)}


def _vitals(character: Character, profile: Profile) -> Block:
    health = joined(
        [f"{figure(profile.health)}/{profile.max_health}", STATES[profile.state] if profile.health < 1 else ""]
    )
    horse = profile.standing_horse
    return facts(
        (phrase("Health"), health),
        (phrase("Lasting effects"), joined((each.label for each in profile.effects), "; ")),
        (phrase("Speed on foot"), str(foot_speed(profile))),
        (phrase("Speed mounted"), str(riding_speed(profile, horse)) if horse else ""),
        (phrase("Points to spend"), str(character.points)),
    )


def post(campaign: Campaign, character: Character) -> Iterator[Block]:
    profile = character.sheet
    yield _vitals(character, profile)
    yield Table(
        tuple((each.label, str(each.bought(profile)), f"{each.odds(profile).chance}%") for each in STATS.values())
    )
    yield facts(*posted_fields(FIELDS, Sheet.of(character)))
    yield posted_belongings(kits_of(campaign, [character.inventory_id])[character.inventory_id])


KIT_LINES = 9


def _aims(profile: Profile) -> dict[str, Any]:
    rows = dict(hooks.printed_attacks(Game.LA_ROCHELLE, profile))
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
        | printed_belongings(LIVRES, None, KIT_LINES)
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
    named = {key: (it.label, wielded(sheet.profile, it).traits) for key, it in sheet.weapon_list.weapons.items()}
    named[SHIELD] = phrase("Shield"), ""
    return [(LABELS[name], *named.get(getattr(sheet.profile, name), ("", ""))) for name in WEAPONS]


def filled(campaign: Campaign, character: Character) -> dict[str, Any]:
    profile, kit = character.sheet, kits_of(campaign, [character.inventory_id])[character.inventory_id]
    sheet, horse, mount = Sheet.of(character), profile.horse, profile.standing_horse
    _health, no_shield, no_horse = blank()["vitals"]
    return (
        _aims(profile)
        | printed_belongings(LIVRES, kit, KIT_LINES)
        | {
            "alarms": [STATES[profile.state]] if profile.health < 1 else [],
            "effects": [each.label for each in profile.effects],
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
