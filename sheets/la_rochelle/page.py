"""A sheet as one audience sees it."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.log import Log
from campaigns.models import Member
from economy.la_rochelle.rules.weapons import SHIELD
from economy.la_rochelle.weapons import weapon_list_of
from sheets.access import controls
from sheets.downtime.pages import health
from sheets.la_rochelle.fields import EDITABLE, SheetField
from sheets.la_rochelle.gains import gain_of
from sheets.la_rochelle.rules.changes import LABELS
from sheets.la_rochelle.rules.profile import STATES, Profile, foot_speed, in_off_hand, riding_speed
from sheets.la_rochelle.rules.stats import RANKS, STATS, Stat
from sheets.models import Character


@dataclass(frozen=True)
class SheetFeed:
    campaign_id: str
    character_id: str
    gm: bool
    reads_notes: bool
    edits: bool
    types_dice: bool
    # Whose he was, and whether in the party, when these rights were worked out.
    tenure: tuple[int | None, str] | None = None
    brings_back: bool = False

    @classmethod
    def of(cls, member: Member, character: Character) -> "SheetFeed":
        own = controls(member, character)
        reads_notes = own or character.owner_id == member.user_id
        edits, tenure = own and member.plays and character.is_active, (character.owner_id, character.status)
        rights = (member.is_gm, reads_notes, edits, member.may_type_dice)
        return cls(member.campaign_id, character.pk, *rights, tenure, brings_back=own and member.plays)

    def character(self) -> Character:
        """Once he has changed hands the stream ends, and the page comes back with its new rights."""
        character = get_object_or_404(Character.objects.select_related("owner", "campaign"), pk=self.character_id)
        if self.tenure not in (None, (character.owner_id, character.status)):
            raise Http404
        return character

    def frame(self) -> Frame:
        character = self.character()
        profile, rack = character.profile, weapon_list_of(self.campaign_id)
        ledger = list(character.ledger.order_by("-id"))
        points, horse = sum(row.amount for row in ledger), profile.standing_horse
        names = [name for name in EDITABLE if name != "notes" or self.reads_notes]
        context = health.context(character) | {
            "feed": self,
            "character": character,
            "profile": profile,
            "state": STATES[profile.state],
            "points": points,
            "ledger": [(row, LABELS.get(row.stat)) for row in ledger],
            "stats": [_stat_row(stat, profile, points) for stat in STATS.values()],
            "takes_back": self.edits and (self.gm or not character.fights),
            "edits_kit": self.edits and (self.gm or not character.scene),
            "fields": {name: SheetField(name, character, profile, rack) for name in names},
            "weapon": rack.weapons[profile.weapon],
            "spare": rack.weapons.get(profile.spare or ""),
            "slung": profile.off_hand and not in_off_hand(profile, rack.weapons),
            "has_shield": profile.off_hand == SHIELD,
            "speed": foot_speed(profile),
            "riding_speed": horse and riding_speed(profile, horse),
        }
        return {
            "sheet": render_to_string("sheets/sheet.html", context),
            "log": Log(self.campaign_id, self.gm).latest(12),
        }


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
