"""Copying a turn, a round or a sheet."""

import re

import pytest

from campaigns.models import Game
from common.forum_posts import BREAK, FORMATS
from sheets import services
from sheets.models import Character
from tests.support.factories import CampaignFactory
from tests.support.old_world.characters import made, set_body
from tests.support.old_world.fights import Ambush
from tests.support.orders import run
from tests.support.people import accepted, words
from tests.support.writing import post

FIGHT, SHEET = "encounter_for_forum", "sheet_for_forum"
ALLOWED = {"b", "i", "u", "s", "pre", "code", "spoiler", "quote"}


def tags_in(bbcode):
    return set(re.findall(r"\[/?([a-z*][^\]]*)\]", bbcode))


@pytest.fixture
def played(duel, gm):
    """A whole round. The second has begun, and nothing has happened in it."""
    duel.act(gm, "lunge", by="Gaston", target="Henri", die=10, form={"prose": "Have *at* you!"})
    duel.order("end_turn", by="Margot")
    duel.act(gm, "end_turn", by="Henri", form={"prose": "Is that all?"})
    assert duel.fight.round == 2
    return duel


def test_it_opens_on_the_last_turn_played_and_says_who_is_next(played, player):
    assert post(player, FIGHT, played).split("\n\n") == [
        "A duel · Round 1\n================",
        "Round 1 · Foes",
        "> gm\n>\n> Is that all?",
        "Henri ends the turn.",
        "Next: Round 2 · Players",
    ]


def test_a_round_holds_its_turns_and_each_can_be_had_alone(played, player):
    whole = post(player, FIGHT, played, round=1, format="bbcode")
    assert whole.index("Have [i]at[/i] you!") < whole.index("d10 10") < whole.index("Is that all?")
    assert "joins" not in whole
    turns = {words(each): each["value"] for each in player.page(FIGHT, played, round=1).select("[name=turn] option")}
    assert list(turns) == ["The whole round", "Round 1 · Players", "Round 1 · Foes"]
    alone = post(player, FIGHT, played, round=1, turn=turns["Round 1 · Players"], format="markdown")
    assert ("Have *at* you!" in alone, "Is that all?" in alone) == (True, False)
    assert "Gaston" not in post(player, FIGHT, played, round=2, turn=turns["Round 1 · Players"])


def test_a_turn_that_orders_played_is_copied_and_says_so(duel, gm, player):
    duel.order("give_turn", side="foes")
    run(duel)
    for person in (gm, player):
        assert "Henri: standing orders play the turn.\nHenri lunges" in post(person, FIGHT, duel, round=1)


def test_what_was_undone_is_left_out(played, player):
    accepted(played.undo())
    assert not re.search("Is that all|Undone|Round 2", post(player, FIGHT, played, round=1))


@pytest.mark.parametrize("format_", FORMATS)
def test_the_gms_copy_is_the_players_unless_he_ticks_the_secrets(format_, duel, gm, player):
    duel.add("Lurker", hidden=True)
    gm.do("encounter_post", duel, say="yes", prose="The blade is poisoned", secret="on")
    duel.act(gm, "lunge", by="Gaston", target="Henri", die=10, form={"secret": "on"})
    public = post(player, FIGHT, duel, format=format_, secrets="on")
    own = gm.page(FIGHT, duel, format=format_, secrets="on")
    assert "Gaston lunges" in public
    for secret in ("Lurker", "poisoned", "d10 10"):
        assert (secret in public, secret in own.select_one("textarea").text) == (False, True)
    assert "Do not post" in words(own.select_one("#warning"))
    # The format is remembered, and the tick is not.
    assert post(gm, FIGHT, duel) == public


def test_a_fight_that_has_not_begun_has_nothing_to_copy(scene, gm):
    scene.add("Henri")
    assert (post(gm, FIGHT, scene), "until the fight has begun" in gm.reads(FIGHT, scene)) == ("", True)


