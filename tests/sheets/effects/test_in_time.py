"""Effects under the clock, in both games."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from adventures.npcs import fights
from adventures.npcs import services as npcs
from campaigns.models import Game
from common.dice import ListedDice
from sheets.downtime import services as clock
from sheets.effects import services
from sheets.effects.models import STAGES
from sheets.la_rochelle.rules import recovery
from sheets.la_rochelle.rules.profile import Profile
from sheets.models import Clock
from sheets.old_world.rules import recovery as old_world
from sheets.old_world.rules.entries import MAIN
from sheets.old_world.rules.rolls import Sum
from sheets.old_world.rules.survival import outlook
from sheets.old_world.rules.wounds import Body
from sheets.rules.clock import DAY, HOUR, Provisions, Regimen, pass_time
from sheets.rules.courses import Progress
from sheets.rules.effects_in_time import Afflicted, Bystander, Incubation
from tests.bench.stage import FOES
from tests.support.archives import exported, move_in
from tests.support.effects import keep, labels, left, person
from tests.support.old_world.random_fights import SeededDice
from tests.support.people import accepted
from tests.support.random_effects import random_stages


def patient_of(game, name="Anne", lost=0):
    if game == Game.LA_ROCHELLE:
        return recovery.Convalescent(name, name, Profile(health=8 - lost, max_health=8), recovery.Recovery())
    build = old_world.Build(wounds=11, tests=(Sum(40),) * len(MAIN), talents=(), against_disease=(), luck=0)
    care = old_world.Care().noticed(body := Body(lost=lost))
    return old_world.Convalescent(id=name, name=name, build=build, body=body, care=care, regimen=Regimen())


def under(patient, stages, dice):
    (progress := Progress(patient.subject, dice)).begin(STAGES.read(stages))
    return patient.with_subject(progress.subject)


def random_party(game, rng):
    words = (["health"], ["all", "health"]) if game == Game.LA_ROCHELLE else (["t", "wp"], ["all", "t"])
    party = []
    for name in ("Anne", "Bert", "Cora"):
        patient = patient_of(game, name, rng.randint(0, 3))
        for _ in range(2):
            patient = under(patient, random_stages(rng, *words), SeededDice(rng.random()))
        secret = Incubation(name, STAGES.read(random_stages(rng, *words)), rng.randint(1, 3 * DAY))
        party.append(Afflicted(Bystander(patient.subject) if name == "Cora" else patient, 8 * HOUR, (secret,)))
    return party


def through(party, pieces, seed):
    """Lets the pieces pass, going on through every halt."""
    now, news, dice = party[0].now, [], SeededDice(seed)
    for minutes in pieces:
        risked, rest = (), minutes
        while rest:
            passed = pass_time(party, now, rest, dice, Provisions(), risked)
            party, now, news = passed.patients, passed.now, news + passed.news
            risked, rest = (passed.halt.dangers, passed.halt.left) if passed.halt else ((), 0)
    return [replace(each, pending=False) for each in party], news, dice.faces


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize("seed", range(25))
def test_one_advance_and_many_come_to_the_same(game, seed):
    rng, total = Random(seed), 12 * DAY
    party = random_party(game, rng)
    cuts = sorted({0, total, 1, 2, HOUR, 16 * HOUR, *rng.sample(range(total), 12)})
    whole = through(party, [total], seed)
    assert whole[1]
    assert through(party, [b - a for a, b in pairwise(cuts)], seed) == whole


def test_a_poison_counts_in_the_chance_of_death():
    poison = {"name": "Venom", "lasts": "2 hours", "every": "1 hours", "test": "health", "damage": "9"}
    soldier = under(patient_of(Game.LA_ROCHELLE), [poison], ListedDice())
    assert recovery.chance_of_dying(soldier) == pytest.approx(1 - 0.8**2)
    # Ten points past the last Wound is a critical hit of value 10, which is always sudden death.
    hero = under(patient_of(Game.OLD_WORLD), [poison | {"test": "t", "damage": "21"}], ListedDice())
    assert [outlook(hero, 0, 1).within(hours * HOUR) for hours in (1, 2)] == pytest.approx([0.6, 1 - 0.4**2])


def all_that_is_sent(member, character):
    reader, campaign = person(member), character.campaign
    pages = [("campaign", campaign), ("party", campaign), ("campaign_log", campaign), ("sheet", character)]
    pages += [(page, character) for page in ("character_card", "export_character", "sheet_for_forum", "print_sheet")]
    return "".join(accepted(reader.get(*page)).text for page in pages) + repr(exported(reader, campaign))


def test_a_secret_effect_reaches_no_player_until_it_shows_and_undo_hides_it_again(table):
    gm, hero = table.gm, table.party[0]
    services.give(gm, keep(gm, incubation="2 days", changes=[["all", -3]], lasts="3 days"), [hero.pk])
    clock.advance(gm, DAY)
    assert "Ague" not in all_that_is_sent(table.players[0], hero)
    assert "Ague Secret. It shows in 1 d." in person(gm).reads("character_card", hero)
    clock.advance(gm, 2 * DAY)
    assert (labels(hero), gm.campaign.secret_effects.count()) == (["Ague (2 days)"], 0)
    assert "a new effect: Ague" in person(table.players[0]).reads("campaign_log", hero.campaign)
    clock.undo(gm)
    assert (labels(hero), gm.campaign.secret_effects.get().minutes) == ([], DAY)
    clock.undo(gm)
    assert gm.campaign.secret_effects.get().minutes == 2 * DAY


def test_the_players_never_hear_of_a_secret_that_is_resisted(table):
    gm, hero = table.gm, table.party[0]
    test = "t" if gm.campaign.game == Game.OLD_WORLD else "health"
    services.give(gm, keep(gm, incubation="1 hours", resist=test), [hero.pk])
    clock.advance(gm, 2 * HOUR, dice=ListedDice([1]))
    assert "Ague" not in all_that_is_sent(table.players[0], hero)
    assert f"{hero.name} resists: Ague" in person(gm).reads("campaign_log", hero.campaign)


def test_the_clock_halts_before_an_effect_can_kill_and_its_damage_is_no_fresh_wound(table):
    gm, hero = table.gm, table.party[0]
    whole = left(hero)
    services.give(gm, keep(gm, lasts="3 hours", every="1 hours", damage=str(whole - 1)), [hero.pk])
    clock.advance(gm, 5 * HOUR, dice=ListedDice())
    halt = Clock.of(gm.campaign_id).halted
    assert (left(hero), halt.left, [each.peril for each in halt.dangers]) == (1, 3 * HOUR + 1, ["sickens"])
    page = person(gm).reads("party", gm.campaign)
    assert f"The clock has stopped. {hero.name} may die of an effect" in page
    assert "Nobody can die" not in page
    clock.undo(gm)
    assert (left(hero), labels(hero)) == (whole, ["Ague (3 h)"])


def test_time_passes_for_an_npc_unseen_and_travels_in_an_archive(table):
    gm = table.gm
    npc = npcs.create(gm, "Otto", FOES[gm.campaign.game].profile)
    later = keep(gm, "Palsy")
    services.give(gm, keep(gm, lasts="1 hours", on_expiry="stage", next_stage=later), [npc.pk])
    services.give(gm, keep(gm, "Canker", incubation="2 days"), [npc.pk, table.party[0].pk])
    clock.advance(gm, DAY)

    def effects_on(npc):
        npc.refresh_from_db()
        return [each.name.text for each in fights.stored_profile(npc).effects]

    assert effects_on(npc) == ["Palsy"]
    assert "Palsy" not in all_that_is_sent(table.players[0], table.party[0])
    assert "Canker Secret." in person(gm).reads("npc", gm.campaign, npc)
    moved = move_in(person(gm), accepted(person(gm).get("export_campaign", gm.campaign)).content)
    there = moved.members.get(user=gm.user)
    clock.undo(there)
    assert (effects_on(moved.npcs.get()), {each.minutes for each in moved.secret_effects.all()}) == (
        ["Ague"],
        {2 * DAY},
    )
    clock.advance(there, 2 * DAY)
    assert (effects_on(moved.npcs.get()), labels(moved.characters.get(name="Hero 0"))) == (
        ["Palsy", "Canker"],
        ["Canker"],
    )


def test_a_secret_poison_counts_in_the_gms_chance_of_death_alone(table):
    gm, hero = table.gm, table.party[0]
    before = person(table.players[0]).page("party", hero.campaign).select_one("#roster")
    venom = keep(gm, "Venom", incubation="2 days", lasts="2 hours", every="1 hours", test="", damage="50")
    services.give(gm, venom, [hero.pk])
    ahead = [person(gm).reads("clock_odds", hero.campaign, count=days, unit="days") for days in (1, 3)]
    assert ("Nobody can die" in ahead[0], f"{hero.name}: 100%" in ahead[1]) == (True, True)
    assert person(table.players[0]).page("party", hero.campaign).select_one("#roster") == before
