"""What one reader can do for each of the wounded."""

from collections.abc import Collection
from dataclasses import dataclass

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.log import Log
from campaigns.models import Member
from sheets.access import controls
from sheets.games import game_of
from sheets.models import Clock


def cards(member: Member, ids: Collection[str]) -> str:
    """Renders a treatment card for each of these characters."""
    campaign, clock, game = member.campaign, Clock.of(member.campaign_id), game_of(member.campaign)
    party, now = list(campaign.characters.in_the_party().briefly()), clock.minutes
    patients, at_peace = game.downtime.patients(campaign, party, clock.regimens), [it for it in party if not it.scene]
    resting = {each.pk: patients[each.pk] for each in at_peace if each.pk in patients}
    dying = game.downtime.chances_ahead(campaign, party, resting, now)
    options = game.downtime.care_options(member, at_peace, {key: resting[key] for key in resting if key in ids}, now)
    rows = []
    for character in (each for each in party if each.pk in patients and each.pk in ids):
        key = character.pk
        row: dict[str, object] = {
            "character": character,
            "health": game.downtime.health(patients[key]),
            "own": controls(member, character),
        }
        if key in resting:
            row |= {"running": patients[key].running(now), "dying": dying.get(key), **options.get(key, {})}
        rows.append(row)
    rights = {"edits": member.plays, "leads": member.leads, "types_dice": member.may_type_dice}
    return render_to_string(game.templates["care_cards"], {"rows": rows, "feed": rights})


def reader(member_id: str) -> Member:
    return get_object_or_404(Member.objects.select_related("campaign", "user"), pk=member_id)


@dataclass(frozen=True)
class CareFeed:
    """A character's treatment page. Each member has a feed of his own, since the options depend on who asks."""

    campaign_id: str
    member_id: str
    character_id: str

    def frame(self) -> Frame:
        member = reader(self.member_id)
        return {"care": cards(member, [self.character_id]), "log": Log(self.campaign_id, member.is_gm).latest(12)}
