"""Random fights of stored characters, in both games: undoing steps equals never having played them.

`MUSTER_RANDOM_FIGHTS` plays more fights.
"""

import os
import random
from dataclasses import replace

import pytest
from django.db import transaction

from campaigns.models import Game, Wait
from campaigns.services.rolls import SecureDice
from combat.games import game_of
from combat.rules.tactics import AutoScope, next_choice
from combat.services.playing import play
from combat.services.undoing import undo
from common.errors import Refusal
from economy.access import kits_of
from sheets.downtime import services
from sheets.la_rochelle.downtime import patient_of
from sheets.la_rochelle.rules.profile import Horse, Profile
from sheets.la_rochelle.services import roll_closing
from sheets.old_world.services import rolls
from tests.support.factories import CampaignFactory, CharacterFactory
from tests.support.la_rochelle.fights import Scene
from tests.support.old_world.characters import give, made, set_body
from tests.support.old_world.fights import Ambush
from tests.support.people import fresh

GAMES = [Game.LA_ROCHELLE, Game.OLD_WORLD]
FIGHTS = max(1, int(os.environ.get("MUSTER_RANDOM_FIGHTS", "0")) // 10)
DETOURS, LONGEST = 4, 6


@pytest.fixture
def campaign(database, game):
    return CampaignFactory(game=game)


def prepared(gm, player):
    """One of the two comes in with a wound that the clock has seen to."""
    campaign = gm.member.campaign
    if campaign.game == Game.OLD_WORLD:
        scene, party = Ambush.new(gm), [made(player), made(player, "Anna", career="barber-surgeon")]
        give(gm, party[0], "bow", "arrow", "arrow", "healing-draught")
        set_body(party[0], lost=5)
    else:
        profile = Profile(health=8, max_health=9, melee=6, weapon="sword", off_hand="shield")
        profiles = [replace(profile, horse=Horse(health=6)), replace(profile, health=9)]
        scene = Scene.new(gm)
        party = [CharacterFactory(campaign=campaign, owner=player.user, sheet=each) for each in profiles]
    services.advance(gm.member, 1)
    if campaign.game == Game.OLD_WORLD:
        rolls.roll(gm.member, party[0], "t", -60)
    for row, character in enumerate(party):
        scene.bring(character, at=(4, 4 + row))
        foe = (
            {"kind": "orc", "ws": 70}
            if campaign.game == Game.OLD_WORLD
            else {"health": 9, "melee": 8, "weapon": "sword"}
        )
        scene.add("Brigand", at=(5, 4 + row), **foe)
    return scene, party


def rulings(fight, who, other, chance, *, old_world):
    """What the tactic never does."""
    name = chance.choice(["Drunk", "Lame"])
    condition = {"name": name, "modifier": chance.randint(1, 2), "last_round": chance.choice([None, None, fight.round])}
    yield {"do": "add_condition", "fighter": who, "condition": condition}
    yield {"do": "lift_condition", "fighter": who, "name": name}
    if old_world:
        yield {"do": "hurt", "fighter": who, "damage": chance.randint(0, 9)}
        yield {"do": "override", "fighter": who, "set": {"lost": chance.randint(0, 11)}}
        yield from ({"do": "heal", "by": other, "target": who}, {"do": "drink", "by": who})
        yield {"do": "ready", "by": who, "weapon": "bow"}
    else:
        yield {"do": "override", "fighter": who, "set": {"health": chance.randint(1, 9)}}
        if fight.fighter(who).horse:
            yield {"do": "override", "fighter": who, "set": {"horse": {"health": chance.randint(1, 7)}}}


def take_a_step(scene, party, chance):
    encounter = scene.encounter
    fight, old_world = encounter.fight, encounter.game == Game.OLD_WORLD
    everybody = {each.id for each in fight.fighters}
    given = [{"do": "start"} if old_world else {"do": "start", "side": "foes"}]
    if fight.stage == "fighting":
        given = list(rulings(fight, *chance.sample([each.pk for each in party], 2), chance, old_world=old_world))
    commands = [encounter.engine.commands.read([each])[0] for each in chance.sample(given, len(given))]
    if chance.random() < 0.6 and (
        choice := next_choice(game_of(encounter).tactic, fight, AutoScope(everybody, everybody))
    ):
        commands.insert(0, choice.command)
    for command in commands:
        try:
            return play(scene.gm.member, encounter, command)
        except Refusal:
            continue
    raise AssertionError("nothing could be done")


def end(scene):
    """Says how many steps it took, since questions must be answered first."""
    tactic, steps = game_of(scene.encounter).tactic, 1
    while True:
        try:
            scene.order("end_fight")
        except Refusal:
            fight = scene.fight
            asked = set(tactic.asked(fight))
            play(
                scene.gm.member,
                scene.encounter,
                next_choice(tactic, fight, AutoScope(asked, (), hurried=asked)).command,
            )
            steps += 1
        else:
            return steps


def sheet_of(character):
    character = fresh(character)
    patient = character.game.downtime.patients(character.campaign, [character])[character.pk]
    holder = "body" if character.campaign.game == Game.OLD_WORLD else "profile"
    figures = getattr(patient, holder)
    unordered = {name: sorted(map(repr, vars(figures).get(name, ()))) for name in ("effects", "conditions")}
    kit = kits_of(character.campaign, [character.inventory_id])[character.inventory_id]
    things = [(each.likeness, each.count, getattr(kit.by_id.get(each.at), "key", each.at)) for each in kit.things]
    return {
        "figures": vars(figures) | unordered,
        "recovery": replace(patient, **{holder: None}),
        "fights": (character.fights, character.encounter_id),
        "kit": sorted(map(repr, things)),
        "tests": list(character.tests.values_list("pk", "fresh")),
    }


def everything(scene, party):
    waits = sorted(Wait.objects.values_list("kind", "subject"))
    return {"fight": scene.fight, "waits": waits, **{each.pk: sheet_of(each) for each in party}}


def close_wounds(scene, party, before):
    """Tests the wounds of those who have lost Health since `before`, and says whether there were any."""
    hurt = [each for each in party if 0 <= fresh(each).sheet.health < before[each.pk]["figures"]["health"]]
    return [roll_closing(scene.gm.member, each, "man") for each in hurt if is_untested(each)]


def is_untested(character):
    return patient_of(fresh(character)).stage("man") == "untested"


@pytest.mark.parametrize("seed", range(FIGHTS))
@pytest.mark.parametrize("game", GAMES)
def test_playing_undoing_and_ending_a_fight_equals_never_having_played(game, seed, monkeypatch, gm, player):
    chance, dice = random.Random(seed), random.Random(seed)
    monkeypatch.setattr(SecureDice, "_next_face", lambda self, sides, purpose: dice.randint(1, sides))
    scene, party = prepared(gm, player)

    def had_it_ended():
        dice.seed(seed)
        with transaction.atomic():
            end(scene)
            ended = everything(scene, party)
            transaction.set_rollback(True)
        dice.seed(chance.random())
        return ended

    for detour in range(DETOURS):
        expected, earlier = scene.fight.stage == "fighting" and had_it_ended(), []
        for _step in range(chance.randint(2, LONGEST)):
            earlier.append(everything(scene, party))
            take_a_step(scene, party, chance)
        steps = end(scene)
        tested = game == Game.LA_ROCHELLE and detour % 2 and close_wounds(scene, party, earlier[0])
        for _step in range(steps):
            undo(gm.member, scene.encounter)
        for state in reversed(earlier):
            undo(gm.member, scene.encounter)
            # A closing test goes only with the blow that it was for.
            assert (tested and state is not earlier[0]) or everything(scene, party) == state
        assert not expected or had_it_ended() == expected
        for _step in range(3):
            take_a_step(scene, party, chance)
