"""NPCs: what the players learn of them, their rolls, and their fights."""

import pytest

from adventures.models import Npc
from adventures.npcs import fights
from adventures.npcs import services as npcs
from campaigns.portraits.services import set_portrait
from combat.services import bestiary
from economy.services import transaction
from sheets.la_rochelle.rules.news import Opposed, Rolled
from sheets.la_rochelle.rules.profile import Profile
from sheets.la_rochelle.rules.rolls import Odds, Roll
from tests.adventures.helpers import all_sent_to, on_card
from tests.support.factories import CharacterFactory
from tests.support.odd_input import MARKUP
from tests.support.old_world.party import kit_of, pot_of
from tests.support.people import accepted, fresh, refusal, set_house_rules, soup, words
from tests.support.writing import say, shown


@pytest.fixture
def count(gm):
    npc = npcs.from_foe(gm.member, "duellist", "Count Zebra", mask="a stranger", known="He limps.", purse="3 l")
    npcs.write_secret(gm.member, npc, "He keeps a zebra.")
    npcs.write_secret(gm.member, npc, "He cannot swim.")
    return npc


def told(person):
    return [words(line) for entry in shown(person) for line in entry.select(".line, .speaker")]


def test_only_a_name_is_needed_and_even_that_can_be_made_up(gm, campaign):
    gm.do("new_npc", campaign, name=MARKUP), gm.do("new_npc", campaign)
    named, nameless = sorted(Npc.objects.all(), key=lambda each: each.name != MARKUP)
    assert (len(nameless.name.split()), "<u id=x>" in gm.html("npc", campaign, named)) == (2, False)


def test_the_players_learn_a_mask_then_a_secret_then_the_name(gm, player, campaign, count):
    set_portrait(gm.member, count, b"pixels")
    assert ("stranger" in all_sent_to(player, "stranger"), player.get("npc", campaign, count).status_code) == (
        False,
        404,
    )
    say(gm, "Good evening.", voice=count.pk)
    npcs.reveal(gm.member, count, count.secrets.last().pk)
    sent = all_sent_to(player, "zebra", "count")
    assert ("zebra" in sent.lower(), fresh(count).portrait in sent, "cannot swim" in sent) == (False, False, True)
    assert player.get("portrait", fresh(count).portrait).status_code == 404
    on_card(gm, count, "Reveal the name")
    assert told(player)[:2] + told(player)[3:] == [
        "The party meets a stranger.",
        "a stranger",
        "a stranger turns out to be Count Zebra.",
    ]
    assert player.get("portrait", fresh(count).portrait).status_code == 200
    assert "keeps a" not in all_sent_to(player, "keeps")


def test_hiding_an_npc_again_takes_what_was_told_out_of_the_players_log(gm, player, count):
    npcs.reveal(gm.member, count, count.secrets.first().pk)
    on_card(gm, count, "Reveal the name")
    on_card(gm, count, "Put the mask back")
    assert "Count" not in all_sent_to(player, "count")
    on_card(gm, count, "Hide from the players")
    assert told(player) == []


def test_a_mask_that_is_added_later_covers_the_name_in_the_log(gm, player):
    npc = npcs.create(gm.member, "Count Zebra")
    npcs.show(gm.member, npc)
    npcs.describe(gm.member, npc, mask="a stranger")
    assert "Zebra" not in all_sent_to(player, "zebra")


def test_a_players_notes_are_read_by_that_player_and_the_gms(gm, player, other_player, campaign, count):
    npcs.show(gm.member, count)
    on_card(player, count, "Save", text="Shifty")
    assert ["Shifty" in all_sent_to(each) for each in (player, gm, other_player)] == [True, True, False]


def test_a_roll_uses_the_mask_and_obeys_the_house_rule_on_foes_numbers(gm, player, campaign, count, gaston):
    on_card(gm, count, "Roll", test="melee", die="7")
    assert told(player)[-1].startswith("a stranger tests Melee: success")
    set_house_rules(campaign, hide_foe_numbers=True)
    on_card(gm, count, "Oppose Gaston", test="melee")
    assert [line.split()[:2] for line in told(player)[2:]] == [["Gaston", "tests"], ["Gaston", "against"]]


@pytest.mark.parametrize(("own", "other", "winner"), [(2, 3, "A"), (5, 6, "A"), (3, 3, ""), (6, 9, ""), (6, 5, "B")])
def test_in_la_rochelle_the_one_who_passes_by_more_wins(own, other, winner):
    rolls = (Rolled("rolled", name, "melee", Roll(Odds(5), face)) for name, face in (("A", own), ("B", other)))
    assert Opposed.of(*rolls).winner == winner


def test_wounds_come_back_from_a_fight_and_go_into_the_next_and_undo_covers_them(gm, player, scene, count, gaston):
    scene.bring(gaston)
    fights.join(gm.member, count, scene.encounter)
    later = fights.join(gm.member, count, None)
    assert not fresh(count).met
    scene.start().order("override", fighter="a stranger", set={"health": 1})
    assert (fresh(count).met, fights.profile_of(fresh(count)).health) == (True, 1)
    assert fresh(later).fight.find(count.fighter_id).health == 1
    assert "in a fight" in refusal(gm.post("change_npc", count.campaign_id, count, health="4"))
    assert "Zebra" not in player.html("encounter", scene)
    accepted(scene.undo())
    assert fights.profile_of(fresh(count)).health == 4
    on_card(gm, count, "Reveal the name")
    assert ("Count Zebra" in scene.labels, scene.replayed().find(count.fighter_id).name) == (True, "Count Zebra")


