from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import member_of, require_gm, require_player
from campaigns.models import Member, Role
from combat.models import Encounter
from combat.rules.la_rochelle.commands import Action, AnyCommand, Strike, Tested
from combat.rules.la_rochelle.fight import Fight
from combat.shapes import SomeFight
from sheets.models import Character


def encounter_for(request: HttpRequest, encounter_id: str) -> tuple[Member, Encounter]:
    encounter = get_object_or_404(Encounter, pk=encounter_id)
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


def own_fighters(member: Member, fight: SomeFight) -> set[str]:
    """Those who wait for this member. A GM's are all that no player plays, though he may act for anyone."""
    characters, ids = Character.objects.filter(campaign=member.campaign_id), {each.id for each in fight.fighters}
    if member.is_gm:
        players = Member.objects.filter(campaign=member.campaign_id, role=Role.PLAYER).values("user")
        return ids - set(characters.filter(owner__in=players).values_list("pk", flat=True))
    return ids & set(characters.filter(owner=member.user_id).values_list("pk", flat=True)) if member.plays else set()


def may_tick_behind(member: Member, fight: Fight) -> bool:
    return member.is_gm or (fight.mapless and fight.settings.behind != "gm")


def check_may_give(member: Member, fight: Fight, commands: tuple[AnyCommand, ...]) -> None:
    if member.is_gm:
        return
    own = own_fighters(member, fight)
    for command in commands:
        if not isinstance(command, Action) or command.by not in own or command.do == "unit_lunge":
            raise PermissionDenied
        if isinstance(command, Tested) and (command.modifier or command.combination is not None):
            raise PermissionDenied
        if isinstance(command, Strike) and command.behind and not may_tick_behind(member, fight):
            raise PermissionDenied
