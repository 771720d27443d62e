"""La Rochelle's part in adventures."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from adventures.games import Abilities, AdventureGame, Figure, Opponent
from adventures.la_rochelle.starter import LaRochelleStarter
from campaigns.models import Campaign, LogEntry, Member
from campaigns.services.rolls import SecureDice
from common.dice import Dice, Modifier
from common.phrases import Text, figure, joined, phrase
from economy.la_rochelle.rules.weapons import SHIELD, SHIELD_STRENGTH
from sheets.la_rochelle import services
from sheets.la_rochelle.rules.news import Opposed, Rolled
from sheets.la_rochelle.rules.profile import HORSE_HEALTH, PROFILE_FIELDS, STATES, Horse, Profile
from sheets.la_rochelle.rules.rolls import MAX_MODIFIER, Odds
from sheets.la_rochelle.rules.stats import LABELS, STATS
from sheets.la_rochelle.views import MAX_AWARD
from sheets.models import Character
from sheets.news import log_sheet_event
from sheets.services import picked

INJURIES = ("weapon_arm_wounds", "off_arm_wounds", "leg_wounds")


def _odds(profile: Profile, test: str, modifier: int) -> Odds:
    return STATS[test].odds(profile).plus(Modifier("modifier", modifier))


def _rolled(name: str, profile: Profile, test: str, modifier: int, dice: Dice) -> Rolled:
    return Rolled("rolled", name, test, _odds(profile, test, modifier).roll(dice, STATS[test].label))


class LaRochelle(AdventureGame):
    roll_page, roll_field = "roll_stat", "stat"
    max_modifier = MAX_MODIFIER
    modifier_help = phrase("It is added to the die, so a plus makes the test harder.")
    award_label = phrase("Points")
    max_award = MAX_AWARD
    names = "french"
    starter = LaRochelleStarter()

    def tests(self, campaign: Campaign) -> dict[str, Text]:
        return {key: stat.label for key, stat in STATS.items()}

    def party(self, member: Member) -> Mapping[Character, Profile]:
        return {it: it.sheet for it in member.campaign.characters.in_the_party().briefly() if not it.is_dead}

    def is_conscious(self, sheet: Profile) -> bool:
        return sheet.state == "up"

    def chance(self, sheet: Profile, test: str, modifier: int) -> int:
        return _odds(sheet, test, modifier).chance

    def call(self, gm: Member, ids: Collection[str], test: str, modifier: int, *, secret: bool, call_id: str) -> None:
        services.roll_for_all(gm, ids, STATS[test], modifier, secret=secret, call_id=call_id)

    def award(self, gm: Member, ids: Collection[str], amount: int, reason: str) -> None:
        services.award_points(gm, ids, amount, reason)

    def abilities(self, campaign: Campaign, profile: Profile) -> Abilities:
        marks: dict[str, float] = {key: getattr(profile, key) for key in INJURIES if getattr(profile, key)}
        if profile.horse and profile.horse.health < HORSE_HEALTH:
            marks["horse_health"] = profile.horse.health
        if profile.off_hand == SHIELD and profile.shield < SHIELD_STRENGTH:
            marks["shield"] = profile.shield
        hurt = (joined([LABELS[key], figure(value)], " ") for key, value in marks.items())
        return Abilities(
            [Figure(key, stat.label, stat.odds(profile).chance) for key, stat in STATS.items()],
            (LABELS["health"], profile.health, profile.max_health),
            injuries=joined(["" if profile.state == "up" else STATES[profile.state], *hurt]),
        )

    def roll_for(self, gm: Member, npc: Opponent, modifier: int, dice: Dice, *, secret: bool) -> LogEntry:
        secret = secret or gm.campaign.house_rules.hide_foe_numbers
        return log_sheet_event(gm, _rolled(*npc, modifier, dice), secret=secret)

    def oppose(self, gm: Member, npc: Opponent, character_id: str, test: str, modifier: int, *, secret: bool) -> None:
        (character,), dice = picked(gm, [character_id]), SecureDice()
        theirs, own = _rolled(*npc, 0, dice), _rolled(character.name, character.sheet, test or npc.test, modifier, dice)
        log_sheet_event(gm, theirs, secret=secret or gm.campaign.house_rules.hide_foe_numbers)
        log_sheet_event(gm, Opposed.of(own, theirs), secret=secret)

    def with_wounds_of(self, profile: Profile, other: Profile) -> Profile:
        health = profile.max_health - (other.max_health - other.health)
        effects = tuple(each for each in other.effects if each.outlasts_a_fight)
        horse = profile.horse and replace(profile.horse, health=(other.horse or Horse()).health)
        injuries = {key: getattr(other, key) for key in INJURIES}
        return replace(profile, health=health, effects=effects, horse=horse, shield=other.shield, **injuries)

    def with_health(self, profile: Profile, left: int) -> Profile:
        return (
            self.with_wounds_of(profile, Profile(effects=profile.effects))
            if left >= profile.max_health
            else replace(profile, health=left)
        )

    def as_foe(self, campaign: Campaign, profile: Profile) -> Profile:
        return Profile(**{name: getattr(profile, name) for name in PROFILE_FIELDS})


GAME = LaRochelle()