def test_a_hidden_npc_is_not_met_by_being_in_a_fight(gm, player, scene, count, gaston):
    scene.bring(gaston), scene.add("Henri")
    fights.join(gm.member, count, scene.encounter, hidden=True)
    scene.start()
    assert "stranger" not in all_sent_to(player)


def test_prepared_loot_is_on_the_fallen_and_an_npcs_is_taken_once(gm, campaign, scene, count, gaston):
    bestiary.set_loot(gm.member, bestiary.save_foe(gm.member, "Henri", Profile()), "2 l")
    scene.bring(gaston), scene.add("Henri", count=3)
    fights.join(gm.member, count, scene.encounter)
    scene.start()
    for label in ("a stranger", "Henri 1", "Henri 2"):
        scene.order("override", fighter=label, set={"health": 0})
    scene.order("end_fight")
    accepted(gm.submit(gm.page("aftermath", scene).select_one("form:has([name=spoil])")))
    assert kit_of(pot_of(campaign)).coins.gold == 7
    assert "nothing left" in refusal(gm.post("change_npc", campaign, count, loot="yes"))


def test_the_card_names_looted_weapons_until_the_ledger_puts_them_back(gm, campaign, scene, count, gaston):
    scene.bring(gaston), scene.add("Henri")
    fights.join(gm.member, count, scene.encounter)
    scene.start()
    for label in ("a stranger", "Henri"):
        scene.order("override", fighter=label, set={"health": 0})
    scene.order("end_fight")
    gm.do("loot", scene, spoil=f"{count.fighter_id}:sword")
    assert "Taken by the party: Sword" in gm.reads("npc", campaign, count)
    assert "Taken by the party: Sword," not in gm.reads("npc", campaign, count)
    transaction.reverse(gm.member, scene.encounter.loot.get().entry)
    assert "Taken by the party" not in gm.reads("npc", campaign, count)


def test_editing_the_figures_keeps_the_wounds(gm, campaign, count):
    gm.do("change_npc", campaign, count, health="1")
    accepted(gm.submit(gm.page("npc_figures", campaign, count).select_one("main form"), health="6"))
    profile = fights.profile_of(fresh(count))
    assert (profile.health, profile.max_health) == (3, 6)


def test_a_gms_character_becomes_an_npc_and_its_private_notes_stay_private(gm, player, campaign):
    villain = CharacterFactory(campaign=campaign, owner=gm.user, name="Villain", biography="Tall", notes="Zebra %% 1")
    gm.do("new_npc", campaign, source=f"character:{villain.pk}")
    npc = Npc.objects.get()
    npcs.show(gm.member, npc)
    assert (fresh(villain).status, "Zebra %% 1" in gm.reads("npc", campaign, npc)) == ("deleted", True)
    assert ("Tall" in player.reads("npc", campaign, npc), "Zebra" in all_sent_to(player)) == (True, False)


def test_editing_a_looted_npc_offers_only_what_is_new(gm, campaign, count):
    on_card(gm, count, "Give to the party")
    for typed, left in (({"name": "Count"}, ""), ({"belongings": "a ring"}, "a ring")):
        accepted(gm.submit(gm.page("edit_npc", campaign, count).select_one("#npc"), **typed))
        assert npcs.parcel_of(fresh(count)) == left


def secrets_of(npc):
    return [each.text for each in npc.secrets.all()]


def test_one_save_keeps_the_mask_a_reworded_secret_and_what_another_gm_added(gm, campaign, count):
    first, second = (f"secret-{each.pk}" for each in count.secrets.all())
    form = gm.page("edit_npc", campaign, count).select_one("#npc")
    npcs.write_secret(gm.member, count, "He snores.")
    accepted(gm.submit(form, name="Count Okapi", mask="a monk", **{first: "[[Count Zebra]] lies.", second: ""}))
    assert (fresh(count).mask, secrets_of(count)) == ("a monk", [f"[[@npc:{count.pk}]] lies.", "He snores."])


@pytest.mark.parametrize("theirs", ["He keeps a gnu.", ""])
def test_a_secret_that_another_gm_has_reworded_or_removed_is_replaced_only_after_a_warning(gm, campaign, count, theirs):
    key, form = count.secrets.first().pk, gm.page("edit_npc", campaign, count).select_one("#npc")
    npcs.write_secret(gm.member, count, theirs, key)
    before = secrets_of(count)
    accepted(gm.submit(form))
    reply = gm.submit(form, **{f"secret-{key}": "He keeps a yak."})
    assert ("somebody else has changed" in refusal(reply), secrets_of(count)) == (True, before)
    form.select_one("[id^=marks]").replace_with(soup(reply.text).select_one("[id^=marks]"))
    accepted(gm.submit(form, **{f"secret-{key}": "He keeps a yak."}))
    assert sorted(secrets_of(count)) == ["He cannot swim.", "He keeps a yak."]


def test_a_players_note_on_an_npc_is_not_saved_over_a_newer_one_unasked(gm, player, count):
    npcs.disclose(gm.member, count, met=True)
    # A live update leaves an unsaved editor as it is, with its marks.
    form = player.page("npc", count.campaign, count).select_one("form[data-editor]")
    saved = soup(accepted(player.submit(form, text="Shifty.")).text).select_one(f"#{form['id']}")
    assert "somebody else has changed" in refusal(player.submit(form, text="Kind."))
    accepted(player.submit(saved, text="Kind."))
    assert count.players_notes.get().text == "Kind."