def test_a_writers_markdown_is_spelt_anew_and_his_bbcode_stays_text(duel, player):
    prose = "# Plan\n1. ~~Run~~\n   - [far](https://example.com)\n\n> **Now**\n\n|a|b|\n|-|-|\n|1|2|"
    prose += "\n\n[/quote][img]x[/img]"
    player.do("encounter_post", duel, say="yes", prose=prose, voice="aside")
    written = post(player, FIGHT, duel, format="bbcode")
    assert tags_in(written) <= ALLOWED
    assert written[written.index("[quote]") :].replace(BREAK, "").split("\n\n") == [
        "[quote][b]player[/b] (out of character)",
        "[b]Plan[/b]",
        "1. [s]Run[/s]\n· • far (https://example.com)",
        "[quote][b]Now[/b][/quote]",
        "[code]\na  b\n1  2\n[/code]",
        "[/quote][img]x[/img][/quote]",
    ]


@pytest.mark.parametrize("prose", ["*" * 1999 + "a" + "*" * 1999, ">" * 3000 + "a", "- " * 1000 + "a"], ids="*>-")
def test_prose_nested_beyond_reason_is_still_shown_and_copied(prose, duel, player):
    player.do("encounter_post", duel, say="yes", prose=prose)
    assert "a" in words(player.page("encounter", duel).select(".prose")[-1])
    assert "a" in post(player, FIGHT, duel).partition("> player")[2]


def test_a_sheet_has_its_figures_and_its_notes_only_for_their_readers_who_ask(gm, player, other_player, gaston):
    Character.objects.update(name="[url=x]Gaston", biography="From Anjou.", notes="A spy.")
    written = post(other_player, SHEET, gaston, format="bbcode", secrets="on")
    assert tags_in(written) == {"b", "u", "code", "spoiler"}
    assert all(each in written for each in ("Melee     6  60%", "[b]Weapon:[/b] Sword", "[spoiler]From Anjou."))
    asked = [post(each, SHEET, gaston, secrets="on") for each in (gm, player, other_player)]
    assert ["A spy." in each for each in (*asked, post(gm, SHEET, gaston))] == [True, True, False, False]


class TestOldWorld:
    @pytest.fixture
    def campaign(self, database):
        return CampaignFactory(game=Game.OLD_WORLD)

    def test_a_sheet_reads_like_the_paper_one_in_either_language(self, player):
        greta = made(player, ws=15)
        set_body(greta, lost=4)
        written = post(player, SHEET, greta)
        assert re.search(r"\n +WS +BS .*\nStarting +35 +30 ", written)
        assert all(each in written for each in ("Human · Soldier", "Wounds: 7/11", "Dodge Blow 30%", "Money: "))
        Character.objects.update(name="Грета")
        player.user.language = "ru"
        player.user.save()
        assert re.findall("[A-Za-z]+", post(player, SHEET, greta)) == []

    def test_one_who_is_still_being_made_cannot_be_copied_yet(self, player):
        assert "still being made" in player.reads(SHEET, services.create(player.member, "Nobody"))

    def test_each_fighter_has_a_turn_of_his_own_and_the_hidden_have_none(self, gm, player):
        scene = Ambush.new(gm)
        scene.bring(made(player), at=(4, 4))
        scene.add("Orc", kind="orc", at=(9, 9))
        scene.add("Lurker", hidden=True)
        scene.start()
        scene.act(player, "end_turn", by="Greta", form={"prose": "Come on, then"})
        scene.order("end_turn", by="Orc")
        page = gm.page(FIGHT, scene, round=1)
        assert [words(each) for each in page.select("[name=turn] option")][-2:] == [
            "Greta has the turn.",
            "Orc has the turn.",
        ]
        assert ("Come on, then" in page.text, "Lurker" in page.text) == (True, False)
        assert post(player, FIGHT, scene).endswith("Orc ends the turn.\n\nNext: Greta has the turn.")

    def test_a_turn_that_orders_played_is_copied_and_says_so(self, gm, player):
        scene = Ambush.new(gm)
        scene.bring(made(player), at=(4, 4))
        scene.add("Orc", kind="orc", at=(5, 4))
        run(scene.start("Orc"))
        for person in (gm, player):
            assert "Orc: standing orders play the turn." in post(person, FIGHT, scene, round=1)
