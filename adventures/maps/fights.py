"""Starts a fight where everybody stands on a map, and gives the map back as the fight leaves it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import product
from typing import Any

from adventures.games import game_of
from adventures.maps import rules
from adventures.maps.changes import with_ground_changed
from adventures.maps.models import Map
from adventures.maps.rules import Layout, Token
from adventures.maps.services import changing, explored
from adventures.models import FIGHTER
from adventures.npcs.fights import check_at_peace, npcs_in, profile_of
from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.services.writing import writing
from combat.games import game_of as combat_game_of
from combat.models import Encounter, fight_at, state_at
from combat.panel_input import Newcomer
from combat.rules.protocols import SomeFight
from combat.rules.roster import FOES, MAX_FIGHTERS, PLAYERS
from combat.services import encounters, steps
from combat.services.playing import play
from common.errors import Refusal
from common.phrases import phrase


def _profiles(gm: Member, tokens: tuple[Token, ...]) -> dict[str, Any]:
    """Returns the figures of the NPCs and foes by token. An NPC who has none takes no part."""
    found, bestiary = {}, combat_game_of(gm.campaign).bestiary.entries(gm.campaign_id)
    for npc in npcs_in(gm.campaign_id, (each.id for each in tokens)):
        if npc.stored is not None:
            check_at_peace(npc)
            found[npc.fighter_id] = profile_of(npc)
    for token in (each for each in tokens if each.kind == "foe"):
        if token.source not in bestiary:
            raise Refusal(phrase("{name} is not in the bestiary. Remove that token first.", name=token.name))
        found[token.id] = bestiary[token.source].profile
    return found


def _bring_in(gm: Member, encounter: Encounter, layout: Layout) -> None:
    profiles, living = _profiles(gm, layout.tokens), {each.pk for each in game_of(gm.campaign).party(gm)}
    fighting = sorted(
        (it for it in layout.tokens if it.id in living or it.id in profiles), key=lambda it: it.id in profiles
    )
    # A player may have stopped on somebody hidden, who now makes room.
    sized = (replace(each, size=getattr(profiles.get(each.id), "size", each.size)) for each in fighting)
    tokens = rules.with_tokens(replace(layout, tokens=()), sized).tokens
    if places := {each.id: each.at for each in tokens if each.id in living}:
        encounters.add_characters(gm, encounter, list(places), PLAYERS, places)
    bands = defaultdict[tuple[str, bool], list[Newcomer[Any]]](list)
    seen = {each.id for each in layout.seen}
    for each in (each for each in tokens if each.id in profiles):
        newcomer = Newcomer(each.id, each.name, profiles[each.id], hidden=each.hidden, at=each.at)
        bands[PLAYERS if each.ally else FOES, each.id in seen].append(newcomer)
    with steps.changing(gm, encounter):
        draft: steps.AnyDraft = steps.Draft(gm, encounter)
        # Allies come first, since what they see decides who is under the fog. The unseen join apart, or a number
        # on a lone foe would tell of hidden ones.
        for side, in_sight in filter(bands.get, product((PLAYERS, FOES), (True, False))):
            combat_game_of(encounter).service.join(draft, side, bands[side, in_sight])
        for token in tokens:
            draft.do(
                *(
                    draft.engine.order("add_condition", fighter=token.id, condition=asdict(it))
                    for it in token.conditions
                )
            )
        if draft.commands:
            draft.save()


def start(gm: Member, record: Map, *, at_once: bool = True) -> Encounter:
    """Makes a fight of everybody on the map. Unless it starts `at_once`, the GM can still set it up."""
    with writing(require_gm(gm)):
        with changing(gm, record, widely=True) as fresh:
            layout = explored(fresh)
            if fresh.before_play is not None:
                # Those who fall leave the map, and an adventure's file must still hold them.
                fresh.before_play = rules.LAYOUTS.dump(
                    rules.with_newcomers(rules.LAYOUTS.load(fresh.before_play), layout)
                )
            fresh.fight = encounter = encounters.create_on_map(gm, fresh.name, fresh.pk, layout.map)
            _bring_in(gm, encounter, layout)
        if at_once:
            opening = combat_game_of(encounter).opening_side
            arguments = {opening.argument: PLAYERS} if opening and opening.required else {}
            play(gm, encounter, encounter.engine.order("start", **arguments))
        return encounter


def _left_out(encounter: Encounter, layout: Layout) -> Iterator[Token]:
    """Lists the tokens that took no part. A foe who was removed once the fight had begun is gone."""
    first = encounters.first_step(encounter)
    began = fight_at(first.version, gm=True) if first else encounter.fight
    absent = (each for each in layout.tokens if not encounter.fight.find(each.id))
    return (each for each in absent if each.kind != "foe" or not began.find(each.id))


def _survivors(member: Member, encounter: Encounter, layout: Layout) -> Iterator[Token]:
    """Lists the fighters' tokens after a fight. The dead and fallen foes are gone, and those who joined stay on."""
    fight, before = encounter.fight, {each.id: each for each in layout.tokens}
    living = {each.pk for each in game_of(member.campaign).party(member)}
    sources = {it.name: key for key, it in combat_game_of(encounter).bestiary.entries(encounter.campaign_id).items()}
    for each in fight.fighters:
        token, has_fled = before.get(each.id), "fled" in (getattr(each, "gone", ""), getattr(each, "left", ""))
        if token is None and each.id in state_at(encounter.version).sheets:
            # A character's token lifts the fog, so one who fought against the party gets none.
            token = Token(id=each.id, kind="character", name=each.name, at=each.at) if each.side == PLAYERS else None
        elif token is None and each.id.startswith(FIGHTER):
            token = Token(id=each.id, kind="npc", name=each.name, at=each.at)
        elif token is None and each.name in sources:
            token = Token(id=each.id, kind="foe", name=each.name, source=sources[each.name], at=each.at)
        if token and (each.id in living if token.kind == "character" else each.stands and not has_fled):
            at = each.at if layout.map.holds(each.at) and not fight.mapless else token.at
            hidden = each.hidden and not getattr(each, "fogged", False)
            yield replace(token, at=at, size=each.size, hidden=hidden, ally=each.side == PLAYERS, conditions=())


