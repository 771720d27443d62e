"""Links, secret parts, the tree and earlier versions."""

import random
import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation

from adventures.notes import markup
from adventures.notes import services as notes
from adventures.notes.links import Links
from adventures.notes.rendering import rendered
from adventures.npcs import services as npcs
from campaigns.live import relay
from campaigns.models import Note
from tests.adventures.helpers import all_sent_to, button, rewrite, text_of, write
from tests.support.archives import closed, exported, move_in
from tests.support.odd_input import MARKUP
from tests.support.people import Person, accepted, fresh, refusal, soup, words
from tests.support.writing import found, shown


def links_in(person, note):
    return [(words(each), each["href"]) for each in text_of(person, note).select("a")]


def test_links_lead_to_notes_people_characters_and_rules_and_survive_a_rename(gm, campaign, gaston):
    mill, isaac = write(gm, "The mill"), npcs.create(gm.member, "Isaac")
    note = write(gm, "Plan", "[[the MILL]], [[Isaac|the miller]], [[Gaston]], [[Duellist]]")
    rewrite(gm, mill, title="The old mill")
    expected = [("The old mill", mill), ("the miller", isaac), ("Gaston", gaston)]
    assert links_in(gm, note)[:3] == [(name, each.get_absolute_url()) for name, each in expected]
    typed = gm.page("edit_note", campaign, note).select_one("#text").text
    assert typed == "[[The old mill]], [[Isaac|the miller]], [[Gaston]], [[Duellist]]"
    for page in (gm.page("note", campaign, mill), gm.page("npc", campaign, isaac)):
        assert [words(each) for each in page.select(".targets a")] == ["Plan"]


def test_a_link_that_is_written_first_begins_to_work_when_its_note_is_made(gm):
    note = write(gm, "Plan", "See [[The mill]].")
    assert "Nothing is called “The mill” yet" in words(text_of(gm, note))
    assert links_in(gm, note) == []
    mill = write(gm, "The mill")
    assert links_in(gm, note) == [("The mill", mill.get_absolute_url())]


@pytest.mark.parametrize("title", ["Twin", "a|b", "[x]", "Roll: call", "100%% sure", "mail @home:1", MARKUP])
def test_any_title_can_be_completed_linked_and_edited_again(title, gm, campaign):
    write(gm, "Twin")
    target = write(gm, title)
    offers = gm.get("complete_link", campaign, q=title).json()["offers"]
    note = write(gm, "Plan", " ".join(each["text"] for each in offers if each["name"] == title))
    rewrite(gm, note)
    assert (title, target.get_absolute_url()) in links_in(gm, note)


def test_a_name_that_two_things_have_is_not_guessed(gm):
    write(gm, "Isaac"), npcs.create(gm.member, "Isaac")
    assert "Several things are called" in words(text_of(gm, write(gm, "Plan", "[[Isaac]]")))


def test_a_player_gets_no_secret_part_no_button_and_no_link_to_something_hidden(gm, player, spectator):
    plot, villain = write(gm, "Zebra plot", "Zebra"), npcs.create(gm.member, "Count Zebra", mask="a stranger")
    npcs.disclose(gm.member, villain, met=True)
    text = "Come %%zebra%% soon. [[Zebra plot]] [[Zebra plot|here]] [[Count Zebra]] [[a stranger]] [[Zebra typo]]"
    letter = write(gm, "A letter", f"{text} [[clue: zebra]] [[roll: d10 zebra]]\n\n%%\nzebra [[A letter]]")
    notes.show(gm.member, letter)
    assert words(text_of(player, letter)) == "Come soon. … here … a stranger …"
    for person in (player, spectator):
        sent = all_sent_to(person, "zebra", "count", "letter")
        assert (re.findall("(?i).{0,60}zebra", sent), plot.pk in sent) == ([], False)
    assert (found(player, "zebra"), found(player, "soon")) == ([], ["A letter"])
    assert found(gm, "zebra") == ["A letter", "Count Zebra", "Zebra plot"]


