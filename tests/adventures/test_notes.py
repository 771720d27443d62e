"""Notes and handouts."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from adventures.notes import services as notes
from campaigns.models import Note
from tests.access.la_rochelle import picture
from tests.support.odd_input import MARKUP
from tests.support.people import accepted, fresh, refusal, soup, words
from tests.support.writing import found, shown


def write(person, title, text="", **more):
    form = person.page("new_note", person.member.campaign).select_one("#note")
    accepted(person.submit(form, title=title, text=text, **more))
    return Note.objects.get(title=title)


def press(person, note, label):
    page = person.page("note", note.campaign_id, note)
    (button,) = (each for each in page.select("article button") if words(each) == label)
    accepted(person.submit(button))


def traces(person):
    campaign = person.member.campaign
    pages = ("journal", "journal_stream", "journal_search", "notes", "campaign", "campaign_log")
    return {name for name in pages if "oisoned" in person.html(name, campaign, q="well")}


def test_a_gms_note_is_the_gms_alone_unless_ticked(gm, player, campaign):
    note = write(gm, "The poisoned well", "It was **the tanner**.", picture=picture())
    assert gm.page("note", campaign, note).select_one("article strong").text == "the tanner"
    assert (traces(player), found(gm, "tanner")) == (set(), ["The poisoned well"])
    answers = [player.get(name, campaign, note) for name in ("note", "edit_note")]
    answers += [player.get("note_picture", campaign, note, note.picture_key)]
    answers += [player.post(name, campaign, note, shared="yes") for name in ("edit_note", "file_note")]
    assert {each.status_code for each in answers} == {404}


@pytest.mark.parametrize("label", ["Hide from the players", "Archive"])
def test_a_handout_is_announced_and_taking_it_back_takes_the_announcement_too(label, gm, spectator, campaign):
    note = write(gm, "The poisoned well")
    press(gm, note, "Show to everybody")
    (told,) = shown(spectator)
    assert (told.select_one(".line a")["href"], len(traces(spectator))) == (note.get_absolute_url(), 6)
    press(gm, note, label)
    assert (traces(spectator), spectator.get("note", campaign, note).status_code) == (set(), 404)


def test_what_is_put_away_comes_back_whole(gm, player, campaign):
    note = write(gm, "A letter", "Come at once.", shared="on")
    press(gm, note, "Archive")
    assert "A letter" in words(gm.page("notes", campaign).select_one("main details:not(.menu)"))
    press(gm, note, "Bring back for everybody")
    assert "Come at once." in player.reads("note", campaign, note)


def test_a_renamed_handout_is_announced_once_by_its_new_name(gm, player, campaign):
    note = write(gm, "The traitor’s letter", shared="on")
    shown(player)
    accepted(gm.submit(gm.page("edit_note", campaign, note).select_one("#note"), title="A letter"))
    assert ([words(each.select_one(".line")) for each in shown(player)], found(player, "traitor")) == (
        ["Handout: A letter"],
        [],
    )


def test_a_player_writes_for_all_and_changes_only_his_own(gm, player, other_player, campaign):
    note = write(player, "Suspects")
    assert "Suspects" in other_player.reads("journal", campaign)
    denied = [
        other_player.post(name, campaign, note, title="Mine", shelved="yes") for name in ("edit_note", "file_note")
    ]
    denied += [player.post("new_note", campaign, title="Hidden"), player.post("file_note", campaign, note, shared="no")]
    assert {each.status_code for each in denied} == {403}
    press(gm, note, "Hide from the players")
    assert player.get("note", campaign, note).status_code == 404


def test_two_writers_lose_nothing_unawares(gm, player, campaign):
    note = write(player, "Suspects", "The priest")
    forms = [each.page("edit_note", campaign, note).select_one("#note") for each in (gm, player)]
    accepted(gm.submit(forms[0], text="The miller"))
    clash = player.submit(forms[1], text="The cook")
    assert ("Save again" in refusal(clash), "The miller" in clash.text, fresh(note).text) == (True, True, "The miller")
    forms[1].select_one("#clash").replace_with(soup(clash.text).select_one("#clash"))
    accepted(player.submit(forms[1], text="The cook"))
    assert fresh(note).text == "The cook"


def test_replacing_somebodys_text_keeps_the_kind_and_the_place_that_they_chose(gm, campaign):
    note, folder = write(gm, "The well"), write(gm, "The village")
    first, second = (gm.page("edit_note", campaign, note).select_one("#note") for _each in range(2))
    accepted(gm.submit(first, kind="place", within=folder.pk))
    second.select_one("#clash").replace_with(soup(gm.submit(second, text="Dry").text).select_one("#clash"))
    accepted(gm.submit(second, text="Dry"))
    assert (fresh(note).text, fresh(note).kind, fresh(note).within) == ("Dry", "place", folder.pk)


def test_a_secret_is_not_saved_unawares_into_a_note_that_was_shown_meanwhile(gm, campaign):
    note = write(gm, "The well")
    form = gm.page("edit_note", campaign, note).select_one("#note")
    press(gm, note, "Show to everybody")
    clash = gm.submit(form, text="It was the tanner.")
    assert (clash.status_code, "Everybody in the campaign" in clash.text, fresh(note).text) == (409, True, "")


def test_a_picture_is_written_anew_outlives_an_edit_and_can_be_taken_away(gm, player, campaign):
    note = write(gm, "A map", shared="on", picture=picture())
    accepted(gm.submit(gm.page("edit_note", campaign, note).select_one("#note"), text="North is up."))
    address = player.page("note", campaign, note).select_one("article img")["src"]
    assert Image.open(BytesIO(player.client.get(address).content)).format == "WEBP"
    accepted(gm.submit(gm.page("edit_note", campaign, note).select_one("#note"), no_picture="on"))
    assert (player.client.get(address).status_code, player.page("note", campaign, note).select("img")) == (404, [])


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"title": " "}, "Title: This field is required"),
        ({"title": "я" * 81}, "at most 80"),
        ({"text": "я" * 20_001}, "the limit is 20000"),
        ({"picture": SimpleUploadedFile("map.png", b"<svg/>")}, "not a whole"),
    ],
)
def test_a_faulty_note_says_why_and_is_not_kept(fields, reason, gm, campaign):
    assert reason in refusal(gm.post("new_note", campaign, **{"title": "A map", "shared": "on"} | fields))
    assert (Note.objects.count(), campaign.log.count()) == (0, 0)


def test_the_limit_on_handouts_does_not_tell_how_many_notes_the_gm_has(gm, player, campaign, monkeypatch):
    monkeypatch.setattr(notes, "MAX_NOTES", 1)
    plan = write(gm, "Plan")
    write(player, "Suspects")
    assert "Archive one" in refusal(player.post("new_note", campaign, title="More", shared="on"))
    assert "Archive one" in refusal(gm.post("file_note", campaign, plan, shared="yes"))


def test_markup_in_a_note_stays_text(gm, campaign):
    note = write(gm, MARKUP, MARKUP, shared="on")
    pages = [(name, campaign) for name in ("journal", "journal_search", "notes")]
    for page in [*pages, ("note", campaign, note), ("edit_note", campaign, note)]:
        html = gm.html(*page, q="ёж")
        assert ("<u id=x>" in html, MARKUP in soup(html).get_text()) == (False, True), page