def _lot(fighter: Any) -> object:
    """Returns all that decides whether a fighter has a token after a fight, and which."""
    left = getattr(fighter, "gone", ""), getattr(fighter, "left", "")
    return fighter and (fighter.at, fighter.size, fighter.side, fighter.state, left, fighter.hidden > fighter.fogged)


def _ended_again(member: Member, encounter: Encounter, layout: Layout, earlier: SomeFight) -> Layout:
    """Takes only what has changed since an end that was undone, since the party may have explored on in between."""
    fight, (width, height) = encounter.fight, (layout.map.width, layout.map.height)
    if not fight.mapless:
        layout = with_ground_changed(layout, *(each.map.resized(width, height) for each in (earlier, fight)))
    changed = {each.id for each in fight.fighters if _lot(each) != _lot(earlier.find(each.id))}
    changed |= {it.id for it in layout.tokens if it.kind == "foe" and earlier.find(it.id) and not fight.find(it.id)}
    conditions = {each.id: each.conditions for each in layout.tokens}
    moved = [
        replace(each, conditions=conditions.get(each.id, ()))
        for each in _survivors(member, encounter, layout)
        if each.id in changed
    ]
    return rules.put_back(replace(layout, tokens=tuple(it for it in layout.tokens if it.id not in changed)), moved)


def _ended(member: Member, encounter: Encounter, layout: Layout) -> Layout:
    if not encounter.fight.mapless:
        layout = replace(layout, map=encounter.fight.map.resized(layout.map.width, layout.map.height))
    return replace(layout, tokens=(*_left_out(encounter, layout), *_survivors(member, encounter, layout)))


def give_back(member: Member, encounter: Encounter) -> None:
    """Copies the doors, the fog and everybody's place from a fight that has just ended. The campaign is locked."""
    for record in Map.objects.filter(pk=encounter.map_id, fight=encounter):
        ends = encounter.steps.filter(stage="over").exclude(version=encounter.version).order_by("id")
        if earlier := ends.values_list("version", flat=True).last():
            layout = _ended_again(member, encounter, record.layout, fight_at(earlier, gm=True))
        else:
            layout = _ended(member, encounter, record.layout)
        tokens, record.changes = [each for each in layout.tokens if layout.map.holds(each.at)], []
        record.lay_out(rules.looked(replace(layout, tokens=tuple(tokens[-MAX_FIGHTERS:]))))
        record.save()