def test_what_links_back_is_only_what_the_player_could_follow(gm, player, campaign):
    inn = write(gm, "The inn", shared=True)
    write(gm, "Hidden", "[[The inn]]"), write(gm, "Half", "%%[[The inn]]%%", shared=True)
    write(gm, "Open", "[[The inn]]", shared=True)
    assert [words(each) for each in player.page("note", campaign, inn).select(".targets a")] == ["Open"]


PIECES = [
    "%%",
    "%",
    "[[",
    "]]",
    "[",
    "\\",
    "|",
    "\n",
    "\n\n",
    "* ",
    "> ",
    "`",
    "**",
    "word ",
    "[[Open]]",
    "clue: ",
    "@",
]


def test_no_jumble_of_marks_shows_a_player_a_secret_or_breaks_the_page(gm, player):
    write(gm, "Open", shared=True), write(gm, "Zebra")
    ours, theirs = Links(gm.member), Links(player.member)
    for seed in range(300):
        pick = random.Random(seed)
        before, after = ("".join(pick.choices(PIECES, k=pick.randrange(8))) for _side in range(2))
        secret = "zebra" if before.count("%%") % 2 else pick.choice([" %%zebra%% ", " [[Zebra]] ", " [[clue: zebra]] "])
        stored = ours.to_store(f"{before}{secret}{after}")
        assert ours.to_store(ours.to_edit(stored)) == stored, seed
        assert "\ue000" not in rendered(ours, stored), seed
        assert "zebra" not in (rendered(theirs, stored) + theirs.plain(stored) + theirs.to_edit(stored)).lower(), seed


def test_a_players_own_marks_stay_text_and_cannot_reach_a_hidden_note(gm, player):
    plot = write(gm, "Zebra plot")
    typed = f"100%% [[Zebra plot]] [[@note:{plot.pk}]] [[award: 5 for me]]"
    note = write(player, "Suspects", typed, shared=True)
    for person in (player, gm):
        assert (words(text_of(person, note)), text_of(person, note).select("a, button")) == (typed, [])


def test_a_players_edit_keeps_the_secret_part_that_a_gm_added(gm, player, campaign):
    note = write(player, "Suspects", "The priest", shared=True)
    rewrite(gm, note, "The priest %%is innocent%%")
    assert "innocent" not in player.html("edit_note", campaign, note) + player.html("note_versions", campaign, note)
    rewrite(player, note, "The cook")
    assert (words(text_of(player, note)), "innocent" in words(text_of(gm, note))) == ("The cook", True)


def test_a_note_shown_to_one_player_opens_on_their_screen_and_on_no_other(gm, player, other_player, campaign):
    note = write(gm, "Zebra dream", "You dream of stripes.")
    form = gm.page("note", campaign, note).select_one("article details form button")
    accepted(gm.submit(form, to=player.member.pk))
    tray = player.page("prompts", campaign)
    assert ("You dream of stripes." in words(tray), len(shown(player))) == (True, 1)
    assert "zebra" not in all_sent_to(other_player, "zebra").lower()
    accepted(player.submit(button(tray, "Close")))
    assert (words(player.page("prompts", campaign)), "Zebra" in player.reads("notes", campaign)) == ("", True)
    gm.do("file_note", campaign, note, shared="no")
    assert "zebra" not in all_sent_to(player, "zebra").lower()


def test_the_stage_empties_when_its_handout_is_hidden(gm, player, campaign):
    note = write(gm, "A letter", "Come at once.", kind="handout")
    accepted(gm.submit(button(gm.page("campaign", campaign), "Show: A letter")))
    assert "Come at once." in player.stream("campaign_stream", campaign)["stage"]
    gm.do("file_note", campaign, note, shared="no")
    assert "at once" not in all_sent_to(player)


def test_notes_form_a_tree_that_keeps_its_order_and_cannot_loop(gm, player, campaign):
    top = write(gm, "Adventure", kind="adventure")
    first, second = (write(gm, title, within=top.pk, shared=True) for title in ("Zulu", "Alpha"))
    gm.do("move_note", campaign, second, up="yes")
    assert [words(each) for each in gm.page("notes", campaign).select(".tree .tree a")] == ["Alpha", "Zulu"]
    looped = gm.post("edit_note", campaign, top, title="Adventure", within=first.pk, version=fresh(top).version)
    assert "cannot be kept under" in refusal(looped)
    assert "Adventure" not in all_sent_to(player)


