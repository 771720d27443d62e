"""What Old World adds to NPCs: careers, skills and opposed tests."""

import random
from dataclasses import replace

import pytest

from adventures.games import game_of
from adventures.npcs import fights
from adventures.npcs import services as npcs
from combat.games import game_of as combat_game_of
from combat.old_world.rules.foes import STARTER_FOES
from common.dice import Dice
from common.errors import Refusal
from economy.games import measures_of
from economy.old_world.price_list import price_list_of, save_goods
from economy.services.parcels import read_parcel, unlisted
from tests.adventures.helpers import on_card
from tests.support.old_world.characters import made
from tests.support.old_world.fights import Ambush
from tests.support.people import accepted, fresh, refusal, soup, words


class Seeded(Dice):
    def __init__(self, seed):
        super().__init__()
        self.random = random.Random(seed)

    def _next_face(self, sides, purpose):
        return self.random.randint(1, sides)


def test_somebody_of_every_career_can_be_generated_and_stored(campaign):
    game, measures = game_of(campaign), measures_of(campaign)
    races, bestiary = list(game.races(campaign)), combat_game_of(campaign).bestiary
    for seed, career in enumerate(game.careers(campaign)):
        profile, belongings, purse = game.generated(campaign, races[seed % len(races)], career, Seeded(seed))
        bestiary.to_stored(campaign.pk, profile)
        assert not unlisted(read_parcel(f"{purse}; {belongings}", measures), measures), (career, belongings)


def test_a_generated_wizard_has_spells_and_can_fight(gm, campaign, scene):
    npc = npcs.from_career(gm.member, "elf", "journeyman-wizard", dice=Seeded(1))
    assert gm.page("npc", campaign, npc).select(f"#spells-{npc.pk} button")
    fights.join(gm.member, npc, scene.encounter)
    assert scene[npc.name].magic == 2


def test_an_npc_opposes_with_the_skill_that_answers_theirs(gm, campaign, greta):
    npc = npcs.from_foe(gm.member, "bandit", "Zebra", mask="a stranger")
    on_card(gm, npc, "Oppose Greta", test="charm")
    test = greta.tests.get()
    assert (test.test, test.call.foe, test.call.foe_stored["value"]["target"]["base"]) == ("wp", "a stranger", 13)


def test_wounds_and_death_come_back_and_full_wounds_clear_them(gm, campaign, scene, greta):
    npc = npcs.from_foe(gm.member, "bandit", "Kaspar")
    scene.bring(greta)
    fights.join(gm.member, npc, scene.encounter)
    scene.start().override("Kaspar", lost=12, dead=True)
    scene.order("end_fight")
    assert "dead" in words(gm.page("npc", campaign, npc).select_one(f"#health-{npc.pk}"))
    gm.do("change_npc", campaign, npc, health="12")
    assert (fights.profile_of(fresh(npc)).lost, fights.profile_of(fresh(npc)).dead) == (0, False)


def test_a_gms_character_keeps_its_figures_and_things_as_an_npc(gm, campaign):
    soldier = made(gm, "Villain")
    npc = fresh(npcs.from_character(gm.member, soldier))
    profile = fights.profile_of(npc)
    assert (profile.wounds, "dodge-blow" in profile.skills, "Backpack" in npc.belongings) == (11, True, True)
    accepted(gm.submit(gm.page("npc_figures", campaign, npc).select_one("main form"), ws="55"))
    assert fights.profile_of(fresh(npc)).ws == 55
    assert replace(fights.profile_of(fresh(npc)), ws=profile.ws).skills == profile.skills


def test_a_weapon_that_an_npc_holds_stays_a_weapon(gm, campaign):
    hook = replace(price_list_of(campaign.pk).goods["hand-weapon"], name="Boathook")
    key, bandit = save_goods(gm.member, hook), fights.stored_profile(npcs.from_foe(gm.member, "bandit"))
    npcs.create(gm.member, "Kaspar", replace(bandit, weapon=key, arms={key: 1}))
    assert "in use: an NPC" in refusal(gm.post("delete_goods", campaign, key))
    with pytest.raises(Refusal, match="An NPC uses"):
        save_goods(gm.member, replace(hook, weapon=None), key)


def test_fate_that_an_npc_spends_is_gone_from_their_card_and_next_fight_until_it_is_undone(gm, campaign, scene, greta):
    npc = npcs.create(gm.member, "Kaspar", replace(STARTER_FOES["bandit"].profile, fate=2, fortune=2))
    later = fights.join(gm.member, npc, Ambush.new(gm).encounter)
    scene.bring(greta)
    fights.join(gm.member, npc, scene.encounter)

    def fate():
        return fights.profile_of(fresh(npc)).fate, fresh(later).fight.fighter(npc.fighter_id).fate

    scene.start().override("Kaspar", fate=1)
    assert fate() == (1, 1)
    scene.undo()
    assert fate() == (2, 2)


def test_an_npcs_own_page_fetches_its_figures_again_after_an_effect(gm, campaign):
    npc = npcs.from_foe(gm.member, "orc", "Gorbad")
    fetcher = gm.page("npc", campaign, npc).select_one(f"[hx-trigger$='#card-effects-{npc.pk}']")
    gm.do("give_effect", campaign, who=npc.pk, effect="blinded")
    card = soup(gm.client.get(fetcher["hx-get"]).text).find(recursive=False)
    assert (card["id"], "WS 5%" in words(card)) == (f"npc-{npc.pk}", True)
