"""Who may see and play which encounters, and which fighters a member controls."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from campaigns import sql
from campaigns.access import member_of, require_gm, require_player
from campaigns.live.feeds import Reader, read_once
from campaigns.models import Member
from combat.games import game_of
from combat.models import Encounter
from combat.rules.commands import Action
from combat.rules.protocols import SomeCommand, SomeFight
from sheets.awaited import played_in


@read_once
def encounter_by_id(encounter_id: str) -> Encounter:
    return sql.fetch_or_404(Encounter, "id = %s", encounter_id)


def encounter_for(request: HttpRequest, encounter_id: str) -> tuple[Member, Encounter]:
    encounter = encounter_by_id(encounter_id)
    member = member_of(request, encounter.campaign_id)
    if not (member.is_gm or encounter.open_to_players):
        raise Http404
    return member, encounter


def encounter_to_play(request: HttpRequest, encounter_id: str) -> tuple[Member, Encounter]:
    member, encounter = encounter_for(request, encounter_id)
    return require_player(member), encounter


def encounter_to_run(request: HttpRequest, encounter_id: str) -> tuple[Member, Encounter]:
    member, encounter = encounter_for(request, encounter_id)
    return require_gm(member), encounter


def fighters_of(reader: Reader, campaign_id: str, fight: SomeFight) -> frozenset[str]:
    """Returns the fighters who wait for this person. A GM's are those without a player, though he may act for all."""
    players, own = played_in(campaign_id), None if reader.gm else reader.user_id
    return frozenset(each.id for each in fight.fighters if players.get(each.id) == own and (reader.gm or reader.plays))


def own_fighters(member: Member, fight: SomeFight) -> frozenset[str]:
    return fighters_of(Reader.of(member), member.campaign_id, fight)


def check_may_give(member: Member, encounter: Encounter, commands: tuple[SomeCommand, ...]) -> None:
    """A player may give only his own fighters' actions, and only with the options that the game leaves to him."""
    if member.is_gm:
        return
    fight, service = encounter.fight_for(gm=False), game_of(encounter).service
    own = own_fighters(member, fight)
    for command in commands:
        if not (isinstance(command, Action) and command.by in own and service.player_may_give(member, fight, command)):
            raise PermissionDenied


def encounters_of(campaign_id: str, *, gm: bool) -> dict[str, list[Encounter]]:
    every = Encounter.objects.filter(campaign=campaign_id).order_by("stage", "-created")
    shown = [encounter for encounter in every if gm or encounter.open_to_players]
    past = [each for each in shown if each.stage == "over" or (each.stage == "muster" and each.shelved)]
    return {"current": [each for each in shown if each not in past], "past": past}


def running_for(user_id: int) -> QuerySet[Encounter]:
    mine = Encounter.objects.filter(campaign__members__user=user_id, campaign__archived=False, stage="fighting")
    return mine.select_related("campaign").order_by("-created")
