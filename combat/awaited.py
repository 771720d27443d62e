"""Works out whom the running fights wait for. What players may read of it comes from the players' view alone."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.db.models import QuerySet

from campaigns.hooks import Awaited, Question
from campaigns.models import Campaign, Member, Wait
from campaigns.prepared import prepared
from combat.games import game_of
from combat.models import Encounter
from combat.pages.parts import NAMES_SHOWN
from combat.rules.protocols import SomeCommand, SomeFight
from combat.rules.tactics import Decision
from combat.services.playing import STALE, play
from common.errors import Refusal
from common.phrases import phrase
from sheets.awaited import players_of


@prepared
def _running(campaign_id: str) -> QuerySet[Encounter]:
    return Encounter.objects.filter(campaign=campaign_id, stage="fighting")


def awaited(campaign: Campaign) -> Iterator[Awaited]:
    running = _running(campaign.pk)
    players = players_of(campaign) if running else {}
    for encounter in running:
        yield from _in_fight(encounter, players)


def _in_fight(encounter: Encounter, players: Mapping[str, int]) -> Iterator[Awaited]:
    seen = encounter.fight_for(gm=False)
    whole, decisions = encounter.fight, game_of(encounter).decisions
    here = Awaited(kind="", who="", path=encounter.get_absolute_url(), encounter_id=encounter.pk, place=encounter.name)
    if seen.decided and len({each.side for each in seen.fighters}) > 1:
        # Whether the GM will end it or has more foes in hiding, the players are told the same.
        yield replace(here, kind="ending")
    else:
        yield from _by_person(here, seen, list(decisions(seen)), players)
    stopped = game_of(encounter).tactic.waits_for_the_gm(whole)
    hidden = {each.id for each in whole.fighters if each.hidden}
    if stopped or (hidden and any(each.fighter in hidden for each in decisions(whole))):
        yield replace(here, kind="ruling", secret=True)


def _by_person(
    here: Awaited, seen: SomeFight, decisions: list[Decision[SomeCommand]], players: Mapping[str, int]
) -> Iterator[Awaited]:
    """Makes one wait for each player's fighter, and one for all the GM's fighters who have the same thing to do."""
    labels = {each.id: each.label for each in seen.fighters}
    gms: dict[str, list[Decision[SomeCommand]]] = {}
    for each in decisions:
        if player := players.get(each.fighter):
            own = replace(here, subject=each.fighter, who=labels[each.fighter], player=player)
            yield replace(own, kind=each.kind, occasion=str(each.occasion))
        else:
            gms.setdefault(each.kind, []).append(each)
    for kind, theirs in gms.items():
        names, more = [labels[each.fighter] for each in theirs[:NAMES_SHOWN]], len(theirs[NAMES_SHOWN:])
        who = ", ".join(names) + (f" +{more}" if more else "")
        yield replace(here, kind=kind, occasion=str(theirs[0].occasion), who=who)


def _skip(gm: Member, wait: Wait) -> None:
    encounter = Encounter.objects.get(pk=wait.encounter_id)
    decisions = game_of(encounter).decisions(encounter.fight_for(gm=False))
    decision = next((each for each in decisions if (each.kind, each.fighter) == (wait.kind, wait.subject)), None)
    if decision is None:
        raise Refusal(STALE, "stale")
    play(gm, encounter, decision.skip)


QUESTIONS = {
    "turn": Question(phrase("a turn to take"), phrase("The turn ends."), _skip),
    "delay": Question(phrase("a delayed action"), phrase("The turn ends."), _skip),
    "hit": Question(phrase("a hit to answer"), phrase("The hit is taken."), _skip),
    "defend": Question(phrase("a hit to answer"), phrase("The hit is taken."), _skip),
    "initiative": Question(phrase("an initiative roll"), phrase("The app rolls it."), _skip),
    "surprise": Question(phrase("a test against surprise"), phrase("The app rolls it."), _skip),
    "reroll": Question(phrase("whether to reroll"), phrase("The roll stands."), _skip),
    "fate": Question(phrase("whether to spend Fate"), phrase("A Fate point is spent."), _skip),
    "ending": Question(phrase("the fight’s end, or what comes next")),
    "ruling": Question(phrase("a ruling that only the GM sees")),
}
