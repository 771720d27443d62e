"""Giving standing orders, and the GM's calling on them."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied

from campaigns.access import require_gm, require_player
from campaigns.models import Member
from campaigns.services.writing import writing
from combat.games import game_of
from combat.models import Encounter, StandingOrders, Step
from combat.rules.standing_orders import BareOrders
from combat.rules.tactics import AutoPlayer, AutoScope
from combat.services.auto_play import AutoStep, run_standing_orders
from combat.services.playing import STALE, check_unmoved
from combat.services.steps import changing
from combat.standing_orders import briefing_of, chain_of, given_in, one
from common.errors import Refusal
from common.phrases import Phrase, phrase
from sheets.models import Character
from sheets.services import check_in_the_party


def give(member: Member, subject: str, orders: BareOrders | None) -> None:
    """None withdraws them. Orders that act by themselves do so at once, if a fight is waiting for them."""
    with writing(require_player(member)) as campaign:
        own = Character.objects.filter(campaign=campaign, owner=member.user_id).values_list("pk", flat=True)
        if not (member.is_gm or subject in map(one, own)):
            raise PermissionDenied
        if orders is None:
            campaign.standing_orders.filter(subject=subject).delete()
        else:
            for gone in campaign.characters.exclude(status=Character.Status.ACTIVE).only("campaign", "name", "status"):
                if subject == one(gone.pk):
                    check_in_the_party(gone)
            fields = {"stored": game_of(campaign).orders.dump(orders), "author_id": member.user_id}
            StandingOrders.objects.update_or_create(campaign=campaign, subject=subject, defaults=fields)
        for encounter in campaign.encounters.filter(stage="fighting", shelved=False):
            if bound := {
                each.id for each in encounter.fight.fighters if subject in chain_of(each, foe=not each.player)
            }:
                run_standing_orders(member, encounter, afresh=bound)


def _in_one_step(gm: Member, encounter: Encounter, hands: AutoScope, unmarked: set[str], idle: Phrase) -> Step:
    orderly, stint = AutoStep(gm, encounter), AutoPlayer(game_of(encounter).tactic, hands)
    while encounter.stage == "fighting" and (choice := stint.next(orderly.draft.fight)):
        orderly.do(choice, mark=choice.by not in unmarked or not orderly.played)
    if not orderly.draft.commands:
        raise Refusal(idle)
    return orderly.save()


def run_the_foes(gm: Member, encounter: Encounter, version: str = "") -> Step:
    """Plays the non-players, and whoever has left it all to orders, until a player must decide."""
    with changing(require_gm(gm), encounter):
        check_unmoved(gm, encounter, version)
        briefing = briefing_of(encounter, given_in(encounter.campaign_id, encounter.game))
        idle = phrase("No non-player has anything to do now.")
        return _in_one_step(gm, encounter, briefing.for_a_run, briefing.foes, idle)


def _stand_in(gm: Member, encounter: Encounter, fighter_id: str, version: str, *, turn: bool) -> Step:
    with changing(require_gm(gm), encounter):
        check_unmoved(gm, encounter, version)
        if (fighter := encounter.fight.find(fighter_id)) is None:
            raise Refusal(STALE, "stale")
        briefing = briefing_of(encounter, given_in(encounter.campaign_id, encounter.game))
        hands, tactic = briefing.standing_in_for(fighter_id), game_of(encounter).tactic
        # A foe's parry would otherwise stop the turn half-way, and the GM would have to press twice more.
        others = briefing.answering | briefing.foes if turn else set()
        if fighter not in tactic.up(encounter.fight):
            # What they are being asked already, such as their initiative, is not his doing.
            others -= tactic.asked(encounter.fight).keys()
        hands = replace(hands, answering=others | {fighter_id}, playing=hands.playing if turn else ())
        idle = phrase("{name}: the orders have nothing to do now.", name=fighter.label)
        step = _in_one_step(gm, encounter, hands, set(), idle)
        run_standing_orders(gm, encounter)
        return step


def answer_for(gm: Member, encounter: Encounter, fighter_id: str, version: str = "") -> Step:
    """His orders, or the usual ones, answer what he is being asked."""
    return _stand_in(gm, encounter, fighter_id, version, turn=False)


def play_for(gm: Member, encounter: Encounter, fighter_id: str, version: str = "") -> Step:
    """They answer for him, and play his turn if it has come."""
    return _stand_in(gm, encounter, fighter_id, version, turn=True)