def test_an_earlier_version_is_restored_and_the_later_one_is_kept(gm, campaign, monkeypatch):
    monkeypatch.setattr(notes, "MAX_VERSIONS", 3)
    note = write(gm, "Plan", "one")
    for text in ("two", "three", "four"):
        rewrite(gm, note, text)
    accepted(gm.submit(gm.page("note_versions", campaign, note).select(".version button")[-1]))
    assert [words(each) for each in gm.page("note_versions", campaign, note).select(".source")] == [
        "two",
        "four",
        "three",
    ]


def test_buttons_written_in_one_language_are_edited_in_the_other(gm):
    note = write(gm, "Plan", "[[Проверка: Грамотность +1]]")
    with translation.override("ru"):
        assert Links(gm.member).to_edit(note.text) == "[[Проверка: Грамотность +1]]"
    assert Links(gm.member).to_edit(note.text) == "[[Test: Literacy +1]]"


OLD = "50%% off, %%%, [[brackets]] and [[roll: d6]]"


def test_a_note_from_before_links_reads_as_it_did(gm, player, campaign, outsider):
    note = Note.objects.create(campaign=campaign, title="Old", text=OLD, shared=True)
    archive = exported(gm, campaign)
    for added in ("kind", "within", "position", "readers"):
        del archive["notes.jsonl"][0][added]
    imported = move_in(outsider, closed(archive))
    reader = Person(outsider.user, imported.members.get())
    assert words(text_of(reader, imported.notes.get())) == OLD
    Note.objects.filter(campaign=imported).delete()
    import_module("campaigns.migrations.0015_note_tree").keep_old_notes_as_they_read(apps, connection.schema_editor())
    assert (words(text_of(player, note)), fresh(note).text) == (OLD, markup.as_ordinary_markdown(OLD))


def test_the_toolbar_names_the_cause_and_gives_text_that_works(gm, campaign):
    assert "is not a roll" in refusal(gm.post("insert_button", campaign, "roll", argument="lots"))
    text = words(soup(gm.do("insert_button", campaign, "test", test="melee", modifier="2").text))
    assert (text, len(text_of(gm, write(gm, "Plan", text)).select(".scene-button"))) == ("[[Test: Melee +2]]", 1)


def test_a_players_edit_keeps_a_hidden_link_for_the_gm(gm, player):
    lair, diary = write(gm, "The lair"), write(player, "Diary", "We went north.", shared=True)
    rewrite(gm, diary, "We went north to [[The lair]].")
    for _edit in range(2):
        rewrite(player, diary)
    assert fresh(diary).text == f"We went north to ….\n\n%%[[@note:{lair.pk}]]%%"
    assert "The lair" not in all_sent_to(player)


def test_an_open_handout_is_fetched_again_only_for_a_note_that_its_reader_could_see(
    gm, player, other_player, campaign, monkeypatch
):
    letter, told = write(gm, "A letter", "Come."), set()
    notes.show(gm.member, letter)
    monkeypatch.setattr(relay, "prompt", lambda campaign_id, user_ids: told.update(user_ids))

    dream = write(gm, "Zebra dream", "You dream of stripes.")
    assert told == set()
    notes.show(gm.member, dream, [player.user.pk])
    told.clear()
    notes.file(gm.member, dream, shared=False)
    assert told == {player.user.pk}
    notes.file(gm.member, letter, shared=False)
    assert told == {player.user.pk, other_player.user.pk}


def test_the_search_finds_texts_by_the_names_of_their_links_after_a_move(gm, campaign):
    npcs.create(gm.member, "Count Zebra")
    npcs.create(gm.member, "A groom", known="Serves [[Count Zebra]].")
    npcs.write_secret(gm.member, npcs.create(gm.member, "A cook"), "Hates [[Count Zebra]].")
    write(gm, "The stable", "[[Count Zebra]] waits.")
    before = found(gm, "zebra")
    gm.member = move_in(gm, closed(exported(gm, campaign))).members.get()
    assert (found(gm, "zebra"), len(before)) == (before, 4)
